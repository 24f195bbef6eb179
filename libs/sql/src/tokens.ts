import type { Dialect, Syntax } from '@hintgate/protocol';
import { NUMBER, WORD } from './patterns';

export interface SqlToken {
  /** A `word` is a keyword or a bare name; a `name` is a quoted one. */
  kind: 'comment' | 'string' | 'name' | 'param' | 'number' | 'word' | 'symbol';
  /** As written. */
  text: string;
  start: number;
}

/** In the order in which they are tried. */
const KINDS = ['comment', 'string', 'name', 'param', 'number', 'word', 'symbol'] as const;

type Lexer = { kind: SqlToken['kind']; pattern: RegExp }[];

const lexers = new WeakMap<Syntax, Lexer>();

function lexerFor(syntax: Syntax): Lexer {
  let lexer = lexers.get(syntax);
  if (!lexer) {
    const patterns = { ...syntax, number: NUMBER, word: WORD, symbol: '::|\\S' };
    lexer = KINDS.map((kind) => ({ kind, pattern: new RegExp(patterns[kind], 'y') }));
    lexers.set(syntax, lexer);
  }
  return lexer;
}

function endOfNestedComment(sql: string, start: number): number {
  let depth = 0;
  for (const mark of sql.slice(start).matchAll(/\/\*|\*\//g)) {
    depth += mark[0] === '/*' ? 1 : -1;
    if (depth === 0) return start + mark.index + 2;
  }
  return sql.length;
}

/** Splits SQL into tokens, leaving out white space. It accepts any text, and checks no grammar. */
export function tokensInSyntax(sql: string, syntax: Syntax): SqlToken[] {
  const lexer = lexerFor(syntax);
  const tokens: SqlToken[] = [];
  for (let start = 0, end = 1; start < sql.length; start = end++) {
    for (const { kind, pattern } of lexer) {
      pattern.lastIndex = start;
      if (!pattern.test(sql)) continue;
      const nests = kind === 'comment' && syntax.nestsComments && sql.startsWith('/*', start);
      end = nests ? endOfNestedComment(sql, start) : pattern.lastIndex;
      tokens.push({ kind, text: sql.slice(start, end), start });
      break;
    }
  }
  return tokens;
}

/** Counts what a misread quote leaves: a stray backslash, a word glued to a string, an open quote. */
function misreadings(sql: string, syntax: Syntax): number {
  const padded = `${sql}\n`;
  return tokensInSyntax(padded, syntax).filter(({ kind, text, start }) => {
    if (kind !== 'string' && kind !== 'name') return text === '\\';
    const next = padded.charAt(start + text.length);
    return next === '' || /[\p{L}\d_]/u.test(next);
  }).length;
}

/**
 * The syntax that fits the text best, for where the server's settings are not at hand. A source
 * runs no statement that its server would split otherwise.
 */
export function likelySyntax(sql: string, { syntax, otherSyntaxes }: Dialect): Syntax {
  if (otherSyntaxes.length === 0 || !/\\['"]/.test(sql)) return syntax;
  const syntaxes = [syntax, ...otherSyntaxes];
  const counts = syntaxes.map((each) => misreadings(sql, each));
  return syntaxes[counts.indexOf(Math.min(...counts))] ?? syntax;
}

export const sqlTokens = (sql: string, dialect: Dialect): SqlToken[] =>
  tokensInSyntax(sql, likelySyntax(sql, dialect));

/** The tokens without the comments. */
export const codeTokens = (sql: string, dialect: Dialect): SqlToken[] =>
  sqlTokens(sql, dialect).filter(({ kind }) => kind !== 'comment');

export const isName = (token: SqlToken | undefined): boolean =>
  token?.kind === 'word' || token?.kind === 'name';

/** Whether the database may take it for a name, as MySQL does `"text"` under ANSI_QUOTES. */
export const mayBeName = (token: SqlToken, { ambiguousQuotes }: Dialect): boolean =>
  isName(token) || ambiguousQuotes.includes(token.text.charAt(0));

/** Whether the database may take it for a string, as SQLite does `"text"` that names no column. */
export const mayBeString = (token: SqlToken, { ambiguousQuotes }: Dialect): boolean =>
  token.kind === 'string' || ambiguousQuotes.includes(token.text.charAt(0));

/** Every name that the SQL may use, in lower case. */
export function namesIn(sql: string, dialect: Dialect): Set<string> {
  const names = sqlTokens(sql, dialect).filter((token) => mayBeName(token, dialect));
  return new Set(names.map((token) => unquote(token).toLowerCase()));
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
