import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { hashOfKey } from '@hintgate/access/callers';
import type { KeyGrants } from '@hintgate/access/settings';
import { mayReadMetrics } from '@hintgate/protocol';
import { readKeys } from '@hintgate/store/access/key-store';
import { LRUCache } from 'lru-cache';
import type { ConfigOptions } from '../config/load';
import { storeConfig, withStore } from '../with-store';

/** A key that was made or revoked counts within this time. */
const TRUST_MS = 900;

/** The gateways' keys that may read metrics, as far as a worker can see them. It runs without any. */
export class WorkerKeys {
  readonly #hashes = new LRUCache<'hashes', string[]>({
    max: 1,
    ttl: TRUST_MS,
    fetchMethod: async () => {
      // What cannot be read may hold keys.
      const unreadable = (): string[] => {
        this.keyed = true;
        return [];
      };
      const found = [this.#configured().catch(unreadable), this.#stored().catch(unreadable)];
      return (await Promise.all(found)).flat();
    },
  });

  constructor(
    private readonly options: ConfigOptions,
    /** Whether a key is needed. Once true it stays true, as on a gateway. */
    private keyed: boolean,
  ) {}

  async admit(authorization = ''): Promise<boolean> {
    const hashes = await this.#hashes.forceFetch('hashes');
    return !this.keyed || hashes.includes(hashOfKey(authorization.replace(/^bearer +/i, '')));
  }

  async #configured(): Promise<string[]> {
    const { keys, jwt } = await storeConfig({ ...this.options, only: ['keys', 'jwt'] });
    if (keys.length > 0 || jwt) this.keyed = true;
    return keys.filter(mayReadMetrics).map(({ key }) => hashOfKey(key));
  }

  async #stored(): Promise<string[]> {
    const { store, dataDir } = await storeConfig(this.options);
    if (!store && !existsSync(join(dataDir, 'store.db'))) return [];
    const keys = await withStore(this.options, readKeys);
    if (keys.length > 0) this.keyed = true;
    return keys
      .filter(
        (key) => key.revoked_at === null && mayReadMetrics(JSON.parse(key.grants) as KeyGrants),
      )
      .map((key) => key.hash);
  }
}
