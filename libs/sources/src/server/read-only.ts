import { invalidParams, type HintgateError } from '@hintgate/protocol';
import { clip } from '@hintgate/text/clip';
import { unquote, type SqlToken } from '@hintgate/sql/tokens';
import type { ServerDialect } from './address';

// The role and the read-only transaction are what stop a write. This check refuses what both let
// through: functions that act outside the transaction, and views of other callers' statements.

const FORBIDDEN_NAMES = {
  postgres: new RegExp(
    `^(?:${[
      'set_config|setseed|nextval|setval|pg_notify|pg_(?:try_)?advisory_\\w+',
      'pg_(?:terminate|cancel)_backend|pg_reload_conf|pg_rotate_logfile|pg_promote|pg_switch_wal',
      'pg_read_(?:binary_)?file|pg_stat_file|pg_ls_\\w+|pg_file_\\w+|pg_logdir_ls',
      'lo_(?:create?|import|export|unlink|put|from_bytea|truncate(?:64)?)|lowrite',
      'pg_logical_\\w+|pg_\\w+_replication_slot|pg_replication_origin_\\w+|pg_stat_reset\\w*',
      'pg_create_restore_point|pg_backup_\\w+|brin_\\w*summarize_\\w+|gin_clean_pending_list',
      // These run SQL that they are given as text, which this check cannot see into.
      'dblink\\w*|(?:query|cursor|table|schema|database)_to_xml\\w*|ts_stat|ts_rewrite',
      'pg_stat_activity|pg_stat_get_(?:backend_)?activity|pg_stat_statements|pg_authid|pg_shadow',
      // A role is shown its own passwords for foreign servers.
      '_?pg_user_mappings?|user_mapping_options',
    ].join('|')})$`,
  ),
  mysql: new RegExp(
    `^(?:${[
      'load_file|get_lock|release_lock|release_all_locks|service_get_\\w+_locks|sys_exec|sys_eval',
      'nextval|setval|processlist|innodb_(?:trx|locks|ft_index_\\w+)|events_statements_\\w+|query_cache_info',
    ].join('|')})$`,
  ),
};

/** MySQL's tables of password hashes and of other callers' statements. `sys` may also be an alias. */
const FORBIDDEN_PATHS =
  /^(?:mysql\.|performance_schema\.|sys\.(?:x\$|session$|statement|innodb_lock|schema_table_lock))/;

/** What is left of İ in lower case, which MySQL folds to a plain i. */
const DOT_ABOVE = '\u0307';

const READS = new Set(['select', 'with', 'values', 'table']);
const EXPLAINS = new Set(['explain', 'describe', 'desc']);
const WRITES = new Set(
  `insert update delete merge replace create alter drop truncate rename comment grant revoke call
  do set reset discard begin start commit end rollback abort savepoint release prepare execute
  deallocate declare fetch move close copy load import lock unlock listen unlisten notify vacuum
  analyze analyse cluster reindex refresh checkpoint reassign security use handler flush kill
  install uninstall optimize repair check purge change stop shutdown xa`.split(/\s+/),
);
const EXPLAIN_OPTIONS = new Set(['analyze', 'analyse', 'verbose']);
const MYSQL_SHOWS =
  /^(?:full |extended |session |global )*(?:tables|columns|fields|index|indexes|keys|variables|table status|create table|create view)\b/;

export function notReadOnly(cause: string): HintgateError {
  return invalidParams(
    'not_read_only',
    `${cause} Only one read-only statement is allowed, such as SELECT, WITH, VALUES or EXPLAIN.`,
  );
}

