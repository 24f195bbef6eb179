import type { Dialect } from '@hintgate/protocol';
import { JOINS_QUERIES, STARTS_QUERY } from './keywords';
import { isName, mayBeName, sqlTokens, unquote, type SqlToken } from './tokens';

/** A statement's tokens, with the questions that a reader asks about any position among them. */
export class TokenList {
  /** Without comments. Positions count these. */
  readonly tokens: SqlToken[];
  readonly #closers = new Map<number, number>();
  readonly #queryOpeners = new Set<number>();

  constructor(
    sql: string,
    private readonly dialect: Dialect,
    readonly withComments: SqlToken[] = sqlTokens(sql, dialect),
  ) {
    this.tokens = this.withComments.filter(({ kind }) => kind !== 'comment');
    const open: number[] = [];
    for (const [at, { text }] of this.tokens.entries()) {
      if (text === '(' || text === '[') open.push(at);
      else if (text === ')' || text === ']') this.#closers.set(open.pop() ?? -1, at);
    }
    for (let at = this.tokens.length - 1; at >= 0; at--) {
      if (this.word(at) === '(' && this.#startsQuery(at + 1)) this.#queryOpeners.add(at);
    }
  }

  /** A symbol, or a possible keyword in lower case. Empty for any other token. */
  word(at: number): string {
    const token = this.tokens[at];
    if (token?.kind === 'symbol') return token.text;
    const isQualified = this.tokens[at - 1]?.text === '.';
    return token?.kind === 'word' && !isQualified ? token.text.toLowerCase() : '';
  }

  /** The name there, if the database may take the token for one. */
  name(at: number): string | undefined {
    const token = this.tokens[at];
    return token && mayBeName(token, this.dialect) ? unquote(token) : undefined;
  }

  /** The parts of the dotted name that starts there, and the position after it. */
  path(at: number): { path: string[]; end: number } {
    const path: string[] = [];
    for (let name = this.name(at); name !== undefined; name = this.name((at += 2))) {
      path.push(name);
      if (this.word(at + 1) !== '.') return { path, end: at + 1 };
    }
    return { path, end: at };
  }

  /** The position of the bracket that closes the one there, or the end if none does. */
  closer(at: number): number {
    return this.#closers.get(at) ?? this.tokens.length;
  }

  opensQuery(at: number): boolean {
    return this.#queryOpeners.has(at);
  }

  /** The names of `(a, b)` or `(a int, b text)` there, and the position after the list. */
  nameList(at: number): { names: string[]; end: number } {
    if (this.word(at) !== '(' || this.opensQuery(at)) return { names: [], end: at };
    const names: string[] = [];
    const closer = this.closer(at);
    for (let next = at + 1; next < closer; next++) {
      const token = this.tokens[next]!;
      if (token.text === '(') next = this.closer(next);
      else if (isName(token) && '(,'.includes(this.tokens[next - 1]!.text))
        names.push(unquote(token));
    }
    return { names, end: closer + 1 };
  }

  /** `((SELECT 1) UNION SELECT 2)` is a query, whereas `((SELECT 1) a JOIN b)` lists tables. */
  #startsQuery(at: number): boolean {
    if (!this.opensQuery(at)) return STARTS_QUERY.has(this.word(at));
    const after = this.word(this.closer(at) + 1);
    return JOINS_QUERIES.has(after) || [')', 'order', 'limit'].includes(after);
  }
}
