// A PDF has no lines or tables, only runs of letters at positions. They are taken in the order in
// which they are drawn, which is the reading order in nearly all files, columns included.
// Distances are in sizes of the font.
import { isNumber } from '../tables';

export interface Run {
  text: string;
  left: number;
  right: number;
  /** Grows down the page. */
  baseline: number;
  size: number;
  /** As a stamp in the margin or a watermark is. */
  isTurned: boolean;
}

/** A line of text, which has one cell, or a row of a table, whose cells may have several lines. */
export interface Row {
  cells: Run[];
  /** The baselines of its first and last line. */
  top: number;
  bottom: number;
  size: number;
}

const WORD_GAP = 0.15;
const CELL_GAP = 1;
const SAME_LINE = 0.55;
const NEXT_LINE = 2;
/** More lines than this to the left of a run are a column of the page, and not a cell. */
const CELL_LINES = 6;
const COLUMN_LINES = 4;
const COLUMN_CHARS = 25;

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\u3000-\u303f\uff00-\uffef]/u;
const LIST_MARK =
  /^(?:[^\p{L}\p{N}]?|\(?(?:\d{1,2}(?:\.\d{1,2})*|[a-z])[.)]|\d(?:\.\d)+|\[\d+\])$/u;

/** Stands for a hyphen at a line's end, until it is known whether it belongs to the word. */
export const SOFT_HYPHEN = '\u00ad';

/** Joins two lines of a paragraph. */
export function joinLines(above: string, below: string): string {
  const end = above.slice(-2);
  if (/\p{Ll}[-\u00ad]/u.test(end) && /^\p{Ll}/u.test(below))
    return above.slice(0, -1) + SOFT_HYPHEN + below;
  const isTight =
    /\S-/.test(end) || UNSPACED.test(end.slice(-1)) || UNSPACED.test(below.slice(0, 1));
  return above + (isTight ? '' : ' ') + below;
}

/** Joins the runs that follow each other closely on a line. */
function phrasesOf(runs: Run[]): Run[] {
  const phrases: Run[] = [];
  for (const run of runs) {
    const last = phrases.at(-1);
    const size = Math.max(run.size, last?.size ?? 0);
    const isOnLine = last && Math.abs(run.baseline - last.baseline) < SAME_LINE * size;
    const gap = (run.left - (last?.right ?? 0)) / size;
    // Some programs make text bold by drawing it twice.
    if (
      isOnLine &&
      gap < -0.3 &&
      last.text.endsWith(run.text) &&
      Math.abs(run.right - last.right) < size / 5
    )
      continue;
    if (!isOnLine || gap < -CELL_GAP || gap > (LIST_MARK.test(last.text.trim()) ? 3 : CELL_GAP)) {
      phrases.push({ ...run });
      continue;
    }
    if (run.text.length > last.text.length)
      Object.assign(last, { size: run.size, baseline: run.baseline });
    last.text += (gap > WORD_GAP ? ' ' : '') + run.text;
    last.right = run.right;
  }
  return phrases
    .map((phrase) => ({ ...phrase, text: phrase.text.replace(/\s+/g, ' ').trim() }))
    .filter(({ text }) => text);
}

const rowOf = (cell: Run): Row => ({
  cells: [cell],
  top: cell.baseline,
  bottom: cell.baseline,
  size: cell.size,
});

function extend(cell: Run, below: Run): void {
  cell.text = joinLines(cell.text, below.text);
  cell.left = Math.min(cell.left, below.left);
  cell.right = Math.max(cell.right, below.right);
  cell.baseline = below.baseline;
}

