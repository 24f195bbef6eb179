// Every format's tables are written as Markdown's, so one rule gives each piece of them its header.
import { clip, oneLine } from '@hintgate/text/clip';
import { piecesOf } from '@hintgate/text/pieces';
import { tableHeadersOf } from '@hintgate/text/table-headers';

/** A longer section is cut further, so that its place stays near what was found. */
export const SECTION_CHARS = 1500;
const HEADER_CHARS = 700;

export function rowText(cells: string[]): string {
  const shown = cells.map((cell) => oneLine(cell).replaceAll('|', '\\|'));
  return `| ${shown.slice(0, shown.findLastIndex(Boolean) + 1).join(' | ')} |`;
}

const headerText = (cells: string[]): string => `${rowText(cells)}\n|-|`;

export const isNumber = (text: string): boolean => /^[^\p{L}\d]*\d[^\p{L}]*$/u.test(text);

export const hasText = (cells: string[]): boolean => cells.some((cell) => cell.trim());

/** Its first row with any text is its header. */
export function tableText(rows: string[][]): string {
  const [header, ...body] = rows.filter(hasText);
  return header ? [headerText(header), ...body.map(rowText)].join('\n') : '';
}

export interface Piece {
  /** How many lines of the whole come before its own text. */
  linesBefore: number;
  text: string;
}

/** The pieces of a section. One that starts within a table gets that table's header first. */
export function piecesWithHeaders(section: string): Piece[] {
  const headers = tableHeadersOf(section).values();
  let table = headers.next().value;
  let [offset, lines] = [0, 0];
  return piecesOf(section, SECTION_CHARS).flatMap((piece) => {
    const text = piece.replace(/^\n+/, '');
    const linesBefore = lines + piece.length - text.length;
    const start = offset + piece.length - text.length;
    offset += piece.length;
    lines += piece.split('\n').length - 1;
    while (table && table.tableEnd <= start) table = headers.next().value;
    if (!text.trim()) return [];
    const names = table && start >= table.end ? section.slice(table.start, table.end) : '';
    const header = names && `${clip(oneLine(names.split('\n', 1)[0] ?? ''), HEADER_CHARS)}\n|-|\n`;
    return { linesBefore, text: header + text.trimEnd() };
  });
}

export interface NumberedRow {
  number: number;
  cells: string[];
}

/** Rows in runs that fit one piece together with their header. A very long row is alone. */
export function rowGroups(
  header: string[],
  rows: NumberedRow[],
): { first: number; last: number; text: string }[] {
  const head = `${clip(rowText(header), HEADER_CHARS)}\n|-|`;
  const groups: ReturnType<typeof rowGroups> = [];
  for (const { number, cells } of rows) {
    const line = `\n${rowText(cells)}`;
    const open = groups.at(-1);
    if (open && open.text.length + line.length <= SECTION_CHARS) {
      open.text += line;
      open.last = number;
    } else groups.push({ first: number, last: number, text: head + line });
  }
  return groups;
}

/** Titles and notes may stand above a header, which is the first row that is about as full as the fullest. */
export function headerIndexOf(rows: NumberedRow[]): number {
  const widths = rows.slice(0, 30).map(({ cells }) => cells.filter((cell) => cell.trim()).length);
  const widest = Math.max(...widths);
  return widths.findIndex((width) => width > widest / 2);
}
