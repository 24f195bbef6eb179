import Sqlite from 'better-sqlite3';
import type { Kysely } from 'kysely';
import type { Connection, Job } from '../connection';
import { migrate, MIGRATIONS, STORE_FORMAT } from '../migrations';
import { kyselyOver } from '../sqlite-dialect';

export interface TableLayout {
  table: string;
  columns: string[];
}

export type Row = Record<string, unknown>;
export type AnyTables = Record<string, Row>;

/** A private SQLite store of any format. It lives in memory and, when large, in a temporary file. */
export class ScratchStore {
  private readonly sqlite = new Sqlite('');
  readonly db = kyselyOver<AnyTables>(this.sqlite);

  async migrateTo(format: number): Promise<void> {
    const write = <Tables, T>(_lock: string, job: Job<Tables, T>): Promise<T> =>
      job(this.db as unknown as Kysely<Tables>);
    await migrate({ dialect: 'sqlite', write } as Connection, MIGRATIONS.slice(0, format));
  }

  /** The tables that hold data, in the order of their creation. */
  get layout(): TableLayout[] {
    const names = (query: string, ...args: string[]): string[] =>
      this.sqlite.prepare(query).pluck().all(args) as string[];
    return names("select name from sqlite_schema where type = 'table' order by rowid")
      .filter((table) => table !== 'hintgate_meta')
      .map((table) => ({ table, columns: names('select name from pragma_table_info(?)', table) }));
  }

  close(): void {
    this.sqlite.close();
  }
}

/** It is read from a scratch store, since a PostgreSQL database may hold tables that are not ours. */
export async function storeLayout(): Promise<TableLayout[]> {
  const scratch = new ScratchStore();
  try {
    await scratch.migrateTo(STORE_FORMAT);
    return scratch.layout;
  } finally {
    scratch.close();
  }
}
