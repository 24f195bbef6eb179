import type { TableLayout } from './layout';

/**
 * A backup is JSON lines in gzip, whose checksum and length reveal any damage: a header, then each
 * table's layout and its rows as arrays, then the number of rows.
 */
export type Line = Header | TableLayout | Cell[] | { rows: number };

export interface Header {
  hintgate_backup: number;
  created_at: string;
}

export type Cell = string | number | null | { base64: string };

/** The rows of each table. */
export type Counts = Record<string, number>;

export const toCell = (value: unknown): Cell =>
  Buffer.isBuffer(value) ? { base64: value.toString('base64') } : (value as Cell);

export const fromCell = (cell: Cell): unknown =>
  typeof cell === 'object' && cell !== null ? Buffer.from(cell.base64, 'base64') : cell;
