import {
  HintgateError,
  type ChainName,
  type ChainStore,
  type ChainWriter,
  type Place,
} from '@hintgate/protocol';
import { LRUCache } from 'lru-cache';
import type { Store } from '../connection';
import { storeFault } from '../faults';
import { Batches } from './batches';
import { insertChain, loadChain, scopeKey, type Chain } from './chain-row';
import { deleteChain, eraseObject, isErased } from './collect';
import { branchesOfFamily, listChains } from './overview';
import { StoredChain } from './reader';
import type { Db } from './tables';
import { WrittenChain } from './writer';

const READ_ATTEMPTS = 5;

/** Forks share objects, so the writes of one family run one after another. */
const lockOf = (family: number): string => `chains ${family}`;

const keyOf = ({ tenant, scope, name }: ChainName): string => JSON.stringify([tenant, scope, name]);

export function chainStore(store: Store): ChainStore {
  const batches = new Batches<ChainWriter>();
  // Only a guess at which lock to take: the transaction checks it.
  const families = new LRUCache<string, number>({ max: 10_000 });

  async function locked<T>(name: ChainName, job: (db: Db, chain: Chain) => Promise<T>): Promise<T> {
    const key = keyOf(name);
    for (;;) {
      const family =
        families.get(key) ?? (await store.read((db: Db) => loadChain(db, name))).family;
      const done = await store.write(lockOf(family), async (db: Db) => {
        const chain = await loadChain(db, name);
        families.set(key, chain.family);
        return chain.family === family && { value: await job(db, chain) };
      });
      if (done) return done.value;
    }
  }

  async function eraseCopies(object: Place): Promise<number> {
    const copies = await store.read((db: Db) =>
      db
        .selectFrom('chain_copies')
        .select(['chain', 'seq', 'family'])
        .where('source_chain', '=', object.chain)
        .where('source_seq', '=', object.seq)
        .execute(),
    );
    for (const copy of copies) {
      await store.write(lockOf(copy.family), (db: Db) => eraseObject(db, copy.family, copy));
    }
    await store.scrub().catch(storeFault);
    return copies.length;
  }

  /** The write is done either way, and the store reuses its log soon. */
  const tryToScrub = (): Promise<void> => store.scrub().catch(() => {});

  async function write<T>(name: ChainName, job: (writer: ChainWriter) => Promise<T>): Promise<T> {
    const { value, destroyed } = await locked(name, async (db, chain) => {
      const writer = new WrittenChain(db, chain);
      const result = await job(writer);
      await writer.save();
      return { value: result, destroyed: writer.destroyed };
    });
    if (destroyed) await tryToScrub();
    return value;
  }

  return {
    create(name, metadata) {
      const scope = scopeKey(name);
      return store.write(`chain ${scope} ${name.name}`, (db: Db) =>
        insertChain(db, { scope, name: name.name, metadata }),
      );
    },

    async read(name, job) {
      for (let attempt = 1; ; attempt += 1) {
        try {
          return await store.read(async (db: Db) =>
            job(new StoredChain(db, await loadChain(db, name))),
          );
        } catch (error) {
          const changed = error instanceof HintgateError && error.reason === 'chain_changed';
          if (!changed || attempt === READ_ATTEMPTS) throw error;
        }
      }
    },

    write,

    writeTogether: (name, job) => batches.run(keyOf(name), (work) => write(name, work), job),

    async erase(name, object) {
      await locked(name, (db, { family }) => eraseObject(db, family, object));
      return eraseCopies(object);
    },

    async repeatErasures(sources) {
      for (const source of sources) {
        if (await store.read((db: Db) => isErased(db, source))) await eraseCopies(source);
      }
    },

    async delete(name) {
      const collected = await locked(name, deleteChain);
      await tryToScrub();
      return collected;
    },

    list: (scope, limit, cursor) => store.read((db: Db) => listChains(db, scope, limit, cursor)),

    tree: (name) =>
      store.read(async (db: Db) => branchesOfFamily(db, (await loadChain(db, name)).family)),
  };
}
