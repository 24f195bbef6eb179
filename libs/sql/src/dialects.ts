import type { Dialect, SourceInfo, Syntax } from '@hintgate/protocol';
import { anyOf, BLOCK_COMMENT, DOLLAR_QUOTED, escaped, quoted, WORD } from './patterns';

export const SQLITE: Dialect = {
  title: 'SQLite',
  system: 'sqlite',
  syntax: {
    comment: anyOf('--[^\\n]*', BLOCK_COMMENT),
    string: quoted("'"),
    name: anyOf(quoted('"'), quoted('`'), '\\[[^\\]]*\\]?'),
    param: anyOf('\\?\\d*', `[:@$](?:${WORD}|\\d+)`),
  },
  otherSyntaxes: [],
  ambiguousQuotes: ["'", '"'],
  defaultSchema: 'main',
  hasSchemas: false,
  selectsWholeRows: false,
};

const postgresSyntax = (plainString: string): Syntax => ({
  comment: anyOf('--[^\\n\\r]*', BLOCK_COMMENT),
  string: anyOf(`[eE]${escaped("'")}`, plainString, DOLLAR_QUOTED),
  name: quoted('"'),
  param: anyOf('\\$\\d+', `:${WORD}`),
  nestsComments: true,
});

/** With `standard_conforming_strings` on, and off. */
export const POSTGRES_STRINGS = {
  standard: postgresSyntax(quoted("'")),
  escaped: postgresSyntax(escaped("'")),
};

export const POSTGRES: Dialect = {
  title: 'PostgreSQL',
  system: 'postgresql',
  syntax: POSTGRES_STRINGS.standard,
  otherSyntaxes: [POSTGRES_STRINGS.escaped],
  ambiguousQuotes: [],
  defaultSchema: 'public',
  hasSchemas: true,
  selectsWholeRows: true,
};

/** Square brackets quote a name in MariaDB's MSSQL mode, and are an error in any other. */
const mysqlSyntax = (strings: string[], names: string[] = []): Syntax => ({
  comment: anyOf('(?:--(?=\\s|$)|#)[^\\n]*', BLOCK_COMMENT),
  string: anyOf(...strings),
  name: anyOf(quoted('`'), '\\[[^\\]]*(?:\\]\\][^\\]]*)*\\]?', ...names),
  param: anyOf('\\?', `:${WORD}`),
});

/** By the parts of `sql_mode` that change how a statement is split. */
export const MYSQL_MODES = {
  neither: mysqlSyntax([escaped("'"), escaped('"')]),
  noBackslashEscapes: mysqlSyntax([quoted("'"), quoted('"')]),
  ansiQuotes: mysqlSyntax([escaped("'")], [quoted('"')]),
  both: mysqlSyntax([quoted("'")], [quoted('"')]),
};

export const MYSQL: Dialect = {
  title: 'MySQL',
  system: 'mysql',
  syntax: MYSQL_MODES.neither,
  otherSyntaxes: [MYSQL_MODES.noBackslashEscapes, MYSQL_MODES.ansiQuotes],
  ambiguousQuotes: ['"'],
  hasSchemas: true,
  selectsWholeRows: false,
};

/** There is no default, since SQL that is read in the wrong dialect is masked wrongly. */
export function dialectOf({ name, dialect }: Pick<SourceInfo, 'name' | 'dialect'>): Dialect {
  if (!dialect) throw new Error(`Source "${name}" does not say which dialect of SQL it speaks.`);
  return dialect;
}
