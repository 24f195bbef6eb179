import { join } from 'node:path';
import { Deadline, Span, type Statement } from '@hintgate/protocol';
import Sqlite from 'better-sqlite3';
import { onCleanUp, scratchFolder } from '../../../../../test/support/scratch';
import { openEmbedded } from '../../embedded/source';
import { sqliteEngine, sqliteKind } from '../kind';

export const ENDLESS =
  'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n';

export const numbers = (count: number) =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;

export function newWork(owner = 'test', ms = 60_000) {
  const deadline = new Deadline(ms);
  onCleanUp(() => deadline.release());
  return { deadline, span: new Span('test'), owner };
}

export function write(path: string, statements: string) {
  new Sqlite(path).unsafeMode().exec(`PRAGMA synchronous = OFF; ${statements}`).close();
  return path;
}

export const newFile = (statements: string) => write(join(scratchFolder(), 'test.db'), statements);

/** A source on the file, with each call given a `Work` of its own. */
export function openTestSource(path: string, settings: object = {}) {
  const warnings: object[] = [];
  const source = openEmbedded(
    sqliteEngine,
    sqliteKind.settings.parse({ type: 'sqlite', path, ...settings }),
    {
      warn: (fields) => warnings.push(fields),
    },
  );
  onCleanUp(() => source.close?.());
  const database = source.database!;
  const query = (sql: string, more: Partial<Statement> = {}, work = newWork()) =>
    database.query({ sql, maxRows: 1000, ...more }, work);
  const tables = async () => (await database.catalogue(newWork())).tables;
  return {
    path,
    source,
    warnings,
    query,
    tables,
    rows: async (sql: string, args?: Statement['args']) => (await query(sql, { args })).rows,
    table: async (name: string) => (await tables()).find((table) => table.name === name)!,
    version: () => database.version(newWork()),
    catalogue: () => database.catalogue(newWork()),
    sample: (table: string) => database.sample(table, newWork()),
    profile: (table: string) => database.profile(table, newWork()),
    values: async (table: string) => (await database.profile(table, newWork())).values,
    estimates: (...names: string[]) => database.estimates(names, newWork()),
  };
}

export const sourceOf = (statements: string, settings?: object) =>
  openTestSource(newFile(statements), settings);
