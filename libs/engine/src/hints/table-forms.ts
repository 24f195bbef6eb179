import type { Form, Item, Table } from '@hintgate/protocol';
import { lazyForm } from '../hint';
import { memoize } from '../memoize';
import { sqlName } from './sql-names';
import { columnFacts, isAskedAbout, type ColumnFacts, type TableFacts } from './table/column-facts';
import { isDate, isSoftDelete, namesCode } from './table/column-roles';
import { tableJson, type JsonDetail } from './table/table-json';
import { tableText, type TextDetail } from './table/table-text';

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

/** A table with its forms, richest first. Each names every column, but for the last of a wide table. */
export const tableItem = memoize((table: Table, facts: TableFacts): Item => {
  const { source, brief, index, stored } = facts;
  const all = (): ColumnFacts[] => columnFacts(table, { index, stored });
  const form = (text: TextDetail, json: JsonDetail, columns = all): Form =>
    lazyForm(
      () => tableText(table, columns(), facts, text),
      () => tableJson(table, columns(), facts, json),
    );
  const forms = [
    form(brief ? 'usual' : 'full', 'full'),
    form('usual', 'usual'),
    form('terse', 'codes'),
    form('codes', 'codes'),
    form('names', 'lean'),
  ];
  const hasLastResort = table.columns.length > WIDE_TABLE;
  if (hasLastResort) forms.push(form('names', 'lean', () => essentialColumns(table, facts)));
  return { source, name: sqlName(table), forms, hasLastResort };
});
