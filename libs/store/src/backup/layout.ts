import Sqlite from 'better-sqlite3';
import type { Connection, Job } from '../connection';
import { migrate } from '../migrations';
import { kyselyOver } from '../sqlite-dialect';

export interface TableLayout {
  table: string;
  columns: string[];
}

export type Row = Record<string, unknown>;
export type AnyTables = Record<string, Row>;

/**
 * The tables that hold data, in the order of their creation. They are read from a scratch store,
 * since a PostgreSQL database may also hold tables that are not Hintgate's.
 */
export async function storeLayout(): Promise<TableLayout[]> {
  const scratch = new Sqlite(':memory:');
  try {
    const write = <Tables, T>(_lock: string, job: Job<Tables, T>): Promise<T> =>
      job(kyselyOver<Tables>(scratch));
    await migrate({ dialect: 'sqlite', write } as Connection);
    const names = (query: string, ...args: string[]): string[] =>
      scratch.prepare(query).pluck().all(args) as string[];
    return names("select name from sqlite_schema where type = 'table' order by rowid")
      .filter((table) => table !== 'hintgate_meta')
      .map((table) => ({ table, columns: names('select name from pragma_table_info(?)', table) }));
  } finally {
    scratch.close();
  }
}
