import type { Dialect } from '@hintgate/protocol';
import { invalidParams, type HintgateError } from '@hintgate/protocol/errors';
import { clip } from '@hintgate/text/clip';
import { didYouMean } from '@hintgate/text/nearest';
import { namesIn } from '@hintgate/sql/tokens';
import { bareName } from './visibility';

/** Suggestions come only from shown tables, so a hidden name fails just as a missing one does. */
interface Shown {
  name: string;
  columns: { name: string }[];
}

/** Suggestions come from this much of a statement, which is quick to read. */
const SEARCHED_CHARS = 16_000;
const SEE_SCHEMA = ' The schema hint lists what there is.';

export function unknownTable(name: string, tables: Pick<Shown, 'name'>[]): HintgateError {
  const names = tables.map((table) => table.name);
  const advice = didYouMean(name, names) || didYouMean(bareName(name), names) || SEE_SCHEMA;
  return invalidParams('unknown_table', `There is no table "${clip(name, 200)}".${advice}`);
}

/** `name` may have a qualifier, as `u.nmae`. Only the tables that `sql` names are searched. */
export function unknownColumn(
  name: string,
  sql: string,
  tables: Shown[],
  dialect: Dialect,
): HintgateError {
  const used = namesIn(clip(sql, SEARCHED_CHARS), dialect);
  const columns = tables
    .filter((table) => used.has(bareName(table.name).toLowerCase()))
    .flatMap((table) => table.columns.map((column) => column.name));
  const bare = name.slice(name.lastIndexOf('.') + 1);
  const advice = columns.includes(bare)
    ? ` Check which table or alias "${bare}" belongs to.`
    : didYouMean(bare, columns) || SEE_SCHEMA;
  return invalidParams('unknown_column', `There is no column "${clip(name, 200)}".${advice}`);
}
