// Every request to a database asks whether its stored knowledge has changed, so this must be cheap.
import { sharedCheck } from '@hintgate/protocol';
import type { Kysely } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Store } from '../connection';
import { storeFault } from '../faults';
import { prepared } from '../prepared';
import type { KnowledgeTables } from './tables';

const CHECKS_KEPT = 1000;

/** Undefined for a set that has never had an entry. */
export type Versions = KnowledgeTables['knowledge_sets'] | undefined;

/** A set's versions, as a read that starts after its caller's request arrived finds them. */
export type VersionCheck = (set: string) => Versions | Promise<Versions>;

const selectVersions = prepared((db: Kysely<KnowledgeTables>, { set }: { set: string }) =>
  db.selectFrom('knowledge_sets').selectAll().where('set_id', '=', set),
);

/** Requests that arrive during one round trip share the next. */
function checkOverNetwork(store: Store): VersionCheck {
  const checks = new LRUCache<string, (nothing: void) => Promise<Versions>>({
    max: CHECKS_KEPT,
    memoMethod: (set) =>
      sharedCheck(() =>
        store.read<KnowledgeTables, Versions>(async (db) => (await selectVersions(db, { set }))[0]),
      ),
  });
  return (set) => checks.memo(set)();
}

/**
 * A result is shared with the microtasks that were queued before it was read, and with no others.
 * Those belong to requests that had arrived by then, such as all that waited for one source's version.
 */
function checkAtOnce(read: NonNullable<Store['readAtOnce']>): VersionCheck {
  const shared = new Map<string, Versions>();
  return (set) => {
    if (shared.has(set)) return shared.get(set);
    try {
      shared.set(set, read('SELECT * FROM knowledge_sets WHERE set_id = ?', set));
    } catch (error) {
      storeFault(error);
    }
    void Promise.resolve().then(() => shared.delete(set));
    return shared.get(set);
  };
}

export const versionCheck = (store: Store): VersionCheck =>
  store.readAtOnce ? checkAtOnce(store.readAtOnce) : checkOverNetwork(store);
