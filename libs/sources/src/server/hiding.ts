import type { Dialect, Table } from '@hintgate/protocol';
import { namesIn } from '@hintgate/sql/tokens';
import { findHidden, type Hidden } from '../database/hidden';
import { shownTables } from '../database/shown';
import type { Visibility } from '../database/visibility';
import type { Leak, Relation } from './engine';

/** Several schemas may be on the search path, so each table is matched under its own. */
export function withSchemas(base: Visibility, relations: Relation[]): Visibility {
  const names = new Map(relations.map((it) => [it.table.name, `${it.schema}.${it.bareName}`]));
  const full = (table: string): string => names.get(table) ?? table;
  return {
    hidesAnything: base.hidesAnything,
    hidesTable: (table) => base.hidesTable(full(table)),
    hidesColumn: (table, column) => base.hidesColumn(full(table), column),
    lists: (table) => base.lists(full(table)),
    masks: (table, column) => base.masks(full(table), column),
  };
}

/**
 * Adds what a view's text does not tell: a whole row that it takes, a hidden column that the role
 * is not even shown, and the rows that a table shares with its partitions and its parents.
 */
export function traceHidden(relations: Relation[], named: Visibility, dialect: Dialect): Hidden {
  const all = relations.map(({ table }) => table);
  if (!named.hidesAnything) return findHidden(all, named, dialect);
  const byId = new Map(relations.map((relation) => [relation.id, relation.table]));
  const traced = new Set<string>();
  const key = (table: string, column = ''): string => `${table}\0${column}`;
  const visibility: Visibility = {
    ...named,
    hidesTable: (table) => traced.has(key(table)) || named.hidesTable(table),
    hidesColumn: (table, column) =>
      traced.has(key(table, column)) || named.hidesColumn(table, column),
  };
  for (;;) {
    const hidden = findHidden(all, visibility, dialect);
    const before = traced.size;
    const hides = (table: Table, columns: Iterable<string>): boolean =>
      [...columns].some(
        (it) => hidden.columns.get(table.name)?.has(it) || named.hidesColumn(table.name, it),
      );
    const share = (from: Table, to: Table): void => {
      if (hidden.tables.has(from.name)) traced.add(key(to.name));
      for (const column of hidden.columns.get(from.name) ?? []) traced.add(key(to.name, column));
    };
    for (const { table, reads, parents } of relations) {
      for (const { id, columns } of reads) {
        const read = byId.get(id);
        if (!read) continue;
        const used = columns ?? read.columns.map(({ name }) => name);
        if (hidden.tables.has(read.name) || hides(read, used)) traced.add(key(table.name));
      }
      for (const { name, generated } of table.columns) {
        if (generated && hides(table, namesIn(generated, dialect)))
          traced.add(key(table.name, name));
      }
      for (const parent of parents.flatMap((id) => byId.get(id) ?? [])) {
        share(parent, table);
        share(table, parent);
      }
    }
    if (traced.size === before) return hidden;
  }
}

/** The relations that `has` is true of, and every view that reads one, at any remove. */
export function withReaders(relations: Relation[], has: (it: Relation) => boolean): Set<string> {
  const found = new Set(relations.filter(has).map(({ id }) => id));
  const views = relations.filter(({ reads }) => reads.length > 0);
  for (let before = 0; before < found.size;) {
    before = found.size;
    for (const { id, reads } of views) if (reads.some((read) => found.has(read.id))) found.add(id);
  }
  return found;
}

export function findLeaks(relations: Relation[], hidden: Hidden): Leak[] {
  const untraced = withReaders(relations, ({ opaque }) => opaque === 'as_owner');
  return relations.flatMap((relation) => {
    const { name } = relation.table;
    const whole = hidden.tables.has(name) || untraced.has(relation.id);
    const reachable = [...relation.reachable];
    const keep = whole ? [] : reachable.filter((column) => !hidden.columns.get(name)?.has(column));
    return keep.length < reachable.length
      ? { relation, keep, untraced: whole && !hidden.tables.has(name) }
      : [];
  });
}

/** What the role cannot read is left out just as what is hidden is. */
export function tablesToShow(
  relations: Relation[],
  hidden: Hidden,
  visibility: Visibility,
  dialect: Dialect,
): Table[] {
  const tables = new Set(hidden.tables);
  const columns = new Map([...hidden.columns].map(([table, names]) => [table, new Set(names)]));
  const leaveOut = (table: string, column: string): void => {
    columns.set(table, (columns.get(table) ?? new Set<string>()).add(column));
  };
  for (const { table, readable } of relations) {
    const keys = [...table.foreign_keys, ...table.indexes].flatMap((key) => key.columns);
    // MySQL's keys may name a column or a table that it does not otherwise show to the role.
    for (const name of [...table.primary_key, ...keys]) {
      if (visibility.hidesColumn(table.name, name)) leaveOut(table.name, name);
    }
    for (const { name } of table.columns) if (!readable.has(name)) leaveOut(table.name, name);
    for (const key of table.foreign_keys) {
      if (visibility.hidesTable(key.table)) tables.add(key.table);
      for (const name of key.references) {
        if (visibility.hidesColumn(key.table, name)) leaveOut(key.table, name);
      }
    }
  }
  return shownTables(
    relations.map(({ table }) => table),
    { tables, columns },
    visibility,
    dialect,
  );
}
