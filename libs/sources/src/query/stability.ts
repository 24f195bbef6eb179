import type { Catalogue, Dialect } from '@hintgate/protocol';
import { sqlTokens, unquote } from '@hintgate/text/sql-tokens';

/** Keywords that a bracket may follow, and functions of their arguments alone. */
const PURE = new Set(
  `select from join on using where and or not in exists as over filter by when then else case union
  all having between like values any is distinct count sum avg min max total group_concat string_agg
  array_agg lower upper trim ltrim rtrim length substr substring replace concat instr coalesce ifnull
  nullif round abs cast row_number rank dense_rank json_extract json_object json_array`.split(
    /\s+/,
  ),
);

const MOVES_BY_ITSELF =
  /^(?:current_|localtime|utc_|pg_|(?:information|performance)_schema$|(?:now|today|yesterday|tomorrow)$)/;

/**
 * Whether a statement gives the same rows for as long as the data version is the same: it reads
 * plain tables only, and calls nothing that could look at a clock.
 */
export function dependsOnDataAlone(sql: string, dialect: Dialect, { tables }: Catalogue): boolean {
  const derived = new Set(
    tables
      .filter(({ kind }) => kind !== 'table' && kind !== 'partitioned')
      .map(({ name }) => name.slice(name.indexOf('.') + 1).toLowerCase()),
  );
  const tokens = [...sqlTokens(sql, dialect)].filter(({ kind }) => kind !== 'comment');
  return tokens.every((token, at) => {
    const text = unquote(token).toLowerCase();
    if (MOVES_BY_ITSELF.test(text)) return false;
    if (token.kind !== 'word' && token.kind !== 'name') return true;
    return !derived.has(text) && (tokens[at + 1]?.text !== '(' || PURE.has(text));
  });
}
