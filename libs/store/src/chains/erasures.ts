import { tombstoneOf, type Entry, type Place } from '@hintgate/protocol';
import { runsOf } from './paths';
import { reviseSummaries } from './summaries';
import type { Db } from './tables';
import { destroyVersions, inRuns, isOneOf, rowOf, selectEntries, versionsOf } from './versions';

async function anyVersionOf(db: Db, place: Place): Promise<Entry | undefined> {
  const [version] = await versionsOf(db, place);
  return version && (await selectEntries(db, isOneOf([version])))[0];
}

/**
 * Leaves one tombstone, which every chain of the family then reads, in place of all versions, and
 * destroys the summaries that may tell of the object. `family` only narrows the search for those.
 */
async function leaveTombstone(db: Db, place: Place, family?: number): Promise<void> {
  const entry = await anyVersionOf(db, place);
  if (!entry) return;
  const { chain, seq, created_at } = entry;
  if (!(await isErased(db, place))) await reviseSummaries(db, { family }, entry, () => undefined);
  await destroyVersions(db, await versionsOf(db, place));
  await db
    .insertInto('chain_objects')
    .values(rowOf({ ...entry, editor: 0, revision: 0 }, tombstoneOf(entry), { content: '' }))
    .execute();
  await db
    .insertInto('chain_erasures')
    .values({ chain, seq, created_at })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}

export async function eraseObject(db: Db, family: number, place: Place): Promise<void> {
  await leaveTombstone(db, place, family);
  await db
    .updateTable('chains')
    .set((builder) => ({ rewrites: builder('rewrites', '+', 1) }))
    .where('family', '=', family)
    .execute();
}

/** The injected copies of an object, and the copies of those. */
export const copiesOf = (db: Db, { chain, seq }: Place): Promise<(Place & { family: number })[]> =>
  db
    .selectFrom('chain_copies')
    .select(['chain', 'seq', 'family'])
    .where('source_chain', '=', chain)
    .where('source_seq', '=', seq)
    .execute();

/** A `deleted` status is an edit, so only an erased object has a tombstone as its first version. */
export async function isErased(db: Db, place: Place): Promise<boolean> {
  const tombstone = await db
    .selectFrom('chain_objects')
    .select('seq')
    .where(inRuns(runsOf([place])))
    .where('editor', '=', 0)
    .where('status', '=', 'deleted')
    .executeTakeFirst();
  return tombstone !== undefined;
}

/** Erases every erased object that a restore brought back, with the copies that the backup has of it. */
export async function eraseAgain(db: Db): Promise<void> {
  for (const erasure of await db.selectFrom('chain_erasures').selectAll().execute()) {
    if ((await anyVersionOf(db, erasure))?.created_at !== erasure.created_at) continue;
    for (const place of [erasure, ...(await copiesOf(db, erasure))])
      await leaveTombstone(db, place);
  }
}
