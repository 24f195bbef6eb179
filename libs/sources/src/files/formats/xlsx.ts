import { clip, oneLine } from '@hintgate/text/clip';
import type { Cell, CellValue, Column, Row, Worksheet } from 'exceljs';
import { format } from 'numfmt';
import type { Parsed, Section } from '../sections';
import { hasText, headerIndexOf, isNumber, rowGroups, type NumberedRow } from '../tables';
import { openWorkbook } from './open-workbook';

const TITLE_CHARS = 200;

/** Dates are written year first, since the order that a cell shows depends on who opens it. */
function dateText(date: Date): string {
  if (Number.isNaN(date.getTime())) return '';
  const [day = '', time = ''] = new Date(Math.round(date.getTime() / 1000) * 1000)
    .toISOString()
    .split(/[T.]/);
  if (date.getUTCFullYear() < 1900) return time;
  return time === '00:00:00' ? day : `${day} ${time}`;
}

function valueText(value: CellValue, pattern: string | undefined): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'number') {
    return pattern && pattern !== 'General'
      ? format(pattern, value, { throws: false, invalid: String(value) })
      : String(Number(value.toPrecision(15)));
  }
  if (typeof value !== 'object') return String(value);
  if (value instanceof Date) return dateText(value);
  if ('richText' in value) return value.richText.map(({ text }) => text).join('');
  if ('error' in value) return value.error;
  return valueText('hyperlink' in value ? value.text : value.result, pattern);
}

function cellText(cell: Cell): string {
  // A cell that is merged downwards labels each of its rows.
  if (cell.master.col !== cell.col) return '';
  const { master } = cell;
  const text = valueText(master.formula ? master.result : master.value, master.numFmt);
  const { note } = cell as Partial<Cell>;
  const remark = typeof note === 'string' ? note : note?.texts?.map((run) => run.text).join('');
  return remark ? `${text} (note: ${remark})` : text;
}

/** One that is folded into a group is only out of the way. */
const isHidden = ({
  hidden,
  outlineLevel,
}: Pick<Column, 'hidden' | 'outlineLevel'> | Row): boolean => hidden && !outlineLevel;

/** The rows with any text, without the columns that have none. */
function rowsOf(sheet: Worksheet): { rows: NumberedRow[]; columns: number[] } {
  const found: { number: number; texts: Map<number, string> }[] = [];
  // A filter hides rows too, and only until the next reader changes it.
  const mayBeFiltered = Boolean(sheet.autoFilter) || sheet.getTables().length > 0;
  sheet.eachRow((row, number) => {
    if (isHidden(row) && !mayBeFiltered) return;
    const texts = new Map<number, string>();
    row.eachCell((cell, column) => {
      const text = isHidden(sheet.getColumn(column)) ? '' : cellText(cell);
      if (text.trim()) texts.set(column, text);
    });
    found.push({ number, texts });
  });
  const columns = [...new Set(found.flatMap(({ texts }) => [...texts.keys()]))].sort(
    (a, b) => a - b,
  );
  const rows = found.map(({ number, texts }) => ({
    number,
    cells: columns.map((column) => texts.get(column) ?? ''),
  }));
  return { rows: rows.filter(({ cells }) => hasText(cells)), columns };
}

/** A sheet may have tables one under another. The next starts where numbers give way to a gap, a caption and names. */
function tablesOf(rows: NumberedRow[]): NumberedRow[][] {
  const widthOf = ({ cells }: NumberedRow): number => cells.filter(Boolean).length;
  const hasNumber = ({ cells }: NumberedRow): boolean => cells.some(isNumber);
  const tables: NumberedRow[][] = [[]];
  /** How many rows of the open table there are up to its last with a number. */
  let dataEnd = 0;
  rows.forEach((row, at) => {
    const open = tables.at(-1) as NumberedRow[];
    const [last, next] = [open[dataEnd - 1], rows[at + 1]];
    const isNames = widthOf(row) > 2 && !hasNumber(row) && next && hasNumber(next);
    if (isNames && last && row.number - last.number > open.length - dataEnd + 1) {
      tables.push([...open.splice(dataEnd), row]);
      dataEnd = 0;
    } else if (open.push(row) && hasNumber(row) && widthOf(row) > 1) dataEnd = open.length;
  });
  return tables;
}

function sectionsOf(sheet: Worksheet): Section[] {
  const { rows, columns } = rowsOf(sheet);
  return tablesOf(rows).flatMap((table) => tableSections(sheet, table, columns));
}

function tableSections(sheet: Worksheet, rows: NumberedRow[], columns: number[]): Section[] {
  const [left, right] = [columns[0], columns.at(-1)].map((at) => sheet.getColumn(at ?? 1).letter);
  const placeOf = (first: number, last: number): Section['place'] => ({
    sheet: sheet.name,
    cells: `${left}${first}:${right}${last}`,
  });
  const at = headerIndexOf(rows);
  const body = rows.slice(at + 1);
  const above = rows.slice(0, body.length > 0 ? at : undefined);
  const caption = above.map(({ cells }) => cells.filter(Boolean).join(' | ')).join('\n');
  // What stands above a table, such as its unit, holds for every piece of it.
  const title = caption ? `${sheet.name} > ${clip(oneLine(caption), TITLE_CHARS)}` : sheet.name;
  const sections = rowGroups(rows[at]?.cells ?? [], body).map(({ first, last, text }) => ({
    place: placeOf(first, last),
    title,
    text,
  }));
  const [top, bottom] = [above[0], above.at(-1)];
  if (!top || !bottom) return sections;
  return [
    { place: placeOf(top.number, bottom.number), title: sheet.name, text: caption },
    ...sections,
  ];
}

export async function parseXlsx(bytes: Buffer): Promise<Parsed> {
  const workbook = await openWorkbook(bytes);
  const shown = workbook.worksheets.filter(
    ({ state }) => state !== 'hidden' && state !== 'veryHidden',
  );
  return { sections: shown.flatMap(sectionsOf) };
}
