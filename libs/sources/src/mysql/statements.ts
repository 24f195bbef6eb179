import type { Json, Syntax } from '@hintgate/protocol';
import { MYSQL_MODES } from '@hintgate/sql/dialects';
import type { SqlToken } from '@hintgate/sql/tokens';
import { isNamed, namedValue, positionalValues, substitute } from '../server/placeholders';
import type { StatementRules } from '../server/statement';

const FORBIDDEN_NAMES = new RegExp(
  `^(?:${[
    'load_file|get_lock|release_lock|release_all_locks|service_get_\\w+_locks|sys_exec|sys_eval',
    'nextval|setval|processlist|innodb_(?:trx|locks|ft_index_\\w+)|events_statements_\\w+|query_cache_info',
  ].join('|')})$`,
);

/** MySQL's tables of password hashes and of other callers' statements. `sys` may also be an alias. */
const FORBIDDEN_PATHS =
  /^(?:mysql\.|performance_schema\.|sys\.(?:x\$|session$|statement|innodb_lock|schema_table_lock))/;

const ALLOWED_SHOWS =
  /^(?:full |extended |session |global )*(?:tables|columns|fields|index|indexes|keys|variables|table status|create table|create view)\b/;

function refusedComment({ text }: SqlToken): string | false {
  if (/^\/\*M?!/i.test(text)) return 'MySQL runs what is inside a /*! comment.';
  const setsLimit = /^\/\*\+.*(?:set_var|max_execution_time|max_statement_time|resource_group)/is;
  return setsLimit.test(text) && "An optimiser hint may not change the session's limits.";
}

function refusedWords(words: string[]): string | false {
  if (words[0] === 'show' && !ALLOWED_SHOWS.test(words.slice(1, 5).join(' '))) {
    return 'SHOW may list tables, columns, indexes and variables, and no more.';
  }
  const text = words.join(' ');
  if (/\b(?:for share|for update|lock in share mode)\b/.test(text))
    return 'Locking rows would hold up writers.';
  // Not every server that speaks this protocol has read-only transactions to stop these.
  if (/\bnext values? (?:for|from)\b/.test(text)) return 'That would advance a sequence.';
  const write = words.find((word) => word === 'update' || word === 'delete');
  return write !== undefined && `${write.toUpperCase()} is not a read.`;
}

/** The default syntax is the one in which the gateway's own statements run. */
export function mysqlLiteral(value: Json, syntax: Syntax = MYSQL_MODES.neither): string {
  if (typeof value !== 'object' && typeof value !== 'string') return String(value);
  if (value === null) return 'NULL';
  const text = (typeof value === 'string' ? value : JSON.stringify(value)).replaceAll("'", "''");
  if (syntax === MYSQL_MODES.noBackslashEscapes || syntax === MYSQL_MODES.both) return `'${text}'`;
  return `'${text.replaceAll('\\', '\\\\').replaceAll('\0', '\\0')}'`;
}

export const mysqlStatements: StatementRules = {
  ambiguity: ({ kind, text }) =>
    kind === 'comment' && /^--[^ \t\r]/.test(text) && 'a special space after --',
  forbiddenName(name, member) {
    const path = member === undefined ? name : `${name}.${member}`;
    return (FORBIDDEN_NAMES.test(name) || FORBIDDEN_PATHS.test(path)) && path;
  },
  refusedComment,
  refusedWords,
  // Values go in as literals: a prepared statement would answer in binary, not in the server's text.
  bind(sql, placeholders, args, syntax) {
    const values = positionalValues(placeholders.filter((token) => !isNamed(token)).length, args);
    let next = 0;
    const valueOf = (token: SqlToken): Json =>
      isNamed(token) ? namedValue(token, args) : values[next++]!;
    return { sql: substitute(sql, placeholders, (token) => mysqlLiteral(valueOf(token), syntax)) };
  },
};
