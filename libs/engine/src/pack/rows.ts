import type { Json, JsonObject, Rows } from '@hintgate/protocol';

/** Text that could be read as a separator, a heading, a cut, NULL or nothing. */
const AMBIGUOUS = /[|\p{Cc}\u2028\u2029]|^[\s"#[]|\s$|^(?:NULL)?$/u;

function cellText(cell: Json | undefined): string {
  if (cell === null || cell === undefined) return 'NULL';
  if (typeof cell === 'object') return JSON.stringify(cell);
  if (typeof cell !== 'string') return String(cell);
  return AMBIGUOUS.test(cell) ? JSON.stringify(cell) : cell;
}

export function rowText(row: Json[]): string {
  let text = cellText(row[0]);
  for (let at = 1; at < row.length; at++) text += `|${cellText(row[at])}`;
  return text;
}

/** Statements of one shape come in runs, and a source then gives the same list of columns. */
let last: { columns: Rows['columns']; header: string } | undefined;

export function headerText(columns: Rows['columns']): string {
  if (last?.columns !== columns)
    last = { columns, header: rowText(columns.map(({ name }) => name)) };
  return last.header;
}

export function rowObjects({ columns, rows }: Pick<Rows, 'columns' | 'rows'>): JsonObject[] {
  // Assignment would take a column of this name for the object's prototype.
  if (columns.some(({ name }) => name === '__proto__')) {
    return rows.map((row) => Object.fromEntries(columns.map(({ name }, at) => [name, row[at]])));
  }
  return rows.map((row) => {
    const object: JsonObject = {};
    columns.forEach(({ name }, at) => (object[name] = row[at]));
    return object;
  });
}
