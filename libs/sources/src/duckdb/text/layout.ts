// Finds the table among the rows that people put around it. Every row that is left out gets a note.
import { oneLine } from '@hintgate/text/clip';
import type { NumberedRow } from '../../files/tables';
import { uniqueNames } from '../reader/relation';
import type { Session } from '../reader/session';
import { isMissing, isTotalLabel } from './spellings';
import { TOTAL_TOLERANCE } from './totals';
import { counted, stage, type TextColumn, type TextTable } from './text-table';

const ROWS_LOOKED_AT = 40;
/** A label with a colon, a footnote's mark or four words, as opposed to a name such as New York. */
const PROSE = /\p{L}[:：]|^[*†©]|^(?:\S+\s+){3}/u;

export interface Layout extends Pick<TextTable, 'columns' | 'notes' | 'title'> {
  /** Where in a row each column's cell is. */
  places: number[];
  body: NumberedRow[];
}

type Kind = 'empty' | 'year' | 'number' | 'date' | 'address' | 'text';

function kindOf(cell = ''): Kind {
  if (!cell || isMissing(cell)) return 'empty';
  if (/^(?:19|20)\d\d$/.test(cell)) return 'year';
  if (/^\d{1,4}([-/.])\d\d?\1\d{1,4}(?:$|[ T])/.test(cell)) return 'date';
  if (/^[^\p{L}\d]*\d[^\p{L}]*(?:e[-+]\d+)?$/iu.test(cell)) return 'number';
  return /^[^\s@]+@[^\s@]+\.\w+$/.test(cell) ? 'address' : 'text';
}

/** The kind of most of a column's first cells. */
function kindIn(rows: NumberedRow[], place: number): Kind {
  const kinds = rows.slice(0, ROWS_LOOKED_AT).map(({ cells }) => kindOf(cells[place]));
  const filled = kinds.filter((kind) => kind !== 'empty');
  const isCommon = (kind: Kind): boolean =>
    filled.filter((other) => other === kind).length * 2 > filled.length;
  return filled.find(isCommon) ?? (filled.length > 0 ? 'text' : 'empty');
}

const filledIn = ({ cells }: NumberedRow): string[] => cells.filter(Boolean);
const isValue = (kind: Kind): boolean => kind !== 'text' && kind !== 'empty';

/** Whether the row has words above every column of numbers or dates, and there is such a column. */
function namesValues({ cells }: NumberedRow, below: NumberedRow[]): boolean {
  const aboveValues = cells.filter((_cell, place) => isValue(kindIn(below, place)));
  const names = aboveValues.filter(Boolean);
  return names.length * 2 > aboveValues.length && names.every((cell) => kindOf(cell) === 'text');
}

/** Whether a row has a word above some column of numbers or dates, which data would not. */
const hasWordAboveValues = ({ cells }: NumberedRow, below: NumberedRow[]): boolean =>
  cells.some((cell, place) => kindOf(cell) === 'text' && isValue(kindIn(below, place)));

/** Whether `upper` could name the columns of the very next row, but for one blank before its end. */
const lacksOneName = (upper: NumberedRow, row: NumberedRow): boolean =>
  upper.number === row.number - 1 &&
  filledIn(upper).length === filledIn(row).length - 1 &&
  upper.cells.findLastIndex(Boolean) === row.cells.findLastIndex(Boolean);

/** Whether a row with words above values is data after all: it has one such word, or a cell that recurs. */
function isDirtyData({ cells }: NumberedRow, below: NumberedRow[]): boolean {
  const recurs = (cell: string, place: number): boolean =>
    cell !== '' && below.some((row) => row.cells[place] === cell);
  const aboveValues = cells.filter((cell, place) => cell && isValue(kindIn(below, place)));
  return aboveValues.length === 1 || (cells.some(recurs) && !cells.every(recurs));
}

/** Whether split rows are one column whose text has the separator in it, as `Smith, John` does. */
export function isOneColumn(all: NumberedRow[], isSeparatorSpaced: boolean): boolean {
  const rows = all.filter(({ cells }) => cells.some(Boolean));
  const at = rows.findIndex(({ cells }) => cells.length > 1);
  if (at < 1) return false;
  const [name, below] = [rows[0]!, rows.slice(at + 1)];
  const hasGap = rows[at]!.number - name.number > at;
  if (hasGap || hasWordAboveValues(rows[headerIndexOf(rows)]!, below)) return false;
  const split = below.filter(({ cells }) => cells.length > 1).length;
  if (split === 0 || split * 2 < below.length) return true;
  return isSeparatorSpaced && !PROSE.test(name.cells[0]!);
}

