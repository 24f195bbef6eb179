import type { Form, Item, Table } from '@hintgate/protocol';
import { lazyForm } from '../hint';
import { memoize } from '../memoize';
import { sqlName } from './sql-names';
import { columnFacts, isAskedAbout, type ColumnFacts, type TableFacts } from './table/column-facts';
import { isDate, isSoftDelete, namesCode } from './table/column-roles';
import { tableJson, type JsonDetail } from './table/table-json';
import { tableText, type TextDetail, worthPointingTo } from './table/table-text';

/** Past this many columns, a table has a last form that leaves some of them out. */
export const WIDE_TABLE = 40;

/** The keys, statuses, soft-delete marks and dates, and the columns that the question points to. */
function essentialColumns(table: Table, facts: TableFacts): ColumnFacts[] {
  const { index, stored } = facts;
  const keys = new Set([...table.primary_key, ...table.foreign_keys.flatMap((key) => key.columns)]);
  return columnFacts(table, { index, stored }).filter(
    ({ column, inferredKey, span, meanings, comment }) =>
      keys.has(column.name) ||
      Boolean(inferredKey ?? span ?? meanings ?? column.value_meanings ?? comment?.explainsCodes) ||
      namesCode(column.name) ||
      isSoftDelete(column) ||
      isDate(column) ||
      isAskedAbout(column, facts),
  );
}

const CODES_FORM = 3;

/** The table's item without its types and comments. */
export const withoutTypes = (item: Item): Item => ({
  ...item,
  forms: item.forms.slice(CODES_FORM),
});

/** The same, or undefined if it has no codes to show. */
export function withCodesOnly(item: Item): Item | undefined {
  const lean = withoutTypes(item);
  return lean.forms[0]!.text() === lean.forms[1]!.text() ? undefined : lean;
}

function formOf(
  table: Table,
  facts: TableFacts,
  [text, json]: [TextDetail, JsonDetail],
  only?: typeof essentialColumns,
): Form {
  const { index, stored } = facts;
  return lazyForm(
    () => tableText(table, facts, text, only?.(table, facts)),
    () =>
      tableJson(table, only?.(table, facts) ?? columnFacts(table, { index, stored }), facts, json),
  );
}

const withEveryColumn = memoize((table: Table, facts: TableFacts): Item => {
  const details: [TextDetail, JsonDetail][] = [
    [facts.brief ? 'usual' : 'full', 'full'],
    ['usual', 'usual'],
    ['terse', 'codes'],
    ['codes', 'codes'],
    ['names', 'lean'],
  ];
  const forms = details.map((detail) => formOf(table, facts, detail));
  return { source: facts.source, name: sqlName(table), forms, hasLastResort: false };
});

/** A table with its forms, richest first. Each names every column, but for the last of a wide table. */
export function tableItem(table: Table, facts: TableFacts): Item {
  // Questions that differ only in columns which read the same either way share their forms.
  const item = withEveryColumn(table, { ...facts, relevant: worthPointingTo(table, facts) });
  if (table.columns.length <= WIDE_TABLE) return item;
  const lastResort = formOf(table, facts, ['names', 'lean'], essentialColumns);
  return { ...item, forms: [...item.forms, lastResort], hasLastResort: true };
}
