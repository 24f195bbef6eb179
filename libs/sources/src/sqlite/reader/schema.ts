import type { Table } from '@hintgate/protocol';
import { SchemaOrigins } from '@hintgate/masking/origins/schema-origins';
import { namesIn } from '@hintgate/sql/tokens';
import { SQLITE } from '@hintgate/sql/dialects';
import type Sqlite from 'better-sqlite3';
import { findHidden, type Hidden } from '../../database/hidden';
import { shownTables } from '../../database/shown';
import { findUnmatched, type Unmatched } from '../../database/unmatched';
import { spellingsOf, type Visibility } from '../../database/visibility';
import { fold, isSystemName, quote } from './names';
import { readTables, type SchemaEntry } from './tables';

export interface Schema {
  entries: SchemaEntry[];
  /** Every table and view, hidden or not, by folded name. */
  all: Map<string, Table>;
  hidden: Hidden;
  /** The catalogue, by name. */
  shown: Map<string, Table>;
  unmatched: Unmatched[];
  origins: SchemaOrigins;
}

/** For each table in which a virtual table keeps its data, that virtual table. */
function shadowOwners(db: Sqlite.Database, tables: Table[]): Map<Table, Table> {
  const owners = new Map<Table, Table>();
  const virtual = tables.filter(({ kind }) => kind === 'virtual');
  if (virtual.length === 0) return owners;
  const list = db.pragma('main.table_list') as { name: string; type: string }[];
  const shadows = new Set(list.filter(({ type }) => type === 'shadow').map(({ name }) => name));
  for (const table of tables.filter(({ name }) => shadows.has(name))) {
    const name = fold(table.name.slice(0, table.name.lastIndexOf('_')));
    const owner = virtual.find((candidate) => fold(candidate.name) === name);
    if (owner) owners.set(table, owner);
  }
  return owners;
}

/** The tables as `findHidden` needs them: each `ddl` names everything that the table draws on. */
function withOrigins(tables: Table[], owners: Map<Table, Table>, entries: SchemaEntry[]): Table[] {
  const triggers = entries
    .filter(({ type }) => type === 'trigger')
    .map(({ sql }) => ({ sql, names: namesIn(sql ?? '', SQLITE) }));
  const unreadable = tables.filter(({ kind, columns }) => kind === 'virtual' && !columns.length);
  const system = new Set<string>();
  const described = tables.map((table): Table => {
    // Without a virtual table's module, SQLite cannot tell which tables are its shadows.
    const owner =
      owners.get(table) ?? unreadable.find(({ name }) => table.name.startsWith(`${name}_`));
    if (owner) return { ...table, kind: 'virtual', ddl: quote(owner.name) };
    if (table.kind === 'table') return table;
    for (const name of namesIn(table.ddl ?? '', SQLITE)) if (isSystemName(name)) system.add(name);
    if (table.kind === 'view') return table;
    // A full-text index is often filled by triggers.
    const fillers = triggers.filter(({ names }) => names.has(table.name.toLowerCase()));
    return { ...table, ddl: [table.ddl, ...fillers.map(({ sql }) => sql)].join('\n;') };
  });
  const empty = { columns: [], primary_key: [], foreign_keys: [], indexes: [] };
  return [...described, ...[...system].map((name): Table => ({ name, kind: 'table', ...empty }))];
}

export function readSchema(db: Sqlite.Database, visibility: Visibility, hide: string[]): Schema {
  const entries = db
    .prepare('SELECT * FROM main.sqlite_schema ORDER BY name')
    .all() as SchemaEntry[];
  const tables = readTables(db, entries);
  const owners = shadowOwners(db, tables);
  const hidden = findHidden(
    visibility.hidesAnything ? withOrigins(tables, owners, entries) : [],
    { ...visibility, hidesTable: (name) => isSystemName(name) || visibility.hidesTable(name) },
    SQLITE,
  );
  const own = tables.filter((table) => !owners.has(table));
  const named = tables.map(({ name, columns }) => ({
    spellings: spellingsOf(name, 'main'),
    columns: columns.map((column) => column.name),
  }));
  return {
    entries,
    unmatched: findUnmatched(hide, named),
    all: new Map(tables.map((table) => [fold(table.name), table])),
    hidden,
    origins: new SchemaOrigins({ tables, dialect: SQLITE, masks: visibility.masks }),
    shown: new Map(
      shownTables(own, hidden, visibility, SQLITE).map((table) => [table.name, table]),
    ),
  };
}
