import type { Dialect, Syntax } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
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

/** Compiling the patterns anew would make splitting a short statement over four times as slow. */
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

/** Adds the tokens that start from `from` and before `to`, and returns where the next may start. */
function lexInto(
  tokens: SqlToken[],
  sql: string,
  syntax: Syntax,
  from: number,
  to: number,
): number {
  const lexer = lexerFor(syntax);
  let start = from;
  for (let end = start + 1; start < Math.min(to, sql.length); start = end++) {
    for (const { kind, pattern } of lexer) {
      pattern.lastIndex = start;
      if (!pattern.test(sql)) continue;
      const nests = kind === 'comment' && syntax.nestsComments && sql.startsWith('/*', start);
      end = nests ? endOfNestedComment(sql, start) : pattern.lastIndex;
      tokens.push({ kind, text: sql.slice(start, end), start });
      break;
    }
  }
  return start;
}

/** Splits SQL into tokens, leaving out white space. It accepts any text, and checks no grammar. */
export function tokensInSyntax(sql: string, syntax: Syntax): SqlToken[] {
  const tokens: SqlToken[] = [];
  lexInto(tokens, sql, syntax, 0, sql.length);
  return tokens;
}

/** Whether many statements like it, read in one turn, could hold up the event loop. */
export const isSlowToRead = (sql: unknown): boolean => typeof sql === 'string' && sql.length > 500;

const SLICE_CHARS = 8192;

/** As `tokensInSyntax`, for a caller's statement of any length. Other requests run meanwhile. */
export async function tokensPaced(sql: string, syntax: Syntax, pace: Pace): Promise<SqlToken[]> {
  const tokens: SqlToken[] = [];
  for (let at = 0; at < sql.length;) {
    at = lexInto(tokens, sql, syntax, at, at + SLICE_CHARS);
    if (pace.due) await pace.pause();
  }
  return tokens;
}

/** Counts what a misread quote leaves: a stray backslash, a word glued to a string, an open quote. */
function misreadings(padded: string, tokens: SqlToken[]): number {
  return tokens.filter(({ kind, text, start }) => {
    if (kind !== 'string' && kind !== 'name') return text === '\\';
    const next = padded.charAt(start + text.length);
    return next === '' || /[\p{L}\d_]/u.test(next);
  }).length;
}

const isAmbiguous = (sql: string, { otherSyntaxes }: Dialect): boolean =>
  otherSyntaxes.length > 0 && /\\['"]/.test(sql);

/**
 * The syntax that fits the text best, for where the server's settings are not at hand. A source
 * runs no statement that its server would split otherwise.
 */
function likelySyntax(sql: string, dialect: Dialect): Syntax {
  if (!isAmbiguous(sql, dialect)) return dialect.syntax;
  const [padded, syntaxes] = [`${sql}\n`, [dialect.syntax, ...dialect.otherSyntaxes]];
  const counts = syntaxes.map((each) => misreadings(padded, tokensInSyntax(padded, each)));
  return syntaxes[counts.indexOf(Math.min(...counts))]!;
}

/** As `likelySyntax`, with other requests running meanwhile. */
export async function likelySyntaxPaced(
  sql: string,
  dialect: Dialect,
  pace: Pace,
): Promise<Syntax> {
  if (!isAmbiguous(sql, dialect)) return dialect.syntax;
  const [padded, syntaxes] = [`${sql}\n`, [dialect.syntax, ...dialect.otherSyntaxes]];
  const counts: number[] = [];
  for (const each of syntaxes)
    counts.push(misreadings(padded, await tokensPaced(padded, each, pace)));
  return syntaxes[counts.indexOf(Math.min(...counts))]!;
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
