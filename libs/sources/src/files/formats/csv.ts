import { stripVTControlCharacters } from 'node:util';
import Papa from 'papaparse';
import type { Parsed } from '../sections';
import { hasText, headerIndexOf, rowGroups, rowText, type NumberedRow } from '../tables';

/** Excel reads a first line such as `sep=;` as the delimiter, and does not show it. */
const DECLARED_DELIMITER = /^sep=(.)(?=\n)/i;
const DELIMITERS = [',', ';', '\t', '|'];

/** The delimiter that gives the most rows of one width. Papa's own guess is misled by a title. */
function delimiterOf(text: string): string {
  const fit = (delimiter: string): number => {
    const { data } = Papa.parse<string[]>(text, { delimiter, preview: 50 });
    const widths = data.map(({ length }) => length).filter((width) => width > 1);
    const fits = widths.map(
      (width) => widths.filter((other) => other === width).length + width / 1000,
    );
    return Math.max(0, ...fits);
  };
  return DELIMITERS.reduce((best, next) => (fit(next) > fit(best) ? next : best));
}

/** A file's text with one kind of line end, and what separates its cells. */
export function delimitedText(content: string): { text: string; delimiter: string } {
  const written = stripVTControlCharacters(content).replace(/\r\n?/g, '\n');
  const text = written.replace(DECLARED_DELIMITER, '');
  return { text, delimiter: DECLARED_DELIMITER.exec(written)?.[1] ?? delimiterOf(text) };
}

export function parseCsv(content: string): Parsed {
  const { text, delimiter } = delimitedText(content);
  const rows: NumberedRow[] = [];
  let [offset, line] = [0, 1];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    step({ data: cells, meta: { cursor } }) {
      if (hasText(cells)) rows.push({ number: line, cells });
      line += text.slice(offset, cursor).split('\n').length - 1;
      offset = cursor;
    },
  });
  const at = headerIndexOf(rows);
  const body = rows.slice(at + 1);
  // A header with no rows under it would be in no piece.
  const above = rows.slice(0, body.length > 0 ? at : undefined).map(({ cells }) => rowText(cells));
  const groups = [{ first: 1, text: above.join('\n') }, ...rowGroups(rows[at]?.cells ?? [], body)];
  return {
    sections: groups.map(({ first, text }) => ({ place: { line: first }, title: undefined, text })),
  };
}
