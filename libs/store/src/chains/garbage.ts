import { randomUUID } from 'node:crypto';
import type { Place } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import { sql } from 'kysely';
import { PAGE_BYTES, pagesOf } from '../pages';
import { loadFamily, type Chain, type Relative } from './chain-row';
import { gapsIn, holds, ownersOf, type Path } from './paths';
import type { ChainTables, Db } from './tables';
import { inRuns, isOneOf, mayRead, versionsOf, type Filter, type Version } from './versions';

type Garbage = ChainTables['chain_garbage'];

const ROWS_AT_ONCE = 500;
/** About what removing a row writes besides its text, in the table and its indexes. */
const ROW_BYTES = 500;

/** The versions of one object that no chain of its family reads. */
export async function unreadVersions(db: Db, family: Relative[], place: Place): Promise<Version[]> {
  const latestFirst = (await versionsOf(db, place)).sort((a, b) => b.revision - a.revision);
  const unread = new Set(latestFirst);
  const pace = new Pace();
  for (const chain of family) {
    if (unread.size === 0) break;
    if (chain.key !== place.chain && !holds(chain.lineage.inherited, place)) continue;
    unread.delete(latestFirst.find((version) => mayRead(chain, version))!);
    if (pace.due) await pace.pause();
  }
  return [...unread];
}

/** The runs of objects that were appended by chains now deleted, and that no living chain inherited. */
async function unreadRuns(owners: number[], living: Relative[]): Promise<Path> {
  const inherited = new Map(owners.map((owner): [number, Path] => [owner, []]));
  for (const { key } of living) inherited.delete(key);
  const pace = new Pace();
  for (const { lineage } of living) {
    for (const run of lineage.inherited) inherited.get(run[0])?.push(run);
    if (pace.due) await pace.pause();
  }
  return [...inherited].flatMap(([owner, runs]) => gapsIn(runs, owner));
}

/**
 * Deletes a chain, and lists as garbage what only it could read. Returns how many objects that is.
 * A fork inherits only what a living chain reads, so garbage can be destroyed at any later time.
 */
export async function deleteChain(db: Db, { key, family, lineage }: Chain): Promise<number> {
  await db.deleteFrom('chains').where('key', '=', key).execute();
  for (const [table, column] of [
    ['chain_branches', 'number'],
    ['chain_prefixes', 'digest'],
    ['chain_receipts', 'key'],
    ['chain_summaries', 'id'],
  ] as const) {
    const some = db.selectFrom(table).select(column).where('chain', '=', key).limit(ROWS_AT_ONCE);
    const deleteSome = db.deleteFrom(table).where('chain', '=', key).where(column, 'in', some);
    while ((await deleteSome.executeTakeFirst()).numDeletedRows >= ROWS_AT_ONCE);
  }

  const living = await loadFamily(db, family);
  const owners = [key, ...ownersOf(lineage.inherited)];
  const runs = await unreadRuns(owners, living);
  const garbage: Omit<Garbage, 'id' | 'family'>[] = [];
  let objects = 0;
  for (const [chain, seq, count] of runs) {
    const { found } = await db
      .selectFrom('chain_objects')
      .select(({ fn }) => fn.count<number>('seq').distinct().as('found'))
      .where(inRuns([[chain, seq, count]]))
      .executeTakeFirstOrThrow();
    objects += found;
    if (found > 0) garbage.push({ chain, seq, count, editor: null, revision: null });
  }
  const edited = await db
    .selectFrom('chain_objects')
    .select(['chain', 'seq'])
    .distinct()
    .where('chain', 'in', owners)
    .where('editor', '>', sql.lit(0))
    .execute();
  for (const place of edited.filter((each) => !holds(runs, each))) {
    for (const version of await unreadVersions(db, living, place))
      garbage.push({ ...version, count: 1 });
  }
  for (const page of pagesOf(garbage, ROWS_AT_ONCE)) {
    const rows = page.map((row) => ({ ...row, family, id: randomUUID() }));
    await db.insertInto('chain_garbage').values(rows).execute();
  }
  return objects;
}

/** Destroys the first page of one row of garbage, and returns about how many bytes that wrote. */
async function destroyPage(
  db: Db,
  { id, chain, seq, count, editor, revision }: Garbage,
): Promise<number> {
  let listed = inRuns([[chain, seq, count]]) as Filter;
  if (editor !== null && revision !== null) {
    const version = isOneOf([{ chain, seq, editor, revision }]);
    // If the object was erased since, its first version is now the tombstone that every chain reads.
    listed = (builder) =>
      builder.and([version(builder), builder.not(builder.and({ editor: 0, status: 'deleted' }))]);
  }
  const rows = await db
    .selectFrom('chain_objects')
    .select(['seq', 'editor', 'revision'])
    .select(
      sql<number>`octet_length(outline) + octet_length(body) + ${sql.lit(ROW_BYTES)}`.as('bytes'),
    )
    .where(listed)
    .orderBy('seq')
    .orderBy('editor')
    .orderBy('revision')
    .limit(ROWS_AT_ONCE)
    .execute();
  const [page = []] = pagesOf(rows, ROWS_AT_ONCE, ({ bytes }) => bytes);
  const last = page.at(-1);
  if (!last) {
    await db.deleteFrom('chain_garbage').where('id', '=', id).execute();
    return ROW_BYTES;
  }
  const objects = inRuns([[chain, seq, last.seq - seq + 1]]);
  await db
    .deleteFrom('chain_objects')
    .where(editor === null ? objects : listed)
    .where(sql<boolean>`(seq, editor, revision) <= (${last.seq}, ${last.editor}, ${last.revision})`)
    .execute();
  if (editor === null) await db.deleteFrom('chain_copies').where(objects).execute();
  return page.reduce((total, { bytes }) => total + bytes, 0);
}

/**
 * Destroys as much of a family's garbage as one short transaction should, which then neither holds
 * up other writes nor needs much room on disk. Returns whether all of it is gone.
 */
export async function destroySomeGarbage(db: Db, family: number): Promise<boolean> {
  const next = db.selectFrom('chain_garbage').selectAll().where('family', '=', family).limit(1);
  for (let written = 0; written < PAGE_BYTES;) {
    const garbage = await next.executeTakeFirst();
    if (!garbage) return true;
    written += await destroyPage(db, garbage);
  }
  return false;
}

export const familiesWithGarbage = (db: Db): Promise<{ family: number }[]> =>
  db.selectFrom('chain_garbage').select('family').distinct().execute();
