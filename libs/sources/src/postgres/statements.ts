import { isObject, type Json } from '@hintgate/protocol';
import type { SqlToken } from '@hintgate/sql/tokens';
import { isNamed, namedValue, positionalValues, substitute } from '../server/placeholders';
import type { StatementRules } from '../server/statement';

const FORBIDDEN_NAMES = new RegExp(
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
);

function ambiguity({ kind, text, start }: SqlToken, next: SqlToken | undefined): string | false {
  if (kind === 'symbol') return text === '$' && 'a dollar quote whose tag is not in ASCII';
  if (kind === 'word')
    return /^u$/i.test(text) && next?.text === '&' && next.start === start + 1 && 'a U& escape';
  return kind === 'string' && /^e/i.test(text) && next?.kind === 'string' && 'a continued E string';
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

export const postgresStatements: StatementRules = {
  ambiguity,
  forbiddenName: (name) => FORBIDDEN_NAMES.test(name) && name,
  bind(sql, placeholders, args) {
    const highest = placeholders.reduce(
      (most, { text }) => Math.max(most, Number(text.slice(1)) || 0),
      0,
    );
    const values = [...positionalValues(highest, args)];
    const numbers = new Map<string, number>();
    const text = substitute(sql, placeholders.filter(isNamed), (token) => {
      if (!numbers.has(token.text)) numbers.set(token.text, values.push(namedValue(token, args)));
      return `$${numbers.get(token.text)}`;
    });
    return { sql: text, params: values.map(postgresValue) };
  },
};
