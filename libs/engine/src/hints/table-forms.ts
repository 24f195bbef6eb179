import type { Item, Table } from '@hintgate/protocol';
import { LazyForm, measureOf } from '../pack/measures';
import { memoize } from '../memoize';
import { sqlName } from './sql-names';
import { isAskedAbout, matchesIn, type ColumnFacts, type TableFacts } from './table/column-facts';
import { isDate, isSoftDelete, namesCode } from './table/column-roles';
import { AskedForm, type PlainFacts, PlainForm, type Pointed } from './table/line-forms';
import type { JsonDetail } from './table/table-json';
import { mayReadOtherwise, type TextDetail } from './table/table-text';

/** Past this many columns, a table has a last form that leaves some of them out. */
export const WIDE_TABLE = 40;

/** The keys, statuses, soft-delete marks and dates. */
const essentialIn = memoize((columns: ColumnFacts[], { table }: { table: Table }): boolean[] => {
  const keys = new Set([...table.primary_key, ...table.foreign_keys.flatMap((key) => key.columns)]);
  return columns.map(
    ({ column, inferredKey, span, meanings, comment }) =>
      keys.has(column.name) ||
      Boolean(inferredKey ?? span ?? meanings ?? column.value_meanings ?? comment?.explainsCodes) ||
      namesCode(column.name) ||
      isSoftDelete(column) ||
      isDate(column),
  );
});

const CODES_FORM = 3;

/** The table's item without its types and comments. */
export const withoutTypes = ({ source, name, forms, hasLastResort }: Item): Item => ({
  source,
  name,
  forms: forms.slice(CODES_FORM),
  hasLastResort,
});

/** The same, or undefined if it has no codes to show. */
export function withCodesOnly(item: Item): Item | undefined {
  const lean = withoutTypes(item);
  const [codes, names] = lean.forms;
  return measureOf(codes!, 'text').text === measureOf(names!, 'text').text ? undefined : lean;
}

const plainTable = memoize((table: Table, facts: PlainFacts) => {
  const details: [TextDetail, JsonDetail][] = [
    [facts.brief ? 'usual' : 'full', 'full'],
    ['usual', 'usual'],
    ['terse', 'codes'],
    ['codes', 'codes'],
    ['names', 'lean'],
  ];
  const forms = details.map((detail) => new PlainForm(table, facts, detail));
  const changeable = new Map<string, Pointed>();
  for (const [at, known] of forms[0]!.columns.entries())
    if (mayReadOtherwise(known, table)) changeable.set(known.column.name, { at, matches: [] });
  return { name: sqlName(table), forms, changeable };
});

/** The columns of which a line may say more for this question. */
function pointedIn(table: Table, changeable: Map<string, Pointed>, facts: TableFacts): Pointed[] {
  const pointed: Pointed[] = [];
  if (facts.matches.length > 0)
    table.columns.forEach((column, at) => {
      if (facts.matches.some((match) => match.column === column.name))
        pointed.push({ at, matches: matchesIn(column, facts) });
    });
  for (const name of facts.relevant) {
    const column = changeable.get(name);
    if (column && !pointed.some(({ at }) => at === column.at)) pointed.push(column);
  }
  return pointed;
}

/** Only the essential columns, and those that the question points to. */
function lastResortOf(
  table: Table,
  plain: PlainForm,
  pointed: Pointed[],
  facts: TableFacts,
): LazyForm {
  const shown = (): ColumnFacts[] => {
    const isEssential = essentialIn(plain.columns, { table });
    return plain.columns.filter(({ column }, at) => isEssential[at] || isAskedAbout(column, facts));
  };
  return new LazyForm(
    () => plain.line.text(plain.changesBy(pointed), shown()),
    () => plain.jsonWith(facts.matches, shown()),
  );
}

/** A table with its forms, richest first. Each names every column, but for the last of a wide table. */
export function tableItem(table: Table, facts: TableFacts): Item {
  const { source, index, stored, rows, brief, matches } = facts;
  const plain = plainTable(table, { source, index, stored, rows, brief });
  const pointed = pointedIn(table, plain.changeable, facts);
  const forms: Item['forms'] = plain.forms.map((form) =>
    pointed.length > 0 ? new AskedForm(form, pointed, matches) : form,
  );
  const hasLastResort = table.columns.length > WIDE_TABLE;
  if (hasLastResort) forms.push(lastResortOf(table, plain.forms.at(-1)!, pointed, facts));
  return { source, name: plain.name, forms, hasLastResort };
}