/** Spellings that the server would split otherwise than `tokensOf` does. */
function ambiguity(
  { kind, text, start }: SqlToken,
  next: SqlToken | undefined,
  dialect: ServerDialect,
): string | false {
  if (kind === 'symbol' && (text < ' ' || text === '\x7f')) return 'a control character';
  if (dialect === 'mysql') {
    if (kind === 'string')
      return /^".*\\"/s.test(text.slice(0, -1)) && String.raw`\" inside double quotes`;
    return kind === 'comment' && /^--[^ \t\r]/.test(text) && 'a special space after --';
  }
  if (kind === 'symbol') return text === '$' && 'a dollar quote whose tag is not in ASCII';
  if (kind === 'word')
    return /^u$/i.test(text) && next?.text === '&' && next.start === start + 1 && 'a U& escape';
  return kind === 'string' && /^e/i.test(text) && next?.kind === 'string' && 'a continued E string';
}

function checkMysqlComment(token: SqlToken): void {
  const { text } = token;
  checkSpelling(token, undefined, 'mysql');
  if (/^\/\*M?!/i.test(text)) throw notReadOnly('MySQL runs what is inside a /*! comment.');
  if (/^\/\*\+.*(?:set_var|max_execution_time|max_statement_time|resource_group)/is.test(text)) {
    throw notReadOnly("An optimiser hint may not change the session's limits.");
  }
}

function checkKind(words: string[], dialect: ServerDialect): void {
  const [first = '', ...rest] = words;
  if (WRITES.has(first)) throw notReadOnly(`${first.toUpperCase()} is not a read.`);
  if (first === 'show') {
    if (dialect === 'postgres' || MYSQL_SHOWS.test(rest.slice(0, 4).join(' '))) return;
    throw notReadOnly('SHOW may list tables, columns, indexes and variables, and no more.');
  }
  if (EXPLAINS.has(first)) {
    const verb = rest.find((it) => READS.has(it) || (WRITES.has(it) && !EXPLAIN_OPTIONS.has(it)));
    // On MySQL, EXPLAIN FOR CONNECTION shows another session's statement.
    const refused = verb === undefined ? rest.includes('connection') : !READS.has(verb);
    if (refused && rest.length > 1) throw notReadOnly('Only a read may be explained.');
  } else if (!READS.has(first)) {
    const found = first ? `"${clip(first, 40)}" starts no statement` : 'The query has no statement';
    throw invalidParams('sql_error', `${found}. Start with SELECT, WITH, VALUES or EXPLAIN.`);
  }
}

/** Returns where the statement ends, before any trailing semicolon. */
export function checkReadOnly(tokens: SqlToken[], dialect: ServerDialect): number | undefined {
  const code = tokens.filter((token) => token.kind !== 'comment');
  const words: string[] = [];
  let end: number | undefined;
  if (dialect === 'mysql')
    tokens.filter(({ kind }) => kind === 'comment').forEach(checkMysqlComment);
  code.forEach((token, index) => {
    const next = code[index + 1];
    checkSpelling(token, next, dialect);
    if (token.text === ';') end ??= token.start;
    else if (end !== undefined)
      throw invalidParams('multiple_statements', 'Send one statement at a time.');
    else if (token.kind === 'word' || token.kind === 'name') {
      const name = unquote(token).toLowerCase().replaceAll(DOT_ABOVE, '');
      const member = dialect === 'mysql' && next?.text === '.' && code[index + 2];
      const path = member ? `${name}.${unquote(member).toLowerCase()}` : name;
      if (FORBIDDEN_NAMES[dialect].test(name) || (member && FORBIDDEN_PATHS.test(path))) {
        throw notReadOnly(`${path} reaches beyond reading this database's tables.`);
      }
      if (token.kind === 'word' && code[index - 1]?.text !== '.') words.push(name);
    }
  });
  checkKind(words, dialect);
  if (words.includes('into')) throw notReadOnly('INTO writes its rows somewhere.');
  if (dialect === 'mysql' && /\b(?:for share|lock in share mode)\b/.test(words.join(' '))) {
    throw notReadOnly('Locking rows would hold up writers.');
  }
  return end;
}

function checkSpelling(token: SqlToken, next: SqlToken | undefined, dialect: ServerDialect): void {
  const found = ambiguity(token, next, dialect);
  if (!found) return;
  throw invalidParams(
    'sql_error',
    `The query has ${found}, which is not accepted. Write it plainly, or pass the value in args.`,
  );
}
