// CSV, JSON Lines and Excel files are first read as text, and each column then gets its type.
import type { Session } from '../reader/session';

/** A larger file is not copied into memory: DuckDB reads it anew for each statement. */
export const IN_MEMORY_BYTES = 8_000_000;
export const MAX_COLUMNS = 2000;

export interface TextColumn {
  name: string;
  notes: string[];
  /** What the file itself says: that it has numbers with a decimal point, strings, or nested JSON. */
  holds?: 'fractions' | 'strings' | 'json';
}

export interface TextTable {
  /** What follows FROM to read its cells, as `c0`, `c1` and so on. An empty cell is null. */
  from: string;
  /** The table in memory that `from` reads. A large file has none. */
  staged?: string;
  columns: TextColumn[];
  notes: string[];
  /** What stands above its header. */
  title?: string;
  /** In this kind of file, 1.234 is a fraction unless some column shows otherwise. */
  expectsPoint: boolean;
}

let tablesMade = 0;

/** Its schema is one that callers' SQL cannot name, since no table in the catalogue has it. */
export async function newTableName(session: Session): Promise<string> {
  await session.run('CREATE SCHEMA IF NOT EXISTS loaded');
  return `loaded.t${++tablesMade}`;
}

export const cellNames = (width: number): string[] =>
  Array.from({ length: width }, (_, at) => `c${at}`);

export function refuseTooWide(width: number): void {
  if (width > MAX_COLUMNS) throw new Error(`it has over ${MAX_COLUMNS} columns.`);
}

/** Copies rows into a new table, and returns its name. */
export async function stage(session: Session, rows: string[][], width: number): Promise<string> {
  refuseTooWide(width);
  const name = await newTableName(session);
  const columns = cellNames(width).map((cell) => `${cell} VARCHAR`);
  await session.run(`CREATE TABLE ${name} (${columns.join()})`);
  const [schema, table = ''] = name.split('.');
  const appender = await session.connection.createAppender(table, schema);
  for (const row of rows) {
    for (let at = 0; at < width; at++) {
      const cell = row[at];
      if (cell) appender.appendVarchar(cell);
      else appender.appendNull();
    }
    appender.endRow();
  }
  appender.closeSync();
  return name;
}

/** Text that was copied from a chat or a README may have kept its code fence. Lines keep their numbers. */
export const withoutFence = (text: string): string =>
  /^```\w*\r?\n/.test(text) ? text.replace(/^```\w*/, '').replace(/\n```\s*$/, '') : text;

/** Spaces around a cell, padding with NULs and the way that accents are stored are no part of its value. */
export const cleanCell = (cell: string): string => cell.replaceAll('\0', '').trim().normalize();

export const counted = (count: number, noun: string): string =>
  `${count} ${noun}${count === 1 ? '' : 's'}`;
