import type { Table } from '@hintgate/protocol';
import { type ColumnReference, nameInStatement, type ReadStatement } from '@hintgate/sql/statement';
import { type SqlToken, unquote } from '@hintgate/sql/tokens';

export interface ColumnOf {
  table: Table;
  column: string;
}

/** A statement in the terms of one catalogue. */
export interface Statement {
  tables: Table[];
  /** Pairs of columns that it compares, as in `ON a.x = b.y`. */
  joins: [ColumnOf, ColumnOf][];
  literals: string[];
}

const keyword = (token?: SqlToken): string =>
  token?.kind === 'word' || token?.kind === 'symbol' ? token.text.toLowerCase() : '';

/** Its strings, and the numbers that it looks up which are long enough to be ids. */
function literalsIn(tokens: SqlToken[]): string[] {
  const literals: string[] = [];
  let listing = false;
  for (const [at, token] of tokens.entries()) {
    const before = keyword(tokens[at - 1]);
    if (token.text === '(' || token.text === ')') listing = before === 'in';
    const isId =
      token.kind === 'number' && /^\d{3,}$/.test(token.text) && (listing || before === '=');
    if (isId || token.kind === 'string') literals.push(unquote(token));
  }
  return literals;
}

/** Matches what a statement names with a catalogue, leaving out what that lacks. */
export function resolveStatement(
  statement: ReadStatement,
  find: (name: string) => Table | undefined,
): Statement {
  const tables = new Set<Table>();
  const byQualifier = new Map<string | undefined, Table>();
  for (const reference of statement.tables) {
    const table = reference.kind === 'table' && find(reference.path.join('.'));
    if (!table) continue;
    tables.add(table);
    byQualifier.set(nameInStatement(reference)?.toLowerCase(), table);
  }
  const resolve = ({ qualifier, name }: ColumnReference): ColumnOf | undefined => {
    const table = byQualifier.get(qualifier.at(-1)?.toLowerCase());
    const column = table?.columns.find((known) => known.name.toLowerCase() === name.toLowerCase());
    return table && column && { table, column: column.name };
  };
  const joins = statement.joins.flatMap((pair): Statement['joins'] => {
    const [left, right] = pair.map(resolve);
    return left && right && left.table !== right.table ? [[left, right]] : [];
  });
  return { tables: [...tables], joins, literals: literalsIn(statement.tokens) };
}
