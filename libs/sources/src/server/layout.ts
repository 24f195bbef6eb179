import type { Catalogue, Dialect, Table } from '@hintgate/protocol';
import { SchemaOrigins } from '@hintgate/masking/origins/schema-origins';
import { digest } from '@hintgate/text/digest';
import { columnsOfHidden, hiddenNames } from '../database/hidden';
import { unlistedTables } from '../database/unlisted';
import type { Visibility } from '../database/visibility';
import { storedName, type Access, type Relation, type Survey } from './engine';
import { findLeaks, tablesToShow, traceHidden, withReaders, withSchemas } from './hiding';

export interface ShownTable {
  table: Table;
  relation: Relation;
  /** It might yield hidden data, so its rows are never volunteered. */
  withheld: boolean;
}

/** All that follows from one survey and the source's settings. */
export interface Layout {
  catalogue: Catalogue;
  shown: Map<string, ShownTable>;
  visibility: Visibility;
  origins: SchemaOrigins;
  access: Access;
  /** No shown row can change without a commit on this server. */
  followsCommits: boolean;
}

/** The ids of those that are volatile themselves, or take rows from one that is or is unknown. */
function volatileRelations(relations: Relation[]): Set<string> {
  const known = new Set(relations.map(({ id }) => id));
  const parents = new Set(relations.flatMap((it) => (it.volatile ? it.parents : [])));
  return withReaders(
    relations,
    (it) => it.volatile || parents.has(it.id) || it.reads.some(({ id }) => !known.has(id)),
  );
}

export function layoutOf(
  { relations, definers, routines }: Survey,
  wanted: string[] | undefined,
  named: Visibility,
  dialect: Dialect,
): Layout {
  const stored = new Set(relations.map(({ schema }) => schema));
  const schemas = wanted?.map((name) => storedName(name, stored));
  const visibility = withSchemas(named, relations);
  const { hidesAnything } = visibility;
  const hidden = traceHidden(relations, visibility, dialect);
  const offered = relations.filter(
    (it) => it.listed && it.readable.size > 0 && (schemas?.includes(it.schema) ?? !it.ofPlatform),
  );
  const volatile = volatileRelations(relations);
  const judged = offered.map((relation) => ({
    ...relation,
    table: { ...relation.table, volatile: volatile.has(relation.id) },
  }));
  const tables = tablesToShow(judged, hidden, visibility, dialect);

  const byName = new Map(offered.map((relation) => [relation.table.name, relation]));
  const opaque = withReaders(relations, (it) => hidesAnything && it.opaque !== undefined);
  const shown = new Map(
    tables.map((table) => {
      const relation = byName.get(table.name)!;
      return [table.name, { table, relation, withheld: opaque.has(relation.id) }];
    }),
  );

  const withheld = [...shown.values()].filter((it) => it.withheld).map((it) => it.table.name);
  const names = hiddenNames(hidden, dialect);
  const schemaOfTable = new Map(relations.map(({ table, schema }) => [table, schema]));
  const unlisted = unlistedTables([...schemaOfTable.keys()], shown, hidden);
  const hiddenColumns = columnsOfHidden([...schemaOfTable.keys()], hidden);
  const version = digest([tables, withheld, names, hiddenColumns, unlisted, routines]);
  return {
    catalogue: { version, tables, hidden: names, routines, ...hiddenColumns, ...unlisted },
    shown,
    visibility,
    origins: new SchemaOrigins({
      tables: [...schemaOfTable.keys()],
      schemaOf: (table) => schemaOfTable.get(table)!,
      routines,
      dialect,
      masks: visibility.masks,
    }),
    access: {
      schemas: schemas ?? [...new Set(offered.map(({ schema }) => schema))],
      relations,
      hidesAnything,
      leaks: hidesAnything ? findLeaks(relations, hidden) : [],
      definers: hidesAnything ? definers : [],
    },
    followsCommits: tables.every((table) => !table.volatile),
  };
}
