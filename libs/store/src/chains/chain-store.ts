import {
  HintgateError,
  type ChainName,
  type ChainStore,
  type Place,
  type WriteOptions,
} from '@hintgate/protocol';
import { LRUCache } from 'lru-cache';
import type { Store } from '../connection';
import { partlyWritten } from '../faults';
import { Batches } from './batches';
import { insertChain, loadChain, scopeKey, type LoadedChain } from './chain-row';
import { copiesOf, eraseObject, isErased } from './erasures';
import { familyVersion } from './family-version';
import { deleteChain, destroySomeGarbage, familiesWithGarbage } from './garbage';
import { OutlineCache } from './outline-cache';
import { branchesOfFamily, listChains } from './overview';
import { findPrefixes } from './prefixes';
import { StoredChain } from './reader';
import { Retries } from './retries';
import { listScopes, scopeNames } from './scopes';
import type { Db } from './tables';
import { StoredChainWriter } from './writer';

const READ_ATTEMPTS = 5;

/** Forks share objects, so the writes of one family run one after another. */
const lockOf = (family: number): string => `chains ${family}`;

const keyOf = ({ tenant, scope, name }: ChainName): string => JSON.stringify([tenant, scope, name]);

export function chainStore(store: Store): ChainStore {
  const batches = new Batches();
  const outlines = new OutlineCache();
  // Only a guess at which lock to take: the transaction checks it.
  const families = new LRUCache<string, number>({ max: 10_000 });

  async function locked<T>(
    name: ChainName,
    options: WriteOptions,
    job: (db: Db, chain: LoadedChain) => Promise<T>,
  ): Promise<T> {
    const key = keyOf(name);
    options.deadline?.beginWrite();
    for (;;) {
      const family =
        families.get(key) ?? (await store.read((db: Db) => loadChain(db, name))).family;
      const inFamily = async (db: Db): Promise<{ value: T } | false> => {
        const chain = await loadChain(db, name);
        families.set(key, chain.family);
        return chain.family === family && { value: await job(db, chain) };
      };
      const done = await store.write(lockOf(family), inFamily, options);
      if (done) return done.value;
    }
  }

  /** It finishes what a committed write began, so it goes on past any deadline. */
  const removeIn = <T>(family: number, job: (db: Db) => Promise<T>): Promise<T> =>
    store.write(lockOf(family), job, { removes: true });

  async function eraseCopies(objects: Place[]): Promise<number> {
    const copies = [];
    for (const object of objects)
      copies.push(...(await store.read((db: Db) => copiesOf(db, object))));
    for (const copy of copies)
      await removeIn(copy.family, (db) => eraseObject(db, copy.family, copy));
    return copies.length;
  }

  async function destroyGarbage(family: number, closing?: AbortSignal): Promise<void> {
    do closing?.throwIfAborted();
    while (!(await removeIn(family, (db) => destroySomeGarbage(db, family))));
  }

  /** Finishes the deletes that a stopped gateway or a failing store cut short. */
  const unfinishedDeletes = new Retries(async (closing) => {
    const unfinished = await store.read(familiesWithGarbage);
    for (const { family } of unfinished) await destroyGarbage(family, closing);
    if (unfinished.length > 0) await store.scrub();
  });
  unfinishedDeletes.schedule();

  const write: ChainStore['write'] = async (name, options, job) => {
    const { value, destroyed } = await locked(name, options, async (db, chain) => {
      const writer = new StoredChainWriter(db, chain);
      const result = await job(writer);
      await writer.save();
      return { value: result, destroyed: writer.destroyed };
    });
    if (destroyed) await store.scrub();
    return value;
  };

  return {
    async create(name, metadata, deadline) {
      const scope = scopeKey(name);
      const insert = (db: Db): Promise<number> =>
        insertChain(db, { scope, ...scopeNames(name), name: name.name, metadata });
      await store.write(`chain ${scope} ${name.name}`, insert, { deadline });
    },

    async read(name, job) {
      for (let attempt = 1; ; attempt += 1) {
        try {
          return await store.read(async (db: Db) =>
            job(new StoredChain(db, await loadChain(db, name), outlines)),
          );
        } catch (error) {
          const changed = error instanceof HintgateError && error.reason === 'chain_changed';
          if (!changed || attempt === READ_ATTEMPTS) throw error;
        }
      }
    },

    write,

    writeTogether: (name, deadline, job) =>
      batches.run(keyOf(name), (options, jobs) => write(name, options, jobs), deadline, job),

    async erase(name, objects, deadline) {
      await locked(name, { deadline, removes: true }, async (db, { family }) => {
        for (const object of objects) await eraseObject(db, family, object);
      });
      outlines.clear();
      return eraseCopies(objects)
        .catch(partlyWritten('The object was erased, but not all its copies. Erase it again.'))
        .finally(() => store.scrub());
    },

    async repeatErasures(sources) {
      try {
        for (const source of sources) {
          if (!(await store.read((db: Db) => isErased(db, source)))) continue;
          await eraseCopies([source]);
          await store.scrub();
        }
      } catch (error) {
        partlyWritten('The objects were injected.')(error);
      }
    },

    async delete(name, deadline) {
      const { family, objects, finished } = await locked(
        name,
        { deadline, removes: true },
        async (db, chain) => ({
          family: chain.family,
          objects: await deleteChain(db, chain),
          finished: await destroySomeGarbage(db, chain.family),
        }),
      );
      // The chain is gone whether or not the rest succeeds now.
      if (!finished) await destroyGarbage(family).catch(() => unfinishedDeletes.schedule());
      await store.scrub();
      return objects;
    },

    list: (scope, limit, cursor) => store.read((db: Db) => listChains(db, scope, limit, cursor)),

    scopes: (tenant, limit, after) => store.read((db: Db) => listScopes(db, tenant, limit, after)),

    version: (name) => store.read(async (db: Db) => familyVersion(db, await loadChain(db, name))),

    findPrefixes: (scope, digests) => store.read((db: Db) => findPrefixes(db, scope, digests)),

    tree: (name) =>
      store.read(async (db: Db) => branchesOfFamily(db, (await loadChain(db, name)).family)),

    close: () => unfinishedDeletes.close(),
  };
}
