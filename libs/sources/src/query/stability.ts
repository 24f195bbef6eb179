import type { Catalogue, Dialect } from '@hintgate/protocol';
import { sqlTokens, unquote, type SqlToken } from '@hintgate/sql/tokens';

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

const ENDS_TABLE_LIST =
  /^(?:select|where|group|having|window|order|limit|union|except|intersect)$/i;

const nameOf = (token: SqlToken | undefined): string =>
  token && ['word', 'name'].includes(token.kind) ? unquote(token).toLowerCase() : '';

/** What stands after FROM, JOIN or a comma between tables, with its schema if it has one. */
function tablesRead(tokens: SqlToken[]): string[] {
  /** For each open bracket, whether a list of tables is under way in it. */
  const listing = [false];
  return tokens.flatMap(({ text }, at) => {
    const opens = /^(?:from|join|straight_join|table)$/i.test(text);
    if (text === ')') listing.pop();
    else if (text === '(')
      listing.push(/^(?:from|join|,|\()$/i.test(tokens[at - 1]?.text ?? '') && listing.at(-1)!);
    else if (opens || ENDS_TABLE_LIST.test(text)) listing.splice(-1, 1, opens);
    const name = nameOf(tokens[at + 1]);
    if (!listing.at(-1) || !(opens || text === ',' || text === '(')) return [];
    if (name === '' || name === 'with' || name === 'select') return [];
    return tokens[at + 2]?.text === '.' ? `${name}.${nameOf(tokens[at + 3])}` : name;
  });
}

/**
 * Whether a statement gives the same rows for as long as the data version is the same: it reads
 * only plain tables that the catalogue lists, and calls nothing that could look at a clock.
 */
export function dependsOnDataAlone(sql: string, dialect: Dialect, { tables }: Catalogue): boolean {
  const tokens = [...sqlTokens(sql, dialect)].filter(({ kind }) => kind !== 'comment');
  const isPlain = new Map<string, boolean>();
  for (const [at, token] of tokens.entries()) {
    const text = unquote(token).toLowerCase();
    if (MOVES_BY_ITSELF.test(text)) return false;
    if (nameOf(token) === '') continue;
    if (tokens[at + 1]?.text === '(' && !PURE.has(text)) return false;
    // What a common table expression reads is judged where it is written.
    if (nameOf(tokens[at + 1]) === 'as' && tokens[at + 2]?.text === '(') isPlain.set(text, true);
  }
  for (const { name, kind } of tables)
    isPlain.set(name.toLowerCase(), kind === 'table' || kind === 'partitioned');
  return tablesRead(tokens).every(
    (name) => isPlain.get(name) ?? isPlain.get(name.replace(/^(?:public|main)\./, '')),
  );
}
