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

/** Backslashes escape in plain strings where `standard_conforming_strings` is off. */
export const postgresSyntax = (backslashEscapes: boolean): Syntax => ({
  comment: anyOf('--[^\\n\\r]*', BLOCK_COMMENT),
  string: anyOf(`[eE]${escaped("'")}`, (backslashEscapes ? escaped : quoted)("'"), DOLLAR_QUOTED),
  name: quoted('"'),
  param: anyOf('\\$\\d+', `:${WORD}`),
  nestsComments: true,
});

export const POSTGRES: Dialect = {
  title: 'PostgreSQL',
  system: 'postgresql',
  syntax: postgresSyntax(false),
  otherSyntaxes: [],
  ambiguousQuotes: [],
  defaultSchema: 'public',
  hasSchemas: true,
  selectsWholeRows: true,
};

export const MYSQL: Dialect = {
  title: 'MySQL',
  system: 'mysql',
  syntax: {
    comment: anyOf('(?:--(?=\\s|$)|#)[^\\n]*', BLOCK_COMMENT),
    string: anyOf(escaped("'"), escaped('"')),
    name: quoted('`'),
    param: anyOf('\\?', `:${WORD}`),
  },
  otherSyntaxes: [],
  ambiguousQuotes: ['"'],
  hasSchemas: true,
  selectsWholeRows: false,
};

/** There is no default, since SQL that is read in the wrong dialect is masked wrongly. */
export function dialectOf({ name, dialect }: Pick<SourceInfo, 'name' | 'dialect'>): Dialect {
  if (!dialect) throw new Error(`Source "${name}" does not say which dialect of SQL it speaks.`);
  return dialect;
}
