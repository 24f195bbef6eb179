import type { Column, ForeignKey, Index, Table } from '@hintgate/protocol';
import { messageOf } from '@hintgate/protocol/errors';
import type Sqlite from 'better-sqlite3';
import { LRUCache } from 'lru-cache';
import { codeOf } from '../faults';
import { readIndexDdl, readTableDdl, viewComment } from './ddl';
import { fold, quote } from './names';

/** A row of sqlite_schema. */
export interface SchemaEntry {
  type: 'table' | 'view' | 'index' | 'trigger';
  name: string;
  tbl_name: string;
  rootpage: number;
  sql: string | null;
}

interface ColumnRow {
  name: string;
  type: string;
  notnull: number;
  dflt_value: string | null;
  pk: number;
  /** 1 for a virtual table's own column, 2 for a virtual generated one, 3 for a stored one. */
  hidden: number;
}

export interface IndexRow {
  name: string;
  unique: number;
  origin: 'c' | 'u' | 'pk';
  partial: number;
}

export interface IndexColumnRow {
  name: string | null;
  coll: string;
  key: number;
}

interface KeyRow {
  id: number;
  table: string;
  from: string;
  to: string | null;
}

interface Pragmas {
  table_xinfo: ColumnRow;
  index_list: IndexRow;
  index_xinfo: IndexColumnRow;
  foreign_key_list: KeyRow;
}

export function pragma<Name extends keyof Pragmas>(
  db: Sqlite.Database,
  name: Name,
  subject: string,
): Pragmas[Name][] {
  return db.prepare(`PRAGMA main.${name}(${quote(subject)})`).all() as Pragmas[Name][];
}

/** Whether each word is usable bare. Column names repeat from table to table. */
const bareWords = new LRUCache<string, boolean>({ max: 10_000 });

/** SQLite's own parser knows which keywords may be names. Some, such as `current_date`, are values. */
function isBare(db: Sqlite.Database, word: string): boolean {
  try {
    const sql = `WITH ${word} AS (SELECT 7 AS "${word}") SELECT ${word} FROM ${word}`;
    return db.prepare(sql).pluck().get() === 7;
  } catch {
    return false;
  }
}

function sqlName(db: Sqlite.Database, name: string): string | undefined {
  if (!/^[\p{L}_][\p{L}\d_]*$/u.test(name)) return quote(name);
  if (!/^(?:[a-z]+|current_\w+)$/i.test(name)) return undefined;
  if (!bareWords.has(name)) bareWords.set(name, isBare(db, name));
  return bareWords.get(name) ? undefined : quote(name);
}

function readForeignKeys(db: Sqlite.Database, table: string): ForeignKey[] {
  const keys = new Map<number, ForeignKey>();
  for (const row of pragma(db, 'foreign_key_list', table)) {
    const key = keys.get(row.id) ?? { columns: [], table: row.table, references: [] };
    key.columns.push(row.from);
    if (row.to !== null) key.references.push(row.to);
    keys.set(row.id, key);
  }
  return [...keys.values()].reverse();
}

function readIndexes(db: Sqlite.Database, table: string, ddl: Map<string, string | null>): Index[] {
  const rows = pragma(db, 'index_list', table).filter(({ origin }) => origin !== 'pk');
  return rows.reverse().map(({ name, unique, partial }) => {
    const keys = pragma(db, 'index_xinfo', name).filter(({ key }) => key);
    const isPlain = !partial && keys.every((key) => key.name !== null);
    const text = isPlain ? undefined : readIndexDdl(ddl.get(name) ?? '');
    const columns = keys.map((key, position) => key.name ?? text?.terms[position] ?? '');
    return { name, columns, unique: unique ? true : undefined, where: text?.where };
  });
}

function readTable(
  db: Sqlite.Database,
  entry: SchemaEntry,
  ddl: Map<string, string | null>,
): Table {
  const { name } = entry;
  const sql = entry.sql ?? '';
  const kind = entry.type === 'view' ? 'view' : entry.rootpage ? 'table' : 'virtual';
  const notes = kind === 'view' ? undefined : readTableDdl(sql);
  let comment = notes ? notes.comment : viewComment(sql);
  let rows: ColumnRow[] = [];
  try {
    rows = pragma(db, 'table_xinfo', name).filter(({ hidden }) => hidden !== 1);
  } catch (error) {
    // A view of a dropped table, or a virtual table whose module is not built in.
    if (!codeOf(error).startsWith('SQLITE_ERROR')) throw error;
    comment = `Cannot be read: ${messageOf(error)}`;
  }
  const columns = rows.map((row): Column => ({
    name: row.name,
    sql_name: sqlName(db, row.name),
    type: row.type,
    not_null: row.notnull ? true : undefined,
    default: row.dflt_value ?? undefined,
    ...notes?.columns.get(fold(row.name)),
  }));
  const key = rows.filter(({ pk }) => pk > 0).sort((a, b) => a.pk - b.pk);
  return {
    name,
    sql_name: sqlName(db, name),
    kind,
    comment,
    columns,
    primary_key: key.map((column) => column.name),
    foreign_keys: /references/i.test(sql) ? readForeignKeys(db, name) : [],
    indexes: kind === 'table' ? readIndexes(db, name, ddl) : [],
    ddl: sql,
  };
}

/** Every table and view, with nothing hidden yet. */
export function readTables(db: Sqlite.Database, entries: SchemaEntry[]): Table[] {
  const ddl = new Map(entries.map(({ name, sql, type }) => [type === 'index' ? name : '', sql]));
  const tables = entries
    .filter(({ type, name }) => (type === 'table' || type === 'view') && !/^sqlite_/i.test(name))
    .map((entry) => readTable(db, entry, ddl));
  // A foreign key may spell its target in another letter case, or leave the target's key implied.
  const byName = new Map(tables.map((table) => [fold(table.name), table]));
  for (const key of tables.flatMap((table) => table.foreign_keys)) {
    const target = byName.get(fold(key.table));
    if (!target) continue;
    const spell = (column: string): string =>
      target.columns.find(({ name }) => fold(name) === fold(column))?.name ?? column;
    key.table = target.name;
    key.references = key.references.length > 0 ? key.references.map(spell) : target.primary_key;
  }
  return tables;
}
