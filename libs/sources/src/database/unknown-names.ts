import type { Dialect } from '@hintgate/protocol';
import { invalidParams, type HintgateError } from '@hintgate/protocol/errors';
import { clip } from '@hintgate/text/clip';
import { nearest } from '@hintgate/text/nearest';
import { namesIn } from '@hintgate/sql/tokens';
import { bareName } from './visibility';

interface Named {
  name: string;
  sql_name?: string;
}

/** Suggestions come only from shown tables, so a hidden name fails just as a missing one does. */
interface Shown extends Named {
  columns: Named[];
}

const SEE_SCHEMA = ' The schema hint lists what there is.';

/** The suggestion runs as it stands, quotes and all. */
function suggestion(meant: Named | undefined, { syntax }: Dialect): string {
  if (!meant) return SEE_SCHEMA;
  const quote = new RegExp(syntax.name).test('"name"') ? '"' : '`';
  const { name, sql_name = name.includes('.') ? name : `${quote}${name}${quote}` } = meant;
  return ` Did you mean ${sql_name}?`;
}

function nearestOf(
  name: string,
  among: Named[],
  nameOf = (it: string): string => it,
): Named | undefined {
  const names = among.map((it) => nameOf(it.name));
  const found = nearest(nameOf(name), names);
  return found === undefined ? undefined : among[names.indexOf(found)];
}

export function unknownTable(name: string, tables: Named[], dialect: Dialect): HintgateError {
  const meant = nearestOf(name, tables) ?? nearestOf(name, tables, bareName);
  const message = `There is no table "${clip(name, 200)}".${suggestion(meant, dialect)}`;
  return invalidParams('unknown_table', message);
}

/** `name` may have a qualifier, as `u.nmae`. Only the tables that `sql` names are searched. */
export function unknownColumn(
  name: string,
  sql: string,
  tables: Shown[],
  dialect: Dialect,
): HintgateError {
  const used = namesIn(sql, dialect);
  const columns = tables
    .filter((table) => used.has(bareName(table.name).toLowerCase()))
    .flatMap((table) => table.columns);
  const bare = name.slice(name.lastIndexOf('.') + 1);
  const advice = columns.some((column) => column.name === bare)
    ? ` Check which table or alias "${bare}" belongs to.`
    : suggestion(nearestOf(bare, columns), dialect);
  return invalidParams('unknown_column', `There is no column "${clip(name, 200)}".${advice}`);
}
