import type { Dialect } from '@hintgate/protocol';

export interface SqlToken {
  /** A `word` is a keyword or a bare name; a `name` is a quoted one. */
  kind: 'comment' | 'string' | 'name' | 'param' | 'number' | 'word' | 'symbol';
  /** As written. */
  text: string;
  start: number;
}

const WORD = String.raw`[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]*`;
const BLOCK_COMMENT = String.raw`/\*[^]*?(?:\*/|$)`;
const quoted = (quote: string): string =>
  `${quote}[^${quote}]*(?:${quote}{2}[^${quote}]*)*${quote}?`;
const escaped = (quote: string): string =>
  String.raw`${quote}[^${quote}\\]*(?:(?:\\[^]?|${quote}{2})[^${quote}\\]*)*${quote}?`;

function grammar(parts: Record<'comment' | 'string' | 'name' | 'param', string>): RegExp {
  const number = String.raw`0[xX][\da-fA-F]+|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?`;
  const kinds = [parts.comment, parts.string, parts.name, parts.param, number, WORD, '::|\\S'];
  return new RegExp(kinds.map((kind) => `(${kind})`).join('|'), 'g');
}

const KINDS = ['comment', 'string', 'name', 'param', 'number', 'word', 'symbol'] as const;

const GRAMMARS: Record<Dialect, RegExp> = {
  sqlite: grammar({
    comment: `--[^\\n]*|${BLOCK_COMMENT}`,
    string: quoted("'"),
    name: `${quoted('"')}|${quoted('`')}|\\[[^\\]]*\\]?`,
    param: `\\?\\d*|[:@$](?:${WORD}|\\d+)`,
  }),
  postgres: grammar({
    comment: `--[^\\n\\r]*|${BLOCK_COMMENT}`,
    string: `[eE]${escaped("'")}|${quoted("'")}|\\$(?=(?<tag>(?:[A-Za-z_]\\w*)?)\\$)\\k<tag>\\$[^]*?(?:\\$\\k<tag>\\$|$)`,
    name: quoted('"'),
    param: `\\$\\d+|:${WORD}`,
  }),
  mysql: grammar({
    comment: `(?:--(?=\\s|$)|#)[^\\n]*|${BLOCK_COMMENT}`,
    string: `${escaped("'")}|${escaped('"')}`,
    name: quoted('`'),
    param: `\\?|:${WORD}`,
  }),
};

/** Splits SQL into tokens, leaving out white space. It accepts any text, and checks no grammar. */
export function* sqlTokens(sql: string, dialect: Dialect): Generator<SqlToken> {
  for (const match of sql.matchAll(GRAMMARS[dialect])) {
    // PostgreSQL's grammar has one more group, inside its strings, for the tag of a dollar quote.
    if (dialect === 'postgres') match.splice(3, 1);
    const kind = KINDS.find((_kind, index) => match[index + 1] !== undefined) ?? 'symbol';
    yield { kind, text: match[0], start: match.index };
  }
}

export const isName = ({ kind }: SqlToken): boolean => kind === 'word' || kind === 'name';

/** Every name that the SQL may use, in lower case. SQLite also takes a string for a name. */
export function namesIn(sql: string, dialect: Dialect): Set<string> {
  const names = new Set<string>();
  for (const token of sqlTokens(sql, dialect)) {
    if (isName(token) || (token.kind === 'string' && dialect === 'sqlite')) {
      names.add(unquote(token).toLowerCase());
    }
  }
  return names;
}

/** What a name or a string stands for, without its quotes. */
export function unquote({ kind, text }: SqlToken): string {
  if (kind !== 'name' && kind !== 'string') return text;
  if (text.startsWith('$')) {
    const fence = text.indexOf('$', 1) + 1;
    return text.slice(fence, -fence);
  }
  const body = text.replace(/^[eE]/, '');
  const quote = body.charAt(0);
  return quote === '[' ? body.slice(1, -1) : body.slice(1, -1).replaceAll(quote + quote, quote);
}
