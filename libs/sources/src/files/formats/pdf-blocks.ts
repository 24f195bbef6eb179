import type { Block } from '../sections';
import { isNumber, tableText } from '../tables';
import { joinLines, SOFT_HYPHEN, type Row, type Run } from './pdf-rows';

/** In sizes of the font. */
const PARAGRAPH_GAP = 2.1;
const TABLE_GAP = 5;
const HEADING_SIZE = 1.08;
const HEADING_CHARS = 120;
const EDGE_ROWS = 2;

const textOf = ({ cells }: Row): string => cells.map(({ text }) => text).join(' ');

/** The size of most letters. */
function bodySizeOf(pages: Row[][]): number {
  const letters = new Map<number, number>();
  for (const { size, text } of pages.flat().flatMap(({ cells }) => cells)) {
    const rounded = Math.round(size * 2) / 2;
    letters.set(rounded, (letters.get(rounded) ?? 0) + text.length);
  }
  return [...letters].sort((a, b) => b[1] - a[1])[0]?.[0] ?? 0;
}

/** Leaves out the page numbers, headers and footers that most pages repeat, but for their first time. */
function withoutRunningLines(pages: Row[][]): Row[][] {
  const keyOf = (row: Row): string =>
    `${Math.round(row.top / 3)} ${textOf(row).replace(/^\d+\b|\b\d+(?: ?(?:\/|of) ?\d+)?$/, '')}`;
  const edges = pages.map((rows) => {
    const sorted = rows.toSorted((a, b) => a.top - b.top);
    return sorted.filter(
      ({ cells }, at) => cells.length === 1 && (at < EDGE_ROWS || at >= sorted.length - EDGE_ROWS),
    );
  });
  const repeats = new Map<string, Row[]>();
  for (const row of edges.flat()) {
    const key = keyOf(row);
    if (!repeats.get(key)?.push(row)) repeats.set(key, [row]);
  }
  const running = [...repeats.values()].filter(
    ({ length }) => length > Math.max(2, pages.length / 2),
  );
  const dropped = new Set(running.flatMap((rows) => rows.slice(1)));
  return pages.map((rows) => rows.filter((row) => !dropped.has(row)));
}

/** Puts each cell under the column of the fullest row that it is nearest to, so empty cells keep their place. */
function gridOf(rows: Row[]): string[][] {
  const columns = rows.reduce((a, b) => (b.cells.length > a.cells.length ? b : a)).cells;
  const overlap = (a: Run, b: Run): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);
  return rows.map(({ cells }) => {
    const texts = columns.map(() => '');
    let next = 0;
    cells.forEach((cell, at) => {
      const free = columns
        .slice(next, columns.length - (cells.length - at - 1))
        .map((column) => overlap(cell, column));
      next += free.indexOf(Math.max(...free));
      texts[next++] = cell.text;
    });
    return texts;
  });
}

function continues(group: Row[], row: Row): boolean {
  const last = group.at(-1) as Row;
  const gap = (row.top - last.bottom) / row.size;
  if (row.cells.length > 1 || last.cells.length > 1) {
    return row.cells.length > 1 && last.cells.length > 1 && gap > 0 && gap < TABLE_GAP;
  }
  if (Math.abs(row.size - last.size) > 0.5) return false;
  const before = group.at(-2);
  const spacing = before && (last.top - before.bottom) / row.size;
  // A sentence that is not over goes on at the top of the next column.
  if (gap < 0) return /^\p{Ll}/u.test(textOf(row));
  return gap < (spacing && spacing > 0 ? spacing * 1.25 : PARAGRAPH_GAP);
}

/** The rows of each paragraph and each table. */
function groupsOf(rows: Row[]): Row[][] {
  const groups: Row[][] = [];
  for (const row of rows) {
    const open = groups.at(-1);
    if (open && continues(open, row)) open.push(row);
    else groups.push([row]);
  }
  return groups;
}