/** The header is the first row that is about as full as the fullest, unless a better one follows. */
function headerIndexOf(rows: NumberedRow[]): number {
  const top = rows.slice(0, ROWS_LOOKED_AT);
  const widths = top.map((row) => filledIn(row).length);
  const widest = Math.max(...widths);

  const usual = widths.toSorted((a, b) => a - b)[widths.length >> 1]!;
  // One row with too many cells must not make the header look like a title.
  const first = widths.findIndex(
    (width, at) =>
      width > widest / 2 ||
      (width > 1 && width >= usual && namesValues(top[at]!, top.slice(at + 1))),
  );
  const isCaption = (row: NumberedRow): boolean => /^#\s|:$/.test(filledIn(row)[0]!);
  for (let at = first + 1; at < Math.min(first + 10, top.length - 1); at++) {
    const [row, above] = [top[at]!, top.slice(first, at)];
    const isFuller = above.every((it) => isCaption(it) || filledIn(it).length < widths[at]!);
    const isAfterGap = row.number > above.at(-1)!.number + 1;
    const areCaptions = above.every(isCaption);
    if (!isFuller || isCaption(row)) continue;
    const below = top.slice(at + 1);
    const isUnderHeader =
      !areCaptions && lacksOneName(above.at(-1)!, row) && namesValues(above.at(-1)!, below);
    if (isUnderHeader && isDirtyData(row, below)) return at - 1;
    if (namesValues(row, below)) return at;
    if ((isAfterGap || areCaptions) && filledIn(row).every((it) => /text|year/.test(kindOf(it))))
      return at;
  }
  // A header of two columns that names only the second is no fuller than a title.
  const [upper, row] = [top[first - 1], top[first]!];
  return upper && lacksOneName(upper, row) && isData(row, top.slice(first + 1)) ? first - 1 : first;
}

/** Whether a row holds what the rows under it do. Years, or 1, 2, 3, are names of columns. */
function isData({ cells }: NumberedRow, below: NumberedRow[]): boolean {
  const kinds = cells.map((cell) => kindOf(cell));
  const numbers = cells.filter((_cell, place) => kinds[place] === 'number').map(Number);
  if (numbers.length > 2 && numbers.every((it, at) => it === numbers[0]! + at && numbers[0]! <= 1))
    return false;
  const agrees = (kind: Kind, place: number): boolean =>
    kind === 'empty' || [kind, 'empty'].includes(kindIn(below, place));
  return below.length > 0 && kinds.some(isValue) && kinds.every(agrees);
}

/** Names that are missing or repeated are completed from a row of groups above them. */
function namesIn(header: NumberedRow, above: NumberedRow | undefined): string[] {
  const { cells } = header;
  if (!above || above.number !== header.number - 1 || filledIn(above).length < 2) return cells;
  return cells.map((cell, place) => {
    if (!cell) return above.cells[place] ?? '';
    const group = above.cells.slice(0, place + 1).findLast(Boolean);
    const isRepeated = cells.indexOf(cell) !== cells.lastIndexOf(cell);
    return isRepeated && group ? `${group} ${cell}` : cell;
  });
}

/** A row of units has short words, and only above numbers. Elsewhere it may have them in brackets. */
function isUnits(row: NumberedRow, below: NumberedRow[]): boolean {
  const isUnit = (cell: string, place: number): boolean =>
    kindOf(cell) === 'text' &&
    cell.length <= 12 &&
    (/^[([].*[)\]]$/.test(cell) || kindIn(below, place) === 'number');
  const isOnlyValue = row.cells.length === 1;
  return (
    below.length > 0 &&
    !isOnlyValue &&
    row.cells.every((cell, place) => !cell || isUnit(cell, place))
  );
}

/** How many of the last rows are remarks: single cells of prose, after an empty row. */
function remarksIn(body: NumberedRow[]): number {
  const isRemark = (row: NumberedRow): boolean =>
    filledIn(row).length === 1 && PROSE.test(filledIn(row)[0]!);
  const start = body.findLastIndex((row) => !isRemark(row)) + 1;
  const afterGap = body.findIndex(
    (row, at) => at >= start && at > 0 && row.number > body[at - 1]!.number + 1,
  );
  return start > 0 && afterGap > 0 ? body.length - afterGap : 0;
}

