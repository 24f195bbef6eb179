import { readFile } from 'node:fs/promises';
import type { CellValue, Worksheet } from 'exceljs';
import { format } from 'numfmt';
import { openWorkbook } from '../../files/formats/open-workbook';
import type { NumberedRow } from '../../files/tables';
import type { DataFile } from '../files';
import type { Session } from '../reader/session';
import { layoutOf, stageLayout } from './layout';
import { cleanCell, counted, type TextTable } from './text-table';

/** A workbook takes over a hundred times its size in memory while it is read. */
const MAX_BYTES = 10_000_000;
/** A format such as 00000, with which a number is shown as a code. */
const PADDED = /^00[-0\\ ]*$/;
/** A format such as [h]:mm, for a length of time that may pass a day. */
const ELAPSED = /\[(?:h+|m+|s+)\]/i;
const DAY_MS = 86_400_000;

/** The library gives every number with a format of date or time as a moment in UTC. */
function dateText(date: Date, pattern: string, dayZero: number): string {
  if (Number.isNaN(date.getTime())) return '#VALUE!';
  const days = (date.getTime() - dayZero) / DAY_MS;
  if (ELAPSED.test(pattern)) return format('[h]:mm:ss', days);
  const [day = '', time = ''] = date
    .toISOString()
    .replace(/(?:\.000)?Z/, '')
    .split('T');
  if (days >= 0 && days < 1) return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

function valueText(value: CellValue, pattern: string, dayZero: number): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number')
    // Excel itself keeps 15 digits, and what follows them is noise.
    return PADDED.test(pattern) && Number.isInteger(value)
      ? format(pattern, value)
      : String(Number.isInteger(value) ? value : Number(value.toPrecision(15)));
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return dateText(value, pattern, dayZero);
  if ('richText' in value) return value.richText.map(({ text }) => text).join('');
  if ('error' in value) return value.error;
  return valueText('hyperlink' in value ? value.text : value.result, pattern, dayZero);
}

async function sheetTable(
  session: Session,
  sheet: Worksheet,
  dayZero: number,
): Promise<TextTable | undefined> {
  const rows: NumberedRow[] = [];
  const withFractions = new Set<number>();
  let [uncomputed, repeated] = [0, 0];
  sheet.eachRow((row, number) => {
    const cells: string[] = [];
    row.eachCell((cell, column) => {
      const { master } = cell;
      if (master.col !== cell.col) return;
      const value = master.formula ? master.result : master.value;
      if (master.formula && value === undefined) uncomputed++;
      // A cell that is merged downwards labels each of its rows. An amount must count only once.
      if (master !== cell && typeof value === 'number') {
        repeated++;
        return;
      }
      if (typeof value === 'number' && !Number.isInteger(value)) withFractions.add(column - 1);
      cells[column - 1] = cleanCell(valueText(value, master.numFmt ?? '', dayZero));
    });
    if (cells.some(Boolean)) rows.push({ number, cells: Array.from(cells, (cell) => cell ?? '') });
  });
  if (rows.length === 0) return undefined;
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  for (const { cells } of rows) while (cells.length < width) cells.push('');
  const layout = layoutOf(rows);
  layout.columns.forEach((column, at) => {
    if (withFractions.has(layout.places[at]!)) column.holds = 'fractions';
  });
  if (uncomputed > 0)
    layout.notes.push(
      `NULL for ${counted(uncomputed, 'formula')} with an empty result or none saved.`,
    );
  if (repeated > 0)
    layout.notes.push('A number that is merged over several rows is only in the first.');
  return { ...(await stageLayout(session, layout)), expectsPoint: false };
}

/** The sheets that are shown and not empty, by name. */
export async function sheetTables(
  session: Session,
  { path, stats }: DataFile,
): Promise<Map<string, TextTable>> {
  if (stats.size > MAX_BYTES)
    throw new Error(`it is over ${MAX_BYTES / 1e6} MB. Save its sheets as CSV or Parquet.`);
  const workbook = await openWorkbook(await readFile(path)).catch((cause: unknown) => {
    throw new Error('it is damaged, has a password, or is not an .xlsx workbook.', { cause });
  });
  const dayZero = workbook.properties?.date1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30);
  const shown = workbook.worksheets.filter(
    ({ state }) => state !== 'hidden' && state !== 'veryHidden',
  );
  const tables = new Map<string, TextTable>();
  for (const sheet of shown) {
    const table = await sheetTable(session, sheet, dayZero);
    if (table) tables.set(sheet.name, table);
  }
  const [first] = tables.values();
  if (!first) throw new Error('every sheet in it is empty or hidden.');
  const hidden = workbook.worksheets.length - shown.length;
  if (hidden > 0) first.notes.push(`Left out: the workbook's ${counted(hidden, 'hidden sheet')}.`);
  return tables;
}