/** A line that stops well short of the others was ended on purpose. */
function paragraphOf(rows: Row[]): string {
  const lines = rows.flatMap(({ cells }) => cells);
  const widest = lines.reduce((most, { left, right }) => Math.max(most, right - left), 0);
  return lines.reduce((text, line, at) => {
    const above = lines[at - 1];
    if (!above) return line.text;
    const isBroken =
      above.right - above.left < 0.75 * widest || /^(?:[•▪●◦–-]|\d+[.)]) /.test(line.text);
    return isBroken && !/^\p{Ll}/u.test(line.text)
      ? `${text}\n${line.text}`
      : joinLines(text, line.text);
  }, '');
}

const isTable = (group: Row[] | undefined): group is Row[] => (group?.[0]?.cells.length ?? 0) > 1;

const hasNumber = (row: Row): boolean => row.cells.some(({ text }) => isNumber(text));

/** Gives a table that goes on from the page before the header that it had there. */
function carryHeader(before: Row[] | undefined, table: Row[] | undefined): void {
  if (!isTable(before) || !isTable(table)) return;
  const [header, first] = [before[0], table[0]] as [Row, Row];
  const widthOf = (rows: Row[]): number => Math.max(...rows.map(({ cells }) => cells.length));
  const hasOwn = textOf(header) === textOf(first) || (!hasNumber(first) && table.some(hasNumber));
  if (!hasOwn && before.length > 1 && widthOf(before) === widthOf(table)) table.unshift(header);
}

function blockOf(group: Row[], bodySize: number): Block {
  if (isTable(group) && group.length > 1) return { kind: 'text', text: tableText(gridOf(group)) };
  const { size, isTurned } = (group[0] as Row).cells[0] as Run;
  const text = isTable(group) ? group.map(textOf).join('') : paragraphOf(group);
  const isHeading =
    !isTurned &&
    size > bodySize * HEADING_SIZE &&
    text.length < HEADING_CHARS &&
    /\p{L}{2}/u.test(text) &&
    !/[.,;]$|[。，]/.test(text);
  // The larger its letters, the higher a heading ranks.
  return isHeading ? { kind: 'heading', level: -Math.round(size), text } : { kind: 'text', text };
}

/** Large letters with no text under them, such as the authors of a paper, head nothing. */
function withoutBareHeadings(blocks: Block[]): Block[] {
  return blocks.map((block, at) => {
    const next = blocks[at + 1];
    const isBare =
      block.kind === 'heading' && next?.kind === 'heading' && next.level <= block.level;
    return isBare ? { kind: 'text', text: block.text } : block;
  });
}

/**
 * Decides whether each hyphen at a line's end belongs to its word, by how the file spells that word
 * elsewhere. Failing that, it goes by whether the file is seen to break any word.
 */
function settleHyphens(blocks: Block[]): void {
  const whole = blocks.map(({ text }) => text.toLowerCase()).join('\n');
  if (!whole.includes(SOFT_HYPHEN)) return;
  const words = new Set(whole.match(/[\p{L}\u00ad-]+/gu));
  const isKnown = (word: string, joint: string): boolean =>
    words.has(word.toLowerCase().replaceAll(SOFT_HYPHEN, joint));
  const breaksWords = [...words].some((word) => word.includes(SOFT_HYPHEN) && isKnown(word, ''));
  for (const block of blocks) {
    block.text = block.text.replace(/[\p{L}\u00ad-]+/gu, (word) => {
      if (!word.includes(SOFT_HYPHEN)) return word;
      const isBroken = isKnown(word, '') || (breaksWords && !isKnown(word, '-'));
      return word.replaceAll(SOFT_HYPHEN, isBroken ? '' : '-');
    });
  }
}

/** For each page, its headings, paragraphs and tables. */
export function blocksOfPages(pages: Row[][]): Block[][] {
  const bodySize = bodySizeOf(pages);
  const grouped = withoutRunningLines(pages).map(groupsOf);
  grouped.forEach((groups, at) =>
    carryHeader(grouped[at - 1]?.slice(-2).findLast(isTable), groups[0]),
  );
  const blocks = grouped.map((groups) =>
    withoutBareHeadings(groups.map((group) => blockOf(group, bodySize))),
  );
  settleHyphens(blocks.flat());
  return blocks;
}
