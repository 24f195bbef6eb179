import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import type { Statement } from '@hintgate/protocol';
import { onCleanUp, scratchFolder } from '../../../../../test/support/scratch';
import { duckdbKind } from '../kind';
import { openDuckdbDatabase } from '../reader/database';

export function fileOf(name: string, content: string | Buffer, folder = scratchFolder()) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** Runs statements as a DuckDB file's own program would. */
export async function runAsOwner(path: string, sql: string) {
  const instance = await DuckDBInstance.create(path, { autoinstall_known_extensions: 'false' });
  const connection = await instance.connect();
  await connection.run(sql);
  connection.closeSync();
  instance.closeSync();
  return path;
}

/** The engine in this process, without the pool. */
export function openData(path: string, settings: object = {}) {
  const parsed = duckdbKind.settings.parse({ type: 'duckdb', path, ...settings });
  const database = openDuckdbDatabase(parsed, () => {});
  onCleanUp(() => database.close());
  const context = { canWait: false };
  const query = async (sql: string, more: Partial<Statement> = {}) =>
    database.query({ sql, maxRows: 1000, ...more }, context);
  return {
    query,
    rows: async (sql: string, args?: Statement['args']) => (await query(sql, { args })).rows,
    tables: async () => (await database.catalogue(null, context)).tables,
    sample: async (table: string) => database.sample(table, context),
    sampleView: async (view: string) => database.sampleView(view, context),
    profile: async (table: string) => database.profile(table, context),
  };
}
