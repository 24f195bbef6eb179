import { UNRESERVED } from '@hintgate/sources/mysql/keywords';
import { describeWith } from '../support/programs';
import { eventually } from '../support/scratch';
import type { DatabaseServer } from '../support/servers';
import { createDatabase, failureOf, MARIADB, openDatabase, POSTGRES } from './servers';

const BASE = `
  CREATE TABLE teams (id int PRIMARY KEY);
  CREATE TABLE users (id int PRIMARY KEY, team_id int, name varchar(20));
  CREATE VIEW names AS SELECT name FROM users`;

for (const engine of [POSTGRES, MARIADB]) {
  const isPostgres = engine === POSTGRES;

  describeWith(engine.programs, `the catalogue on ${engine.title}`, () => {
    let server: DatabaseServer;
    beforeAll(async () => {
      server = await engine.start(
        isPostgres
          ? ['--shared_preload_libraries=pg_stat_statements', '--autovacuum=off']
          : ['--general-log', '--log-output=TABLE'],
      );
      if (isPostgres) await server.sql('CREATE EXTENSION pg_stat_statements');
    });

    async function open(statements: string, settings = {}) {
      const database = await createDatabase(engine, server, statements);
      return { ...database, source: await openDatabase({ ...database.settings, ...settings }) };
    }

    /** How many statements that hold `text` the role has run. */
    async function statementsRun(user: string, text = '') {
      const [{ count }] = await server.sql(
        isPostgres
          ? `SELECT coalesce(sum(calls), 0) AS count FROM pg_stat_statements
             WHERE userid = '${user}'::regrole AND query LIKE '%${text}%'`
          : `SELECT count(*) AS count FROM mysql.general_log
             WHERE user_host LIKE '${user}[%' AND argument LIKE '%${text}%'`,
      );
      return Number(count);
    }

    /** Pages of `events` on PostgreSQL, where it has 89, and rows of any table on MariaDB. */
    async function amountRead() {
      const [row] = await server.sql(
        isPostgres
          ? `SELECT sum(shared_blks_hit + shared_blks_read) AS "Value" FROM pg_stat_statements
             WHERE query LIKE '%FROM public.events%'`
          : "SHOW GLOBAL STATUS LIKE 'Rows_read'",
      );
      return Number(row.Value);
    }

    const surveys = (user: string) =>
      statementsRun(user, isPostgres ? 'format_type(atttypid' : 'COLUMN_KEY');

    test('a statement from the config is traced through a schema that is not shown', async () => {
      const { source, user, sql } = await open(BASE, isPostgres ? { schemas: ['public'] } : {});
      await sql(`CREATE SCHEMA vault; CREATE TABLE vault.people (password text);
        CREATE VIEW vault.logins AS SELECT password AS p FROM vault.people;
        GRANT ${isPostgres ? 'SELECT ON vault.logins' : 'SELECT, SHOW VIEW ON vault.*'} TO ${user}`);
      const shown = await source.names();
      const { origins } = await source.query('SELECT p FROM vault.logins', { configured: true });
      expect(origins![0]).toContainEqual({ name: 'password' });
      expect(await source.names()).toEqual(shown);
    });

    test('takes the same number of queries for 3 tables as for 60', async () => {
      const counts = [];
      for (const length of [3, 60]) {
        const tables = Array.from({ length }, (_, n) => `CREATE TABLE t${n} (id int PRIMARY KEY)`);
        const { source, user } = await open(tables.join(';'));
        expect(await source.tables()).toHaveLength(length);
        counts.push(await statementsRun(user));
      }
      expect(counts[0]).toBeGreaterThan(0);
      expect(counts[1]).toBe(counts[0]);
    });

    test('is not read again while rows and temporary tables come and go', async () => {
      const { source, sql, user } = await open(BASE);
      // MariaDB vouches for its catalogue only after a moment in which nothing else ran.
      const { before, schema } = await eventually(async () => {
        const before = await surveys(user);
        const { schema } = await source.version();
        expect(await surveys(user)).toBe(before);
        return { before, schema };
      });
      for (let id = 0; id < 5; id++) {
        await sql(
          `INSERT INTO teams VALUES (${id}); CREATE TEMPORARY TABLE scratch (id int PRIMARY KEY)`,
        );
        expect((await source.version()).schema).toBe(schema);
      }
      expect(before).toBeGreaterThan(0);
      expect(await surveys(user)).toBe(before);
    });

    test('types have their short names', async () => {
      const types = isPostgres
        ? ['varchar(9)[]', 'timestamp(3)', 'timestamptz(3)', 'timetz']
        : ['int', 'bigint unsigned', 'tinyint(1)', 'decimal(9,2)'];
      const { source } = await open(
        `CREATE TABLE t (${types.map((type, n) => `c${n} ${type}`).join()})`,
      );
      expect((await source.table('t'))!.columns.map(({ type }) => type)).toEqual(types);
    });

    test('names are quoted where SQL needs it, and common ones are not', async () => {
      const names = [...UNRESERVED, 'order', 'Mixed Case'];
      const mark = isPostgres ? '"' : '`';
      const { source } = await open(
        `CREATE TABLE t (${names.map((name) => `${mark}${name}${mark} int`).join()});
         INSERT INTO t VALUES (${[...names.keys()].join()})`,
      );
      const spelled = (await source.table('t'))!.columns.map((it) => it.sql_name ?? it.name);
      expect(spelled).toEqual(expect.arrayContaining(['id', 'name', 'status']));
      expect((await source.query(`SELECT ${spelled.join()} FROM t`)).rows).toEqual([
        [...names.keys()],
      ]);
    });

    test('every kind of change gives a new version at once', async () => {
      const { source, sql, user } = await open(BASE);
      const changes = [
        'ALTER TABLE users ADD CONSTRAINT team FOREIGN KEY (team_id) REFERENCES teams (id)',
        'ALTER TABLE users DROP CONSTRAINT team',
        'ALTER TABLE users RENAME COLUMN team_id TO squad_id',
        "ALTER TABLE users ALTER COLUMN name SET DEFAULT 'a'",
        "ALTER TABLE users ALTER COLUMN name SET DEFAULT 'b'",
        'CREATE INDEX by_name ON users (name)',
        'CREATE OR REPLACE VIEW names AS SELECT name FROM users WHERE id > 0',
        'ALTER TABLE teams RENAME TO squads',
        ...(isPostgres
          ? [
              "COMMENT ON COLUMN users.name IS 'In full'",
              "CREATE TYPE mood AS ENUM ('glad'); ALTER TABLE users ADD mood mood",
              "ALTER TYPE mood ADD VALUE 'sad'",
              `REVOKE SELECT ON squads FROM ${user}`,
              `GRANT pg_read_all_data TO ${user}`,
            ]
          : ["ALTER TABLE users COMMENT 'People'", `REVOKE SHOW VIEW ON * FROM ${user}`]),
        'DROP TABLE squads',
      ];
      let previous = (await source.version()).schema;
      for (const change of changes) {
        await sql(change);
        const { schema } = await source.version();
        expect({ change, changed: schema !== previous }).toEqual({ change, changed: true });
        previous = schema;
      }
    });

    test('is kept again after a change, on a read-only server that is never idle', async () => {
      const { source, sql, user, settings } = await open(BASE);
      if (!isPostgres) await sql(`GRANT PROCESS ON *.* TO ${user}; SET GLOBAL read_only = 1`);
      const other = await openDatabase(settings);
      const pause = `/* app */ SELECT ${isPostgres ? 'pg_sleep' : 'SLEEP'}(60)`;
      const busy = failureOf(other.query(pause));
      await eventually(async () =>
        expect(await server.sql(engine.running)).toContainEqual({ statement: pause }),
      );
      await sql('ALTER TABLE teams ADD name text');
      expect((await source.table('teams'))!.columns).toHaveLength(2);
      await eventually(async () => {
        const before = await surveys(user);
        await Promise.all(['teams', 'users', 'names'].map(source.sample));
        await source.version();
        expect(await surveys(user)).toBe(before);
      });
      other.hangUp();
      await busy;
      if (!isPostgres) await sql('SET GLOBAL read_only = 0');
    });

    test('a sample is fetched again in one statement, and follows its rows', async () => {
      const ids = Array.from({ length: 100 }, (_, id) => `(${id})`);
      const { source, sql, user, settings } = await open(
        `${BASE}; INSERT INTO teams VALUES ${ids.join()}`,
      );
      const first = await source.sample('teams');
      const before = await statementsRun(user, 'AS hintgate_read ORDER BY');
      expect(await source.sample('teams')).toBe(first);
      expect(await statementsRun(user, 'AS hintgate_read ORDER BY')).toBe(before + 1);
      for (const change of ['INSERT INTO teams VALUES (150)', 'DELETE FROM teams WHERE id > 2']) {
        await sql(change);
        const sample = await source.sample('teams');
        expect(sample).not.toEqual(first);
        expect(sample).toEqual(await (await openDatabase(settings)).sample('teams'));
      }
    });

    const grants = isPostgres ? ['SELECT ON teams'] : ['SELECT ON teams', 'PROCESS ON *.*'];
    test.each(grants)(
      'with %s, a change that was under way is seen once it ends',
      async (grant) => {
        const { source, sql, user } = await open(BASE);
        await sql(`GRANT ${grant} TO ${user}`);
        await source.version();
        const pause = isPostgres ? 'pg_sleep(0.4)::text' : 'SLEEP(0.4)';
        const changing = sql(`CREATE TABLE slow AS SELECT ${pause} AS pause`);
        let changed = false;
        void changing.then(() => (changed = true));
        await eventually(async () => {
          await source.version();
          expect(changed).toBe(true);
        });
        expect(await source.names()).toContain('slow');
      },
    );

    test('schemas, include and exclude choose the tables', async () => {
      const { sql, user, settings } = await open(`${BASE};
        CREATE SCHEMA sales; CREATE SCHEMA other; CREATE TABLE other.notes (id int);
        CREATE TABLE sales.deals (id int PRIMARY KEY); CREATE TABLE sales.old_deals (id int);
        ALTER TABLE users ADD FOREIGN KEY (team_id) REFERENCES sales.deals (id);
        INSERT INTO sales.deals VALUES (7)`);
      if (!isPostgres) await sql(`GRANT SELECT ON *.* TO ${user}`);
      const own = isPostgres ? 'public' : new URL(settings.url).pathname.slice(1);
      const names = async (more: object) =>
        (await (await openDatabase({ ...settings, ...more })).names()).sort();
      const schemas = [own, 'sales'];
      expect(await names({})).toEqual(
        isPostgres
          ? ['names', 'other.notes', 'sales.deals', 'sales.old_deals', 'teams', 'users']
          : ['names', 'teams', 'users'],
      );
      expect(await names({ schemas, exclude: ['old_*', 'names'] })).toEqual([
        'sales.deals',
        'teams',
        'users',
      ]);
      expect(await names({ schemas, include: ['sales.*'] })).toEqual([
        'sales.deals',
        'sales.old_deals',
      ]);
      const source = await openDatabase({ ...settings, schemas: [own, 'Sales', 'slaes'] });
      expect((await source.table('users'))!.foreign_keys[0]!.table).toBe('sales.deals');
      expect((await source.sample('sales.deals')).rows).toEqual([[7]]);
      expect(source.warnings).toMatchObject([{ schemas: ['slaes'] }]);
    });

    test('partitions are folded into their parent, whose sample spans it but reads little', async () => {
      const { source } = await open(
        isPostgres
          ? `CREATE TABLE events (id int PRIMARY KEY) PARTITION BY RANGE (id);
             CREATE TABLE early PARTITION OF events FOR VALUES FROM (0) TO (8000);
             CREATE TABLE late PARTITION OF events DEFAULT;
             INSERT INTO events SELECT generate_series(1, 20000); ANALYZE`
          : `CREATE TABLE events (id int PRIMARY KEY) PARTITION BY HASH (id) PARTITIONS 2;
             INSERT INTO events SELECT seq FROM seq_1_to_20000; ANALYZE TABLE events`,
      );
      expect(await source.names()).toEqual(['events']);
      const [estimate] = await source.estimates(['events']);
      expect(Math.abs(estimate! / 20_000 - 1)).toBeLessThan(0.3);
      const before = await amountRead();
      const ids = (await source.sample('events')).rows.flat();
      expect((await amountRead()) - before).toBeLessThan(80);
      expect(ids).toHaveLength(5);
      expect([ids[0], ids[4]]).toEqual([1, 20_000]);
    });

    test('a view that is slow or broken costs its own sample and no more', async () => {
      const pause = isPostgres ? 'pg_sleep(60)::text' : 'SLEEP(60)';
      const { source } = await open(`${BASE}; INSERT INTO teams VALUES (1), (2);
        CREATE VIEW slow AS SELECT ${pause} AS pause FROM teams;
        CREATE VIEW broken AS SELECT (SELECT id FROM teams) AS id`);
      const [slow, broken] = await Promise.all([source.sample('slow'), source.sample('broken')]);
      expect(slow).toMatchObject({ rows: [], notes: [expect.stringContaining('took over')] });
      expect(broken).toMatchObject({ rows: [], notes: [expect.stringContaining('fails')] });
      expect(await source.estimates(['slow', 'teams', 'users', 'gone'])).toEqual([
        null,
        2,
        0,
        null,
      ]);
    });

    test('the data has a version only where every commit shows in it', async () => {
      const { source, sql } = await open(BASE);
      const data = async () => (await source.version()).data;
      const first = await data();
      expect(first === null).toBe(!isPostgres);
      if (!isPostgres) return;
      expect(await data()).toBe(first);
      await sql('INSERT INTO teams VALUES (1)');
      expect([first, null]).not.toContain(await data());
      const unsteady = {
        VIEW: [
          'SELECT now()',
          'SELECT current_date',
          'SELECT random()',
          'SELECT pid FROM pg_locks',
        ].map((query) => `CREATE VIEW changing AS ${query}`),
        TABLE: [
          'CREATE UNLOGGED TABLE changing (id int)',
          'CREATE TABLE changing (id int); ALTER TABLE changing ENABLE ROW LEVEL SECURITY',
        ],
        'FOREIGN TABLE': [
          `CREATE FOREIGN DATA WRAPPER nothing; CREATE SERVER far FOREIGN DATA WRAPPER nothing;
           CREATE FOREIGN TABLE changing (id int) SERVER far`,
        ],
      };
      for (const [kind, statements] of Object.entries(unsteady)) {
        for (const statement of statements) {
          await sql(statement);
          expect({ statement, data: await data() }).toEqual({ statement, data: null });
          await sql(`DROP ${kind} changing`);
          expect(await data()).not.toBeNull();
        }
      }
    });
  });
}
