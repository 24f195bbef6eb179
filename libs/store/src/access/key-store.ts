import { HintgateError } from '@hintgate/protocol';
import { didYouMean } from '@hintgate/text/nearest';
import { sql, type Kysely } from 'kysely';
import type { Store } from '../connection';
import type { AccessTables } from './tables';

export type StoredKey = AccessTables['api_keys'];

export interface KeysStamp {
  /** Not the id that the store was opened with, once a backup has been restored into it. */
  storeId: string;
  /** Changes whenever a key is made or revoked. */
  keys: string;
}

const LOCK = 'keys';

const STAMP = sql<{ id: string; made: number; revoked: number; newest: number | null }>`
  select (select id from hintgate_meta) as id,
    count(*) as made, count(revoked_at) as revoked, max(created_at) as newest
  from api_keys`;

const allKeys = (db: Kysely<AccessTables>): Promise<StoredKey[]> =>
  db.selectFrom('api_keys').selectAll().orderBy('created_at').execute();

const workingNames = (keys: StoredKey[]): string[] =>
  keys.filter((key) => key.revoked_at === null).map((key) => key.name);

export const readKeys = (store: Store): Promise<StoredKey[]> => store.read(allKeys);

export async function readKeysStamp(store: Store): Promise<KeysStamp> {
  const [row] = await store.read(async (db) => (await STAMP.execute(db)).rows);
  return { storeId: row?.id ?? '', keys: `${row?.made} ${row?.revoked} ${row?.newest}` };
}

/**
 * Resolves to whether the key was added. `handOver` runs before the commit and under the lock, so
 * no key is stored that its owner did not get.
 */
export function addKey(
  store: Store,
  key: StoredKey,
  { ifNone, handOver }: { ifNone: boolean; handOver: () => void },
): Promise<boolean> {
  return store.write<AccessTables, boolean>(LOCK, async (db) => {
    const keys = await allKeys(db);
    if (ifNone && keys.length > 0) return false;
    if (workingNames(keys).includes(key.name)) {
      const message = `There is a key named "${key.name}". Choose another name, or revoke it first.`;
      throw new HintgateError('conflict', 'key_exists', message);
    }
    await db.insertInto('api_keys').values(key).execute();
    handOver();
    return true;
  });
}

/** The row stays, so that a gateway whose last key was revoked still asks for one. */
export function revokeKey(store: Store, name: string): Promise<void> {
  return store.write<AccessTables, void>(
    LOCK,
    async (db) => {
      const keys = await allKeys(db);
      if (!keys.some((key) => key.name === name)) {
        throw new HintgateError(
          'not_found',
          'unknown_key',
          `No stored key is named "${name}".${didYouMean(name, workingNames(keys))} To revoke a key of the config, remove it there.`,
        );
      }
      await db
        .updateTable('api_keys')
        .set({ revoked_at: Date.now() })
        .where('name', '=', name)
        .where('revoked_at', 'is', null)
        .execute();
    },
    { removes: true },
  );
}

export function forgetRevokedKeys(store: Store): Promise<void> {
  return store.write<AccessTables, void>(LOCK, async (db) => {
    const working = workingNames(await allKeys(db));
    if (working.length > 0) {
      const message = `These keys still work: ${working.join(', ')}. Revoke them first.`;
      throw new HintgateError('conflict', 'keys_in_use', message);
    }
    await db.deleteFrom('api_keys').execute();
  });
}
