import type { Dialect } from '@hintgate/protocol';
import { POSTGRES } from '@hintgate/sql/dialects';
import { anyOf, WORD } from '@hintgate/sql/patterns';

export const DUCKDB: Dialect = {
  ...POSTGRES,
  title: 'DuckDB',
  system: 'duckdb',
  syntax: { ...POSTGRES.syntax, param: anyOf('[?$]\\d+', '\\?', `[:$]${WORD}`) },
  otherSyntaxes: [],
  defaultSchema: 'main',
};

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export const literal = (text: string): string => `'${text.replaceAll("'", "''")}'`;

/** DuckDB takes a file's path for a pattern, in which `a[1].csv` would name `a1.csv`. */
export const pathLiteral = (path: string): string => literal(path.replace(/[[*?]/g, '[$&]'));
