import type { Dialect, Table } from '@hintgate/protocol';
import { wordSet } from '@hintgate/sql/keywords';
import { readStatement } from '@hintgate/sql/read-statement';
import { namesIn, unquote } from '@hintgate/sql/tokens';
import { bareName } from './visibility';

/** Functions of their arguments alone, and the keywords that are written like a call. */
const PURE =
  wordSet(`filter count sum avg min max total group_concat string_agg array_agg lower upper
  trim ltrim rtrim length substr substring replace concat concat_ws instr printf hex coalesce ifnull
  nullif iif round floor ceil abs cast row_number rank dense_rank lag lead json_extract json_object
  json_array json_each json_group_array json_group_object`);

/** These are pure too, but only of a time that the SQL itself gives: a bound value may be `now`. */
const TIME_FUNCTIONS = wordSet('date time datetime julianday unixepoch strftime');

/** Keywords, system tables and, as in `'now'`, strings whose value changes with no write. */
const CHANGING_WORD =
  /^(?:current_|localtime|utc_|pg_|pragma_|(?:information|performance)_schema$|(?:now|today|yesterday|tomorrow|subsec|subsecond)$)/;

/** A function of time that is given no time uses the present one. */
const GIVEN_NO_TIME = / (?:date|time|datetime|julianday|unixepoch) \( \)| strftime \((?! \S+ ,)/;

/** Whether SQL may give other rows from the same tables. Any function not known to be pure may. */
export function changesByItself(sql: string, dialect: Dialect): boolean {
  const { tokens, calls } = readStatement(sql, dialect);
  const outline = tokens.map(({ kind, text }) => (kind === 'string' ? "''" : text.toLowerCase()));
  const hasParams = tokens.some(({ kind }) => kind === 'param');
  const isPure = (name: string): boolean =>
    PURE.has(name) || (TIME_FUNCTIONS.has(name) && !hasParams);
  return (
    calls.some((path) => !isPure(path.join('.').toLowerCase())) ||
    tokens.some((token) => CHANGING_WORD.test(unquote(token).toLowerCase())) ||
    GIVEN_NO_TIME.test(outline.join(' '))
  );
}

/**
 * Sets `volatile` on each view that changes by itself, and on the views that are built on one.
 * An engine whose catalogue can tell has set the flag already, and is believed.
 */
export function withVolatility(tables: Table[], dialect: Dialect): Table[] {
  const views = tables.filter(({ kind, volatile }) => kind === 'view' && volatile === undefined);
  const namesInView = new Map(views.map((view) => [view, namesIn(view.ddl ?? '', dialect)]));
  const volatile = new Set(views.filter(({ ddl }) => !ddl || changesByItself(ddl, dialect)));
  // A set's iteration also visits what is added on the way.
  for (const { name } of volatile) {
    const spelled = (dialect.hasSchemas ? bareName(name) : name).toLowerCase();
    for (const [view, names] of namesInView) if (names.has(spelled)) volatile.add(view);
  }
  return tables.map((table) => (volatile.has(table) ? { ...table, volatile: true } : table));
}
