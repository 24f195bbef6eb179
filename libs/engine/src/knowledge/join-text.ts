/** A table's name as it is written, and a column's without its quotes. */
export type JoinSide = [table: string, column: string];

/** A name is quoted as in any database. */
const TOKEN = /"[^"]+"|`[^`]+`|\[[^\]]+\]|==?|\.|[^\s."=]+|"/g;
const SHAPE = /^(?:n\.)+n=(?:n\.)+n$/;

const shapeOf = (token: string): string => (/^[."=]=?$/.test(token) ? token.charAt(0) : 'n');

const sideOf = (tokens: string[]): JoinSide => [
  tokens.slice(0, -2).join(''),
  tokens.at(-1)!.replace(/^["`[](.*).$/s, '$1'),
];

/** The equalities of `a.x = b.x AND a.y = b.y`. Undefined for text of any other form. */
export function equalitiesIn(text: string): [JoinSide, JoinSide][] | undefined {
  const conditions: string[][] = [[]];
  for (const token of text.match(TOKEN) ?? []) {
    if (token.toLowerCase() === 'and') conditions.push([]);
    else conditions.at(-1)!.push(token);
  }
  if (!conditions.every((tokens) => SHAPE.test(tokens.map(shapeOf).join('')))) return undefined;
  return conditions.map((tokens) => {
    const equals = tokens.findIndex((token) => token.startsWith('='));
    return [sideOf(tokens.slice(0, equals)), sideOf(tokens.slice(equals + 1))];
  });
}
