// Tables that exist for the sake of another: its lines, its translations, and views that rename it.
import { groupBy } from '@hintgate/text/group-by';
import { fold, stemOf } from '../../terms';
import { marksPart } from '../../words/lexicon';
import type { Node } from './node';

/** A view may add a column or two, such as a uniform `id`, and still be only another name. */
const ALIAS_EXTRA_COLUMNS = 1;

/**
 * The table whose lines, details or translations this one holds. It has a key to that table and is
 * named after it, as `order_items`, `orderdet`, `SalesOrderDetail` and `product_lang` are.
 */
export function headerOf(node: Node): Node | undefined {
  const name = node.own.join('');
  return node.keys
    .map(({ parent }) => parent)
    .find((parent) => {
      const own = parent.own.filter((word) => word !== 'header' && word !== 'master');
      const start = [own.join(''), own.map(stemOf).join('')].find((one) => name.startsWith(one));
      return parent !== node && start !== undefined && marksPart(name.slice(start.length));
    });
}

/** The views that have all the columns of a table and next to nothing else. */
export function aliasViewsIn(nodes: Node[]): Set<Node> {
  const columnsOf = ({ table }: Node): string[] => table.columns.map(({ name }) => fold(name));
  const stored = nodes.filter(({ table }) => table.kind !== 'view').map(columnsOf);
  const byFirstColumn = groupBy(stored, ([first = '']) => first);
  const isAlias = (view: Node): boolean => {
    const own = new Set(columnsOf(view));
    return [...own].some((first) =>
      byFirstColumn
        .get(first)
        ?.some(
          (columns) =>
            own.size - columns.length <= ALIAS_EXTRA_COLUMNS &&
            columns.every((column) => own.has(column)),
        ),
    );
  };
  return new Set(nodes.filter((node) => node.table.kind === 'view' && isAlias(node)));
}

const LANGUAGE_COLUMN = /lang|locale|culture/i;
const NAME_COLUMN = /^(?:(?:full|display|last)_?)?(?:name|title)$/i;

/** Whether it is a side table that holds, in each language, the names that its header lacks. */
export function holdsNamesOfHeader({ table, header }: Node): boolean {
  const has = ({ columns }: Node['table'], pattern: RegExp): boolean =>
    columns.some(({ name }) => pattern.test(name));
  if (!header || has(header.table, NAME_COLUMN)) return false;
  return has(table, LANGUAGE_COLUMN) && has(table, NAME_COLUMN);
}
