import { invalidParams, isObject, type Json, type Statement } from '@hintgate/protocol';
import type { SqlToken } from '@hintgate/sql/tokens';
import { didYouMean } from '@hintgate/text/nearest';

type Args = Statement['args'];

export const isNamed = (token: SqlToken): boolean => token.text.startsWith(':');

function badArgs(message: string): Error {
  return invalidParams('bad_args', message);
}

export function namedValue(token: SqlToken, args: Args): Json {
  const name = token.text.slice(1);
  const given = isObject(args) ? args : {};
  const value = Object.hasOwn(given, name) ? (given[name] as Json | undefined) : undefined;
  if (value !== undefined) return value;
  const hint = didYouMean(name, Object.keys(given));
  throw badArgs(`The query uses ${token.text}, so args must be an object with "${name}".${hint}`);
}

export function positionalValues(count: number, args: Args): Json[] {
  const values = Array.isArray(args) ? args : [];
  if (values.length === count) return values;
  throw badArgs(
    `The query has ${count} placeholders by position, and args lists ${values.length} values. ` +
      'Give args as an array for $1 (PostgreSQL) or ? (MySQL), or as an object for :name.',
  );
}

/** Leaves out the `:name` of an array slice, as in `tags[1:n]`. */
export function placeholdersIn(tokens: SqlToken[]): SqlToken[] {
  let depth = 0;
  return tokens.filter(({ kind, text }, index) => {
    if (kind === 'symbol') depth += Number(text === '[') - Number(text === ']');
    if (kind !== 'param') return false;
    const before = tokens[index - 1];
    const afterValue = before && (before.kind !== 'symbol' || ')]'.includes(before.text));
    return !(depth > 0 && text.startsWith(':') && afterValue);
  });
}

export function substitute(
  sql: string,
  tokens: SqlToken[],
  text: (token: SqlToken) => string,
): string {
  let result = '';
  let from = 0;
  for (const token of tokens) {
    // The spaces keep a value from fusing with a word beside it, as in LIMIT?.
    const gap = /[\w$'"]/.test(sql.charAt(token.start - 1)) ? ' ' : '';
    result += `${sql.slice(from, token.start)}${gap}${text(token)} `;
    from = token.start + token.text.length;
  }
  return result + sql.slice(from);
}
