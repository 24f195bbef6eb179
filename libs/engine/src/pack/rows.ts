import type { Json, JsonObject, Rows } from '@hintgate/protocol';

/** Text that could be read as a separator, a heading, a cut, NULL or nothing. */
const AMBIGUOUS = /[|\p{Cc}\u2028\u2029\p{Bidi_Control}]|^[\s"#[]|\s$|^(?:NULL)?$/u;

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

/** A frozen list of columns is shared by all the results of one statement. */
const headers = new WeakMap<Rows['columns'], string>();

export function headerText(columns: Rows['columns']): string {
  let header = headers.get(columns);
  if (header === undefined) {
    header = rowText(columns.map(({ name }) => name));
    if (Object.isFrozen(columns)) headers.set(columns, header);
  }
  return header;
}

/** The way to turn a row with these columns into an object. */
export function toRowObject(columns: Rows['columns']): (row: Json[]) => JsonObject {
  // Assignment would take a column of this name for the object's prototype.
  if (columns.some(({ name }) => name === '__proto__'))
    return (row) => Object.fromEntries(columns.map(({ name }, at) => [name, row[at]]));
  return (row) => {
    const object: JsonObject = {};
    columns.forEach(({ name }, at) => (object[name] = row[at]));
    return object;
  };
}