/** A row is the total if it says so, and one of its numbers is the sum of those above it. */
function isTotal(last: NumberedRow, above: NumberedRow[]): boolean {
  if (above.length < 2 || !isTotalLabel(filledIn(last)[0]!)) return false;
  const addsUp = (place: number, notOfNumber: RegExp): boolean => {
    const valueIn = ({ cells }: NumberedRow): number => {
      const cell = cells[place] ?? '';
      const size = Number(cell.replace(notOfNumber, '').replace(',', '.')) || 0;
      return /^\D*[-−(]|-$/.test(cell) ? -size : size;
    };
    const sum = above.reduce((total, row) => total + valueIn(row), 0);
    return sum !== 0 && Math.abs(sum - valueIn(last)) <= Math.abs(sum) * TOTAL_TOLERANCE;
  };
  return last.cells.some(
    (cell, place) =>
      isValue(kindOf(cell)) && (addsUp(place, /[^\d.]/g) || addsUp(place, /[^\d,]/g)),
  );
}

/** Takes remarks, a total and repeats of the header out of the rows under a header. */
function dataIn(
  rows: NumberedRow[],
  header: NumberedRow | undefined,
  notes: string[],
): NumberedRow[] {
  const isHeader = ({ cells }: NumberedRow): boolean =>
    header !== undefined &&
    header.cells.length > 1 &&
    header.cells.every((name, place) => name === (cells[place] ?? ''));
  const body = rows.filter((row) => !isHeader(row));
  if (body.length < rows.length)
    notes.push(`Left out: ${counted(rows.length - body.length, 'repeat')} of the header.`);
  const remarks = body.splice(body.length - remarksIn(body));
  if (remarks[0])
    notes.push(
      `Left out: ${counted(remarks.length, 'remark')} under the table, from row ${remarks[0].number}.`,
    );
  const last = body.at(-1);
  if (last && isTotal(last, body.slice(0, -1)))
    notes.push(`Left out: row ${body.pop()!.number}, the total of the rows above it.`);
  return body;
}

/** `all` may be only the start of a file, whose end is then not looked for. */
export function layoutOf(all: NumberedRow[], isWhole = true): Layout {
  const rows = all.filter(({ cells }) => cells.some(Boolean));
  if (rows.length === 0) throw new Error('it is empty.');
  const notes: string[] = [];
  const at = headerIndexOf(rows);
  const header = isData(rows[at]!, rows.slice(at + 1)) ? undefined : rows[at]!;
  // Without a header, a short row that starts with a value is data too.
  const start = header
    ? at
    : rows.findIndex((row, index) => index === at || isData(row, rows.slice(at)));
  const above = rows.slice(0, start);
  if (!header)
    notes.push(`Row ${rows[start]!.number} looks like data, so the columns have no names.`);
  else if (!hasWordAboveValues(header, rows.slice(at + 1)))
    notes.push(`Row ${header.number} was taken as the header. If it is data, the rows lack it.`);
  if (start > 0) notes.push(`Left out: ${counted(start, 'row')} above the table.`);

  const below = rows.slice(header ? at + 1 : start);
  const units = header && below[0] && isUnits(below[0], below.slice(1)) ? below.shift() : undefined;
  if (units) notes.push(`Row ${units.number} was read as the columns' units.`);
  const body = isWhole ? dataIn(below, header, notes) : below;

  const names = header ? namesIn(header, above.at(-1)) : [];
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), names.length);
  const places = [...Array(width).keys()].filter(
    (place) => !isWhole || names[place] || body.some(({ cells }) => cells[place]),
  );
  const lastNamed = names.findLastIndex(Boolean);
  const long = header ? body.filter(({ cells }) => cells.findLastIndex(Boolean) > lastNamed) : [];
  if (long[0])
    notes.push(
      `Cells beyond the header, perhaps shifted: ${counted(long.length, 'row')}, from row ${long[0].number}.`,
    );
  const columns = uniqueNames(
    places.map((place) => oneLine(names[place] ?? '') || `column_${place + 1}`),
  ).map((name, index): TextColumn => {
    const unit = units?.cells[places[index]!];
    return { name, notes: unit ? [`In ${unit}.`] : [] };
  });
  return { columns, places, body, notes, title: above.flatMap(filledIn).join(' | ') };
}

export async function stageLayout(
  session: Session,
  { body, places, ...rest }: Layout,
): Promise<Omit<TextTable, 'expectsPoint'>> {
  const rows = body.map(({ cells }) => places.map((place) => cells[place] ?? ''));
  const staged = await stage(session, rows, places.length);
  return { ...rest, from: staged, staged };
}
