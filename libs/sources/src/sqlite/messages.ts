import type { Catalogue, ColumnValues, Rows, RpcError, Statement } from '@hintgate/protocol';
import type { DatabaseSettings } from '../database/settings';

/** What a reader process needs to know of a source. */
export interface SqliteFile extends DatabaseSettings {
  path: string;
}

/** What a reader does, each with one argument. */
export interface Operations {
  fingerprint(nothing: null): string;
  /** With the `hide` patterns that name nothing. */
  catalogue(nothing: null): Catalogue & { unmatched: string[] };
  estimates(tables: string[]): (number | null)[];
  /** For a view, which may take any time to compute, only its columns. */
  sample(table: string): Rows | { view: Rows['columns'] };
  sampleView(view: string): Rows;
  values(table: string): ColumnValues[];
  query(statement: Statement): Rows;
}

export type Operation = keyof Operations;

/** One line of JSON each. A reader answers each operation in order, and nothing else. */
export type Message =
  | [operation: Operation, file: number, argument: unknown]
  | ['open', file: number, settings: SqliteFile]
  | ['close', file: number]
  | ['resume'];

/**
 * A reader's first line says only that it is ready. With `paused`, it has worked for some time, and
 * skips all operations until `resume`: the pool puts them in turn again, or has given them to another.
 */
export type Reply = [paused: boolean, result: unknown, error?: RpcError];

/** A line before and after a reader takes in a schema, which is no fault of the job that needs it. */
export type Loading = boolean;

export const MEMORY_LIMIT_MB = 400;
/** What a reader's watchdog writes to stderr before it ends the process. */
export const OUT_OF_MEMORY = 'out of memory';
