import { Deadline, Span, type Statement, type Work } from '@hintgate/protocol';
import { mysqlKind } from '@hintgate/sources/mysql/kind';
import { postgresKind } from '@hintgate/sources/postgres/kind';
import { onCleanUp } from '../support/scratch';
import {
  MARIADB_PROGRAMS,
  POSTGRES_PROGRAMS,
  startMariadb,
  startPostgres,
  type DatabaseServer,
} from '../support/servers';

export const PASSWORD = 'p@ss/w#rd?%';

export const POSTGRES = {
  title: 'PostgreSQL',
  type: 'postgres' as 'postgres' | 'mysql',
  programs: POSTGRES_PROGRAMS,
  start: startPostgres,
  createUser: (user: string) => `CREATE ROLE ${user} LOGIN PASSWORD '${PASSWORD}'`,
  grantReading: (user: string) =>
    `ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO ${user};
     ALTER DEFAULT PRIVILEGES GRANT USAGE ON SCHEMAS TO ${user}`,
  grantWriting: (user: string) =>
    `ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO ${user};
     ALTER DEFAULT PRIVILEGES GRANT ALL ON SEQUENCES TO ${user};
     GRANT ALL ON SCHEMA public TO ${user}`,
  running: `SELECT query AS statement FROM pg_stat_activity WHERE state = 'active'`,
};

export const MARIADB: typeof POSTGRES = {
  title: 'MariaDB',
  type: 'mysql',
  programs: MARIADB_PROGRAMS,
  start: startMariadb,
  createUser: (user) => `CREATE USER ${user} IDENTIFIED BY '${PASSWORD}'`,
  grantReading: (user) => `GRANT SELECT, SHOW VIEW ON * TO ${user}`,
  grantWriting: (user) => `GRANT ALL ON * TO ${user}`,
  running: 'SELECT info AS statement FROM information_schema.processlist WHERE info IS NOT NULL',
};

export type ServerEngine = typeof POSTGRES;

export const urlAs = (user: string, url: string) => url.replace(/\/\/\w+@/, `//${user}@`);

/** A fresh database with a role of its own, and the settings of a source that uses that role. */
export async function createDatabase(
  engine: ServerEngine,
  server: DatabaseServer,
  statements: string,
  grant = engine.grantReading,
) {
  const database = await server.createDatabase();
  const user = `${database.name}_role`;
  await database.sql(`${engine.createUser(user)}; ${grant(user)}; ${statements}`);
  const settings = { type: engine.type, url: urlAs(user, database.url), password: PASSWORD };
  return { ...database, user, settings };
}

/** The source alone, for tests that each need settings of their own. */
export async function openDatabase(settings: { type: string } & Record<string, unknown>) {
  const kind = settings.type === 'postgres' ? postgresKind : mysqlKind;
  const warnings: object[] = [];
  const context = {
    info: { name: 'shop' },
    folder: '/',
    log: { warn: (it: object) => warnings.push(it) },
  };
  const source = await kind.open(kind.settings.parse(settings), context as never);
  onCleanUp(() => source.close!());
  const database = source.database!;
  const deadlines = new Set<Deadline>();
  function within<T>(call: (work: Work) => Promise<T>) {
    const deadline = new Deadline(60_000);
    deadlines.add(deadline);
    return call({ deadline, span: new Span('test'), owner: 'test' }).finally(() =>
      deadline.release(),
    );
  }
  const tables = async () => (await within((work) => database.catalogue(work))).tables;
  return {
    warnings,
    close: () => source.close!(),
    tables,
    hangUp: () => deadlines.forEach((deadline) => deadline.abort()),
    names: async () => (await tables()).map(({ name }) => name),
    table: async (name: string) => (await tables()).find((table) => table.name === name),
    version: () => within((work) => database.version(work)),
    review: () => within((work) => database.review!(work)),
    sample: (table: string) => within((work) => database.sample(table, work)),
    profile: (table: string) => within((work) => database.profile(table, work)),
    values: async (table: string) => (await within((work) => database.profile(table, work))).values,
    estimates: (names: string[]) => within((work) => database.estimates(names, work)),
    query: (sql: string, more?: Partial<Statement>) =>
      within((work) => database.query({ sql, maxRows: 1000, ...more }, work)),
  };
}

export const failureOf = (work: Promise<unknown>): Promise<any> =>
  work.then(
    (result) => Promise.reject(new Error(`It did not fail: ${JSON.stringify(result)}`)),
    (error) => error,
  );
