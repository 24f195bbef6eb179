import type { Dialect, Index, Table } from '@hintgate/protocol';
import { namesIn } from '@hintgate/sql/tokens';
import { usesAny, type Hidden } from './hidden';
import { bareName, type Visibility } from './visibility';
import { withVolatility } from './volatility';

const NONE: ReadonlySet<string> = new Set();

/** Finds any of `names` as a whole word, in SQL or in a comment. */
function mentionOf(names: string[]): (text: string | undefined) => boolean {
  if (names.length === 0) return () => false;
  const choices = [...new Set(names)].map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'));
  const pattern = new RegExp(`(?<!\\w)(?:${choices.join('|')})(?!\\w)`, 'i');
  return (text) => text !== undefined && pattern.test(text);
}

export function indexReads(index: Index, columns: ReadonlySet<string>, dialect: Dialect): boolean {
  return [...index.columns, index.where ?? ''].some(
    (term) => columns.has(term) || usesAny(namesIn(term, dialect), columns),
  );
}

/** The catalogue's tables: those listed, with no trace of anything hidden. */
export function shownTables(
  tables: Table[],
  hidden: Hidden,
  visibility: Visibility,
  dialect: Dialect,
): Table[] {
  const listed = withVolatility(tables, dialect).filter(
    ({ name }) => !hidden.tables.has(name) && visibility.lists(name),
  );
  if (hidden.tables.size === 0 && hidden.columns.size === 0) return listed;
  const mentionsTable = mentionOf([...hidden.tables].map(bareName));
  const mentionsColumn = mentionOf([...hidden.columns.values()].flatMap((names) => [...names]));
  const hiddenIn = (table: string): ReadonlySet<string> => hidden.columns.get(table) ?? NONE;

  return listed.map((table) => {
    const own = hiddenIn(table.name);
    const columns = table.columns.filter(({ name }) => !own.has(name));
    const mentionsOwn = mentionOf([...own]);
    const sharesName = columns.some(({ name }) => mentionsColumn(name));
    // A table may speak of its own `email` though another table's is hidden.
    const revealsHidden = (text: string | undefined): boolean =>
      mentionsTable(text) || (sharesName ? mentionsOwn(text) : mentionsColumn(text));
    const foreignKeys = table.foreign_keys.filter(
      (key) =>
        !hidden.tables.has(key.table) &&
        !key.columns.some((column) => own.has(column)) &&
        !key.references.some((column) => hiddenIn(key.table).has(column)),
    );
    const isWhole = own.size === 0 && foreignKeys.length === table.foreign_keys.length;
    const shown: Table = {
      ...table,
      columns: columns.map((column) => without(column, revealsHidden(column.comment) && 'comment')),
      // The visible part of a key is not unique, so the whole key is left out.
      primary_key: table.primary_key.some((column) => own.has(column)) ? [] : table.primary_key,
      foreign_keys: foreignKeys,
      indexes: table.indexes.filter((index) => own.size === 0 || !indexReads(index, own, dialect)),
    };
    return without(
      shown,
      revealsHidden(table.comment) && 'comment',
      (!isWhole || revealsHidden(table.ddl)) && 'ddl',
    );
  });
}

function without<T extends object>(value: T, ...keys: (keyof T | false)[]): T {
  const copy = { ...value };
  for (const key of keys) if (key !== false) delete copy[key];
  return copy;
}
