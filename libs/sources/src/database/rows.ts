import type { Json, Rows } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';

export const CELL_CHARS = 65_536;
export const RESULT_CHARS = 8_000_000;
export const BLOB_PREFIX_BYTES = 16;

/** `start` is the BLOB, or at least its first `BLOB_PREFIX_BYTES`. */
export function describeBlob(start: Uint8Array, bytes: number = start.length): string {
  const prefix = Buffer.from(start.subarray(0, BLOB_PREFIX_BYTES)).toString('hex');
  return `<BLOB ${bytes} bytes${prefix && ': '}${prefix}${bytes > BLOB_PREFIX_BYTES ? '…' : ''}>`;
}

export const isBlobDescription = (text: string): boolean => /^<BLOB \d+ bytes/.test(text);

/** A driver's value as JSON, with nothing rounded. Decimals, dates and JSON must arrive as text. */
export function exactCell(value: unknown): Json {
  if (typeof value === 'bigint') {
    const number = Number(value);
    return Number.isSafeInteger(number) ? number : String(value);
  }
  if (typeof value === 'number' && !Number.isFinite(value)) {
    return String(value).replace('Infinity', 'Inf');
  }
  if (typeof value === 'object' && ArrayBuffer.isView(value)) {
    return describeBlob(value as Uint8Array);
  }
  return (value ?? null) as Json;
}

/** The second `id` becomes `id_2`, unless another column has that name. */
export function uniqueColumns(columns: Rows['columns']): Rows['columns'] {
  const taken = new Set(columns.map(({ name }) => name));
  if (taken.size === columns.length) return columns;
  const counts = new Map<string, number>();
  return columns.map(({ name, type }) => {
    let count = (counts.get(name) ?? 0) + 1;
    while (count > 1 && taken.has(`${name}_${count}`)) count++;
    counts.set(name, count);
    return { name: count > 1 ? `${name}_${count}` : name, type };
  });
}

/** Gathers a result while it is fetched, within the caps on rows, on a cell and on the whole. */
export class RowCollector {
  readonly #rows: Json[][] = [];
  #chars = 0;
  #shortened = 0;
  #stoppedBy: 'rows' | 'size' | undefined;

  constructor(readonly maxRows: number) {}

  /** Takes the driver's values. False means that this row did not fit: stop fetching. */
  add(values: readonly unknown[]): boolean {
    if (this.#rows.length >= this.maxRows) this.#stoppedBy ??= 'rows';
    if (this.#stoppedBy) return false;
    // A first row of many long cells is still returned, with each cell shorter.
    const cellChars = Math.min(CELL_CHARS, Math.floor(RESULT_CHARS / values.length) - 16);
    let shortened = 0;
    const row = values.map((value) => {
      let cell = exactCell(value);
      if (typeof cell === 'string' && cell.length > cellChars) {
        // A slice would keep the whole of the long text alive.
        cell = Buffer.from(clip(cell, cellChars)).toString();
        shortened++;
      }
      this.#chars += 8 + (typeof cell === 'string' ? cell.length : 0);
      return cell;
    });
    if (this.#chars > RESULT_CHARS) {
      this.#stoppedBy = 'size';
      return false;
    }
    this.#shortened += shortened;
    this.#rows.push(row);
    return true;
  }

  /** A frozen list is one that an earlier result had, so its names are unique already. */
  result(columns: Rows['columns']): Rows {
    const result: Rows = {
      columns: Object.isFrozen(columns) ? columns : uniqueColumns(columns),
      rows: this.#rows,
      truncated: this.#stoppedBy !== undefined,
    };
    if (this.#shortened > 0) {
      result.notes = [
        `Long text was cut in ${this.#shortened} of the cells, each ending in "…". Read the rest with substr().`,
      ];
    }
    if (this.#stoppedBy === 'size') {
      (result.notes ??= []).push(
        `Fetching stopped after ${this.#rows.length} rows, at the cap of ${RESULT_CHARS} characters. Select fewer or shorter columns.`,
      );
    }
    return result;
  }
}