/** Takes off `rows` the row that a phrase stands beside. Several lines there become one cell. */
function takeRowBeside(rows: Row[], phrase: Run): Row | undefined {
  const reach = phrase.size * 0.9;
  const last = rows.at(-1);
  if (!last || phrase.baseline > last.bottom + reach) return undefined;
  const isLeft = ({ cells }: Row): boolean => cells.every(({ right }) => right < phrase.left + 1);
  let first = rows.length - 1;
  for (let above; (above = rows[first - 1]) && first >= rows.length - CELL_LINES; first--) {
    const row = rows[first] as Row;
    // A cell that is centred has as many lines above its neighbour as below.
    const mirrored = 2 * phrase.baseline - last.bottom;
    const isCentred = Math.abs(above.bottom - mirrored) < phrase.size / 10 && isLeft(above);
    const isLevel = (above.bottom > phrase.baseline - reach || isCentred) && above.bottom < row.top;
    if (!isLevel || above.cells.length > 1 || row.cells.length > 1) break;
  }
  const [row, ...below] = rows.slice(first) as [Row, ...Row[]];
  const startsFarAbove = phrase.baseline < row.top - 3 * phrase.size;
  if (below.length >= CELL_LINES || startsFarAbove || ![row, ...below].every(isLeft))
    return undefined;
  for (const { cells } of below) extend(row.cells[0] as Run, cells[0] as Run);
  rows.length = first;
  return { ...row, bottom: last.bottom };
}

/** The cell of a row whose next line a phrase is. Under the first cell, it would start a new row. */
function cellAbove({ cells }: Row, phrase: Run, next: Run | undefined): Run | undefined {
  const at = cells.findIndex(({ left, right }) => phrase.left < right && phrase.right > left);
  const [before, cell, after] = [cells[at - 1], cells[at], cells[at + 1]];
  if (!before || !cell || (after && phrase.right > after.left)) return undefined;
  // Numbers do not wrap, so one below a cell or beside this phrase belongs to a new row.
  const isBesideNumber = after && next?.baseline === phrase.baseline && isNumber(next.text);
  if (isNumber(cell.text) || isBesideNumber) return undefined;
  const drop = (phrase.baseline - cell.baseline) / phrase.size;
  return drop > 0 && drop < NEXT_LINE ? cell : undefined;
}

const isTwoLinesOfProse = ({ cells, top, bottom, size }: Row): boolean =>
  cells.length === 2 &&
  bottom - top < size &&
  cells.every(({ text }) => text.length >= COLUMN_CHARS);

/** Some programs draw two columns line by line, across the page. */
function withColumnsApart(rows: Row[]): Row[] {
  const result: Row[] = [];
  for (let start = 0; start < rows.length;) {
    let end = start;
    while (rows[end]?.cells.length === 2) end++;
    const stretch = rows.slice(start, Math.max(end, start + 1));
    const prose = stretch.filter(isTwoLinesOfProse);
    const runOn = prose.filter(({ cells }) => !/^[\p{Lu}\d]/u.test(cells[0]?.text ?? ''));
    const isColumns =
      prose.length >= Math.max(COLUMN_LINES, stretch.length * 0.6) &&
      runOn.length > prose.length / 3;
    result.push(
      ...(isColumns
        ? [0, 1].flatMap((side) => stretch.map(({ cells }) => rowOf(cells[side] as Run)))
        : stretch),
    );
    start += stretch.length;
  }
  return result;
}

/** One line with wide gaps is no table: it is justified, or starts with a label. */
function withLoneRowsJoined(rows: Row[]): Row[] {
  const hasCells = (at: number): boolean => (rows[at]?.cells.length ?? 0) > 1;
  return rows.map((row, at) => {
    if (!hasCells(at) || hasCells(at - 1) || hasCells(at + 1)) return row;
    const text = row.cells.map((cell) => cell.text).join(' ');
    return {
      ...row,
      cells: [{ ...(row.cells[0] as Run), text, right: (row.cells.at(-1) as Run).right }],
    };
  });
}

export function rowsOf(runs: Run[]): Row[] {
  const rows: Row[] = [];
  const phrases = phrasesOf(runs);
  for (const [at, phrase] of phrases.entries()) {
    const last = rows.at(-1);
    const cell = last && cellAbove(last, phrase, phrases[at + 1]);
    if (cell) extend(cell, phrase);
    else {
      const beside = takeRowBeside(rows, phrase);
      beside?.cells.push(phrase);
      rows.push(beside ?? rowOf(phrase));
    }
    const row = rows.at(-1) as Row;
    row.bottom = Math.max(row.bottom, phrase.baseline);
  }
  return withLoneRowsJoined(withColumnsApart(rows));
}
