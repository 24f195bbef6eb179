import { sqlTokens, unquote, type SqlToken } from '@hintgate/sql/tokens';
import { MYSQL } from '@hintgate/sql/dialects';

export interface ViewParts {
  tables: [schema: string, name: string][];
  /** Every name in it, so every column that it may read. */
  names: string[];
  callsStoredFunction: boolean;
}

const JOINS = new Set(['from', 'join', 'straight_join']);

function startsTable(tokens: SqlToken[], index: number): boolean {
  let before = index - 1;
  while (tokens[before]?.text === '(') before--;
  return JOINS.has(tokens[before]?.text.toLowerCase() ?? '');
}

/**
 * Reads a definition as the server stores it: every name is quoted, `*` is spelled out, commas
 * between tables have become joins, and a table has its schema, which a CTE has not.
 */
export function viewParts(definition: string, schemas: Set<string>): ViewParts {
  const tokens = [...sqlTokens(definition, MYSQL)];
  const textAt = (index: number): string | undefined => tokens[index]?.text;
  const names = tokens.flatMap((token, index) =>
    token.kind === 'name' ? { name: unquote(token), index } : [],
  );
  const aliases = new Set(
    names
      .filter(({ index }) => textAt(index - 1) !== '.' && textAt(index + 1) !== '.')
      .map(({ name }) => name),
  );
  const tables = names.flatMap(({ name, index }): ViewParts['tables'] => {
    const isPair = textAt(index + 1) === '.' && textAt(index + 3) !== '.';
    // EXTRACT(YEAR FROM alias.column) looks the same.
    const isColumn = aliases.has(name) && !schemas.has(name);
    if (!isPair || isColumn || !startsTable(tokens, index)) return [];
    return [[name, unquote(tokens[index + 2]!)]];
  });
  return {
    tables,
    names: [...new Set(names.map(({ name }) => name))],
    callsStoredFunction: names.some(({ index }) => textAt(index + 1) === '('),
  };
}
