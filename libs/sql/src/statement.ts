import type { SqlToken } from './tokens';

/** The statement's tokens from `from` up to, and not including, `to`. */
export interface TokenRange {
  from: number;
  to: number;
}

/** A whole statement, a subquery or the body of a common table. */
export interface Query {
  /** Several where UNION, INTERSECT or EXCEPT joins them; none for VALUES. */
  selects: Select[];
  range: TokenRange;
}

export interface Select {
  items: SelectItem[];
  /** What its own FROM clause lists. */
  tables: TableReference[];
  /** The select that it is written inside, whose tables it may also refer to. */
  outer: Select | undefined;
}

export interface SelectItem {
  /** The expression, without its alias. */
  range: TokenRange;
  alias: string | undefined;
  /** Present if the expression is one column or one star, and nothing more. */
  column: ColumnReference | undefined;
}

/** What `WITH name (columnAliases) AS (query)` defines. */
export interface CommonTable {
  name: string;
  columnAliases: string[];
  query: Query;
}

/** One entry of a FROM clause. A `path` is a dotted name, unquoted, in its own letter case. */
export type TableReference = { alias?: string; columnAliases: string[] } & (
  | { kind: 'table'; path: string[] }
  | { kind: 'common'; common: CommonTable }
  | { kind: 'subquery'; query: Query }
  | { kind: 'function'; path: string[]; args: TokenRange }
);

/**
 * A name that stands where a column could. Without a catalogue, a keyword that is not reserved
 * everywhere, such as the YEAR of `INTERVAL 1 YEAR`, cannot be told from one.
 */
export interface ColumnReference {
  /** The table or alias before the name, with its schema if that is written. */
  qualifier: string[];
  /** `*` for a star. */
  name: string;
  range: TokenRange;
  /** The innermost select that it is written in. */
  select: Select | undefined;
}

/** What can be told of a statement from its text alone. Lists cover every depth, in text order. */
export interface ReadStatement {
  /** Without comments. */
  tokens: SqlToken[];
  query: Query;
  selects: Select[];
  tables: TableReference[];
  commonTables: CommonTable[];
  columns: ColumnReference[];
  /** The dotted name of each function that it calls. */
  calls: string[][];
  /** Columns that it compares for equality, as in `ON a.x = b.y`. */
  joins: [ColumnReference, ColumnReference][];
}

/** The name by which the rest of the statement refers to it. */
export function nameInStatement(table: TableReference): string | undefined {
  if (table.alias !== undefined || table.kind === 'subquery') return table.alias;
  return table.kind === 'common' ? table.common.name : table.path.at(-1);
}

/** The dotted names of the stored tables and views that it reads. */
export const tablePaths = ({ tables }: ReadStatement): string[][] =>
  tables.flatMap((table) => (table.kind === 'table' ? [table.path] : []));
