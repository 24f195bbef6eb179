import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { HintgateError, invalidParams, isObject, messageOf } from '@hintgate/protocol';
import { STORE_FORMAT } from '../migrations';
import { fromCell, type Cell } from './format';
import type { Row, TableLayout } from './layout';

/** `readline` will not do: it also ends a line at U+2028, which JSON leaves as it is. */
async function* linesOf(file: string): AsyncGenerator<unknown> {
  const text = pipeline(createReadStream(file), createGunzip(), () => {}).setEncoding('utf8');
  let rest = '';
  for await (const chunk of text as AsyncIterable<string>) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop() as string;
    for (const line of lines) yield JSON.parse(line);
  }
}

function formatIn(file: string, line: unknown): number {
  const format = isObject(line) ? line.hintgate_backup : undefined;
  if (typeof format !== 'number' || format < 1) throw new Error('it has no header');
  if (format <= STORE_FORMAT) return format;
  throw new HintgateError(
    'conflict',
    'backup_too_new',
    `${file} has format ${format}, and this Hintgate reads up to ${STORE_FORMAT}. Upgrade Hintgate. The store was not changed.`,
  );
}

function layoutIn(line: Record<string, unknown>, layouts: TableLayout[]): TableLayout {
  const layout = layouts.find(({ table }) => table === line.table);
  if (layout && String(layout.columns) === String(line.columns)) return layout;
  throw new Error("its tables are not those of this Hintgate's store");
}

function refuse(file: string, error: unknown): never {
  if (error instanceof HintgateError) throw error;
  if ((error as NodeJS.ErrnoException).syscall)
    throw invalidParams('cannot_read', `Cannot read ${file}: ${messageOf(error)}`);
  const cause = error instanceof SyntaxError ? 'a line is damaged' : messageOf(error);
  throw invalidParams(
    'bad_backup',
    `${file} is not a whole backup from "hintgate backup" (${cause}). The store was not changed.`,
  );
}

export type TableRows = AsyncIterable<[table: string, row: Row]>;

export interface Backup {
  format: number;
  /** Each row with its table. It ends without an error only if the whole file is sound. */
  rows(layouts: TableLayout[]): TableRows;
  close(): Promise<unknown>;
}

export async function openBackup(file: string): Promise<Backup> {
  const lines = linesOf(file);
  async function* rows(layouts: TableLayout[]): TableRows {
    let layout: TableLayout | undefined;
    let ended = false;
    let count = 0;
    try {
      for await (const line of lines) {
        if (ended) throw new Error('it goes on after its end');
        else if (isObject(line) && line.rows === count) ended = true;
        else if (isObject(line) && 'table' in line) layout = layoutIn(line, layouts);
        else if (layout && Array.isArray(line) && line.length === layout.columns.length) {
          const cells = layout.columns.map((name, at) => [name, fromCell(line[at] as Cell)]);
          count++;
          yield [layout.table, Object.fromEntries(cells) as Row];
        } else throw new Error('rows are missing or damaged');
      }
      if (!ended) throw new Error('it ends early');
    } catch (error) {
      refuse(file, error);
    }
  }
  const close = (): Promise<unknown> => lines.return(undefined);
  try {
    return { format: formatIn(file, (await lines.next()).value), rows, close };
  } catch (error) {
    await close();
    return refuse(file, error);
  }
}
