import { createHash } from 'node:crypto';
import { SchemaOrigins } from '@hintgate/masking/origins/schema-origins';
import type { Table } from '@hintgate/protocol';
import { codeTokens } from '@hintgate/sql/tokens';
import { columnsOfHidden, findHidden, hiddenNames, type Hidden } from '../../database/hidden';
import { shownTables } from '../../database/shown';
import { unlistedTables } from '../../database/unlisted';
import { findUnmatched, type Unmatched } from '../../database/unmatched';
import { spellingsOf, type Visibility } from '../../database/visibility';
import type { Reads } from '../../embedded/engine';
import { DUCKDB, quote } from '../dialect';
import { mentionsIn, storedTablesIn } from './guard';
import type { Relation } from './relation';
import type { Session } from './session';
import type { StoredFile } from './stored-file';
import { isTraceable } from './untraceable';

export interface Schema {
  catalogue: Reads['catalogue']['output'];
  /** What is not hidden whole, by its name in the catalogue. */
  relations: Map<string, Relation>;
  hidden: Hidden;
  unmatched: Unmatched[];
  origins: SchemaOrigins;
}

async function addSqlNames(session: Session, relations: Relation[]): Promise<void> {
  const keywords = await session.all<{ keyword_name: string }>(
    `SELECT keyword_name FROM duckdb_keywords() WHERE keyword_category IN ('reserved', 'type_function')`,
  );
  const reserved = new Set(keywords.map((row) => row.keyword_name));
  const spell = (name: string): string =>
    /^[\p{L}_][\p{L}\d_]*$/u.test(name) && !reserved.has(name.toLowerCase()) ? name : quote(name);
  for (const { table, path } of relations) {
    const spelled = (path[0] === 'main' ? [path[1]] : path).map(spell).join('.');
    if (spelled !== table.name) table.sql_name = spelled;
    for (const column of table.columns)
      if (spell(column.name) !== column.name) column.sql_name = spell(column.name);
  }
}

/** The bare names of the tables that a view reads, or undefined if it may read anything else. */
async function tablesOfView(
  session: Session,
  { ddl = '' }: Table,
  macros: string[],
): Promise<string[] | undefined> {
  const as = codeTokens(ddl, DUCKDB).find(({ text }) => text.toLowerCase() === 'as');
  const mentions = await mentionsIn(session, ddl.slice((as?.start ?? 0) + 2)).catch(
    () => undefined,
  );
  if (!mentions || mentions.others.some((path) => macros.includes(path.at(-1)!))) return undefined;
  return storedTablesIn(mentions).map((path) => path.at(-1)!);
}

/**
 * DuckDB's SQL can take a column without naming it, by a pattern, a position or a macro. So a view
 * is hidden whole unless it reads only tables of which nothing is hidden.
 */
async function hiddenIn(
  session: Session,
  relations: Relation[],
  visibility: Visibility,
  macros: string[],
): Promise<Hidden> {
  const tables = relations.map(({ table }) => table);
  const views = visibility.hidesAnything ? tables.filter(({ kind }) => kind === 'view') : [];
  const reads = new Map<string, string[] | undefined>();
  for (const view of views) reads.set(view.name, await tablesOfView(session, view, macros));
  const unsafe = new Set<string>();
  const hidesTable = (name: string): boolean => unsafe.has(name) || visibility.hidesTable(name);
  for (;;) {
    const hidden = findHidden(tables, { ...visibility, hidesTable }, DUCKDB);
    const isWhole = ({ table }: Relation): boolean =>
      !hidden.tables.has(table.name) && !hidden.columns.has(table.name);
    const isSafe = (name: string): boolean => {
      const meant = relations.filter(({ path }) => path[1].toLowerCase() === name);
      return meant.length > 0 && meant.every(isWhole);
    };
    const more = views.filter(({ name }) => !unsafe.has(name) && !reads.get(name)?.every(isSafe));
    if (more.length === 0) return hidden;
    for (const { name } of more) unsafe.add(name);
  }
}

export async function schemaOf(
  session: Session,
  relations: Relation[],
  { visibility, hide, stored }: { visibility: Visibility; hide: string[]; stored?: StoredFile },
): Promise<Schema> {
  await addSqlNames(session, relations);
  const tables = relations.map(({ table }) => table);
  const views = tables.filter(({ kind }) => kind === 'view');
  const macros = (views.length > 0 && (await stored?.macros())) || [];
  const hidden = await hiddenIn(
    session,
    relations,
    visibility,
    macros.map(({ name }) => name),
  );
  // What has no definition is masked as if it could hold any column of the database.
  for (const view of views) if (!isTraceable(view.ddl ?? '')) delete view.ddl;
  const routines = macros.map(({ name, body }) => ({
    name,
    body: isTraceable(body ?? '') ? body : null,
  }));
  const shown = shownTables(tables, hidden, visibility, DUCKDB);
  const unmatched = findUnmatched(
    hide,
    tables.map(({ name, columns }) => ({
      spellings: spellingsOf(name, 'main'),
      columns: columns.map((column) => column.name),
    })),
  );
  const readable = relations.filter(({ table }) => !hidden.tables.has(table.name));
  return {
    catalogue: {
      version: createHash('sha256')
        .update(JSON.stringify([tables, routines]))
        .digest('base64url'),
      tables: shown,
      routines,
      hidden: hiddenNames(hidden, DUCKDB),
      ...columnsOfHidden(tables, hidden),
      ...unlistedTables(tables, new Map(shown.map((table) => [table.name, table])), hidden),
      unmatched: unmatched.map(({ pattern }) => pattern),
    },
    relations: new Map(readable.map((relation) => [relation.table.name, relation])),
    hidden,
    unmatched,
    origins: new SchemaOrigins({ tables, routines, dialect: DUCKDB, masks: visibility.masks }),
  };
}
