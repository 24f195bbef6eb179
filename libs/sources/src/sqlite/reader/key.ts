import type { Table } from '@hintgate/protocol';
import type Sqlite from 'better-sqlite3';
import { fold, quote } from './names';
import type { Schema } from './schema';
import { pragma, type IndexColumnRow } from './tables';

/** The key in whose order a table is stored, so that seeking in it reads only a few pages. */
export interface StorageKey {
  sql: string;
  low: unknown;
  high: unknown;
}

/** For a WITHOUT ROWID table, the index that is the table. */
export function clusteredIndex(
  db: Sqlite.Database,
  table: string,
): { name: string; columns: IndexColumnRow[] } | undefined {
  // Given a table's name, this pragma answers only if the table has no rowid.
  const columns = pragma(db, 'index_xinfo', table);
  if (columns.length === 0) return undefined;
  const index = pragma(db, 'index_list', table).find(({ origin }) => origin === 'pk');
  return index && { name: index.name, columns };
}

/** The table for a FROM clause, read without any index, whose order might be that of a hidden column. */
export function unindexed(db: Sqlite.Database, table: string): string {
  const clustered = clusteredIndex(db, table);
  return `main.${quote(table)} ${clustered ? `INDEXED BY ${quote(clustered.name)}` : 'NOT INDEXED'}`;
}

/** Undefined where columns have taken all three names of the rowid. */
export function storageKey(
  db: Sqlite.Database,
  schema: Schema,
  table: Table,
): StorageKey | undefined {
  const first = clusteredIndex(db, table.name)?.columns[0];
  const taken = schema.all.get(fold(table.name))?.columns.map(({ name }) => fold(name));
  const sql = first
    ? `${quote(first.name ?? '')} COLLATE ${quote(first.coll)}`
    : ['rowid', '_rowid_', 'oid'].find((name) => !taken?.includes(name));
  if (sql === undefined) return undefined;
  const end = (direction: string): unknown =>
    db
      .prepare(`SELECT ${sql} FROM main.${quote(table.name)} ORDER BY ${sql} ${direction} LIMIT 1`)
      .safeIntegers()
      .pluck()
      .get() ?? null;
  return { sql, low: end('ASC'), high: end('DESC') };
}

/** `count` keys at even steps from the lowest on, in whatever way the key's type allows. */
export function spread({ low, high }: StorageKey, count: number): unknown[] {
  const steps = (from: bigint, to: bigint): bigint[] =>
    Array.from({ length: count }, (_, step) => from + ((to - from) * BigInt(step)) / BigInt(count));
  if (typeof low === 'bigint' && typeof high === 'bigint') return [...new Set(steps(low, high))];
  if (typeof low !== 'string' || typeof high !== 'string') return [low];
  let shared = 0;
  while (shared < low.length && low[shared] === high[shared]) shared++;
  const codeIn = (text: string): bigint => BigInt(text.charCodeAt(shared) || 32);
  const later = steps(codeIn(low), codeIn(high)).map(
    (code) => low.slice(0, shared) + String.fromCharCode(Number(code)),
  );
  return [...new Set([low, ...later.filter((key) => key > low)])];
}
