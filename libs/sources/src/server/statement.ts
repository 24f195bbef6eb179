import { invalidParams, isObject, type Json, type Statement } from '@hintgate/protocol';
import { didYouMean } from '@hintgate/text/nearest';
import { sqlTokens, type SqlToken } from '@hintgate/sql/tokens';
import { MYSQL, POSTGRES } from '@hintgate/sql/dialects';
import type { ServerDialect } from './address';
import { checkReadOnly } from './read-only';
import type { Call } from './session';

type Args = Statement['args'];

function badArgs(message: string): Error {
  return invalidParams('bad_args', message);
}

function named(token: SqlToken, args: Args): Json {
  const name = token.text.slice(1);
  const given = isObject(args) ? args : {};
  const value = Object.hasOwn(given, name) ? (given[name] as Json | undefined) : undefined;
  if (value !== undefined) return value;
  const hint = didYouMean(name, Object.keys(given));
  throw badArgs(`The query uses ${token.text}, so args must be an object with "${name}".${hint}`);
}

function positional(count: number, args: Args): Json[] {
  const values = Array.isArray(args) ? args : [];
  if (values.length === count) return values;
  throw badArgs(
    `The query has ${count} placeholders by position, and args lists ${values.length} values. ` +
      'Give args as an array for $1 (PostgreSQL) or ? (MySQL), or as an object for :name.',
  );
}

/** Leaves out the `:name` of an array slice, as in `tags[1:n]`. */
function placeholders(tokens: SqlToken[]): SqlToken[] {
  let depth = 0;
  return tokens.filter(({ kind, text }, index) => {
    if (kind === 'symbol') depth += Number(text === '[') - Number(text === ']');
    if (kind !== 'param') return false;
    const before = tokens[index - 1];
    const afterValue = before && (before.kind !== 'symbol' || ')]'.includes(before.text));
    return !(depth > 0 && text.startsWith(':') && afterValue);
  });
}

function substitute(sql: string, tokens: SqlToken[], text: (token: SqlToken) => string): string {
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

function postgresValue(value: Json): string | null {
  if (value === null) return null;
  if (!Array.isArray(value)) return isObject(value) ? JSON.stringify(value) : String(value);
  const element = (item: Json): string => {
    const text = postgresValue(item);
    if (text === null) return 'NULL';
    return Array.isArray(item) ? text : `"${text.replace(/["\\]/g, '\\$&')}"`;
  };
  return `{${value.map(element).join(',')}}`;
}

export function mysqlLiteral(value: Json): string {
  if (typeof value !== 'object' && typeof value !== 'string') return String(value);
  if (value === null) return 'NULL';
  const text = typeof value === 'string' ? value : JSON.stringify(value);
  return `'${text.replace(/['\\]/g, '$&$&').replaceAll('\0', '\\0')}'`;
}

const isNamed = (token: SqlToken): boolean => token.text.startsWith(':');

function forPostgres(sql: string, marks: SqlToken[], args: Args): Call {
  const byName = marks.filter(isNamed);
  const count = marks.reduce((most, { text }) => Math.max(most, Number(text.slice(1)) || 0), 0);
  const values = [...positional(count, args)];
  const numbers = new Map<string, number>();
  const text = substitute(sql, byName, (token) => {
    if (!numbers.has(token.text)) numbers.set(token.text, values.push(named(token, args)));
    return `$${numbers.get(token.text)}`;
  });
  return { sql: text, params: values.map(postgresValue) };
}

/** Values go in as literals: a prepared statement would answer in binary, not in the server's text. */
function forMysql(sql: string, marks: SqlToken[], args: Args): Call {
  const values = positional(marks.filter((token) => !isNamed(token)).length, args);
  let next = 0;
  const value = (token: SqlToken): Json => (isNamed(token) ? named(token, args) : values[next++]!);
  const text = substitute(sql, marks, (token) => mysqlLiteral(value(token)));
  if (marks.length > 0) checkReadOnly(sqlTokens(text, MYSQL), 'mysql');
  return { sql: text };
}

/** Checks a caller's statement and binds its values. */
export function callFor({ sql, args, maxRows }: Statement, dialect: ServerDialect): Call {
  const tokens = sqlTokens(sql, dialect === 'mysql' ? MYSQL : POSTGRES);
  const end = checkReadOnly(tokens, dialect);
  const bind = dialect === 'postgres' ? forPostgres : forMysql;
  const call = bind(sql.slice(0, end), placeholders(tokens), args);
  call.maxRows = maxRows;
  call.outside = true;
  return call;
}
