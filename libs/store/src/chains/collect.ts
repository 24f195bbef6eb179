import { tombstoneOf, type Place } from '@hintgate/protocol';
import { sql } from 'kysely';
import { loadFamily, type Chain } from './chain-row';
import { gapsIn, holds, ownersOf, runsOf } from './paths';
import type { Db } from './tables';
import { selectEntries, inRuns, rowOf, versionsFor } from './versions';

/** Destroys the versions of one object that no chain of its family reads. */
export async function dropUnreadVersions(db: Db, family: Chain[], place: Place): Promise<void> {
  const here = inRuns(runsOf([place]));
  const versions = await db
    .selectFrom('chain_objects')
    .select(['chain', 'seq', 'editor', 'revision'])
    .where(here)
    .execute();
  const read = new Set(
    family
      .filter(({ key, lineage }) => key === place.chain || holds(lineage.inherited, place))
      .flatMap((chain) => versionsFor(chain, versions)),
  );
  for (const { editor, revision } of versions.filter((version) => !read.has(version))) {
    await db
      .deleteFrom('chain_objects')
      .where(here)
      .where('editor', '=', editor)
      .where('revision', '=', revision)
      .execute();
  }
}

/** Returns how many objects went with the chain. */
export async function deleteChain(db: Db, { key, family, lineage }: Chain): Promise<number> {
  await db.deleteFrom('chains').where('key', '=', key).execute();
  await db.deleteFrom('chain_branches').where('chain', '=', key).execute();
  await db.deleteFrom('chain_receipts').where('chain', '=', key).execute();

  const living = await loadFamily(db, family);
  const inherited = living.flatMap((chain) => chain.lineage.inherited);
  const owners = [key, ...ownersOf(lineage.inherited)];
  const gone = owners.filter((owner) => !living.some((chain) => chain.key === owner));
  let collected = 0;
  for (const gap of gone.flatMap((owner) => gapsIn(inherited, owner))) {
    const { count } = await db
      .selectFrom('chain_objects')
      .select(({ fn }) => fn.count<number>('seq').distinct().as('count'))
      .where(inRuns([gap]))
      .executeTakeFirstOrThrow();
    collected += count;
    await db
      .deleteFrom('chain_objects')
      .where(inRuns([gap]))
      .execute();
    await db
      .deleteFrom('chain_copies')
      .where(inRuns([gap]))
      .execute();
  }

  const edited = await db
    .selectFrom('chain_objects')
    .select(['chain', 'seq'])
    .distinct()
    .where('chain', 'in', owners)
    .where('editor', '>', sql.lit(0))
    .execute();
  for (const place of edited) await dropUnreadVersions(db, living, place);
  return collected;
}

/** Leaves one tombstone, which every chain of the family then reads, in place of all versions. */
export async function eraseObject(db: Db, family: number, place: Place): Promise<void> {
  const here = inRuns(runsOf([place]));
  const [entry] = await selectEntries(db, here);
  if (!entry) return;
  const original = { ...entry, editor: 0, revision: 0 };
  await db.deleteFrom('chain_objects').where(here).execute();
  await db
    .insertInto('chain_objects')
    .values(rowOf(original, tombstoneOf(entry), { content: '' }))
    .execute();
  await db
    .updateTable('chains')
    .set((builder) => ({ rewrites: builder('rewrites', '+', 1) }))
    .where('family', '=', family)
    .execute();
}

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
