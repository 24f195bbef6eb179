import type { Catalogue, Dialect, Table } from '@hintgate/protocol';
import { namesIn, sqlTokens } from '@hintgate/sql/tokens';
import { groupBy } from '@hintgate/text/group-by';
import { bareName, type Visibility } from './visibility';

/** What `hide` names, and all that is computed from it. Names are as in the catalogue. */
export interface Hidden {
  tables: Set<string>;
  /** For each table that is shown in part, its hidden columns. */
  columns: Map<string, Set<string>>;
}

/** The hidden names as `Catalogue.hidden` lists them: `[table]` or `[table, column]`, in lower case. */
export function hiddenNames({ tables, columns }: Hidden, dialect: Dialect): string[][] {
  const spell = (table: string): string => (dialect.hasSchemas ? bareName(table) : table);
  return [
    ...[...tables].map((table) => [spell(table)]),
    ...[...columns].flatMap(([table, names]) => [...names].map((name) => [spell(table), name])),
  ].map((names) => names.map((name) => name.toLowerCase()));
}

/** The part of a catalogue for the columns of tables that are hidden whole. */
export function columnsOfHidden(
  all: Table[],
  { tables }: Hidden,
): Pick<Catalogue, 'columnsOfHidden'> {
  const columns = all.filter(({ name }) => tables.has(name)).flatMap((table) => table.columns);
  const names = new Set(columns.map(({ name }) => name.toLowerCase()));
  return names.size > 0 ? { columnsOfHidden: [...names] } : {};
}

export function usesAny(names: Set<string>, columns: Iterable<string>): boolean {
  return [...columns].some((column) => names.has(column.toLowerCase()));
}

/**
 * How a view takes columns without naming them. After a `plain` star they keep their names and
 * decide nothing; in any other case they may be renamed, or choose the view's rows.
 */
function unnamedColumns(ddl: string, dialect: Dialect): 'none' | 'plain' | 'entangled' {
  const outline = [...sqlTokens(ddl, dialect)]
    .filter(({ kind }) => kind !== 'comment')
    .map(({ kind, text }) => (kind === 'string' || kind === 'name' ? 'x' : text.toLowerCase()))
    .join(' ');
  if (/ natural /.test(outline)) return 'entangled';
  if (!/(?:select|distinct|all|[,.]) \*/.test(outline)) return 'none';
  const isPlain =
    outline.split(/\bselect /).length === 2 &&
    !/ (?:distinct|union|intersect|except|with) |\) as select | by (?:.* , )?[(+ ]*\d/.test(
      outline,
    );
  return isPlain ? 'plain' : 'entangled';
}

/**
 * Follows `hide` through generated columns, views and virtual tables, by their `ddl`.
 * One that names anything hidden is hidden whole. A foreign key holds the very values of the column
 * that it points to, so it is hidden with that column.
 */
export function findHidden(tables: Table[], visibility: Visibility, dialect: Dialect): Hidden {
  const hidden: Hidden = { tables: new Set(), columns: new Map() };
  if (!visibility.hidesAnything) return hidden;
  const changed: Table[] = [];

  function hide(table: Table, columns: string[] | 'whole'): void {
    if (hidden.tables.has(table.name)) return;
    const before = hidden.columns.get(table.name) ?? new Set();
    const all = new Set([...before, ...(columns === 'whole' ? [] : columns)]);
    if (columns !== 'whole' && all.size === before.size) return;
    // A virtual table's own search reads all of its columns.
    if (columns === 'whole' || all.size === table.columns.length || table.kind === 'virtual') {
      hidden.tables.add(table.name);
      hidden.columns.delete(table.name);
    } else {
      hidden.columns.set(table.name, all);
      const derived = table.columns.filter(
        ({ generated }) => generated && usesAny(namesIn(generated, dialect), all),
      );
      hide(table, derived.map(nameOf));
    }
    changed.push(table);
  }

  const dependents = new Map<string, { dependent: Table; names: Set<string> }[]>();
  for (const table of tables) {
    const columns = table.columns.map(nameOf);
    const named = columns.filter((column) => visibility.hidesColumn(table.name, column));
    hide(table, visibility.hidesTable(table.name) ? 'whole' : named);
    if (!['view', 'materialized_view', 'virtual'].includes(table.kind)) continue;
    const names = namesIn(table.ddl ?? '', dialect);
    for (const name of names) {
      if (!dependents.has(name)) dependents.set(name, []);
      dependents.get(name)?.push({ dependent: table, names });
    }
  }

  const keys = tables.flatMap((child) => child.foreign_keys.map((key) => ({ child, key })));
  const keysTo = groupBy(keys, ({ key }) => key.table);
  for (let table; (table = changed.pop());) {
    const columns = hidden.columns.get(table.name);
    for (const { child, key } of keysTo.get(table.name) ?? [])
      hide(
        child,
        key.columns.filter((_column, at) => columns?.has(key.references[at]!)),
      );
    const name = dialect.hasSchemas ? bareName(table.name) : table.name;
    for (const { dependent, names } of dependents.get(name.toLowerCase()) ?? []) {
      if (dependent === table) continue;
      const unnamed = unnamedColumns(dependent.ddl ?? '', dialect);
      if (!columns || usesAny(names, columns) || unnamed === 'entangled') hide(dependent, 'whole');
      else {
        // SQLite calls the second column of one name `name:1`.
        const passed = (column: string): boolean =>
          usesAny(new Set([column.replace(/:\d+$/, '').toLowerCase()]), columns);
        hide(dependent, dependent.columns.map(nameOf).filter(passed));
      }
    }
  }
  return hidden;
}

const nameOf = ({ name }: { name: string }): string => name;
