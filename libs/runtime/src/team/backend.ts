import { statSync } from 'node:fs';
import { join } from 'node:path';
import { HintgateError, type Logger } from '@hintgate/protocol';
import { RedisCache } from '@hintgate/redis/cache';
import { redisCounter } from '@hintgate/redis/counter';
import { QueueDispatcher } from '@hintgate/redis/dispatcher';
import { OptionalRedis } from '@hintgate/redis/optional-redis';
import { RETIREMENT_MS } from '@hintgate/sources/host';
import { lastingId } from '@hintgate/store/backup/lasting-id';
import type { Store } from '@hintgate/store/connection';
import { digest } from '@hintgate/text/digest';
import type { Backend } from '../backend';
import type { Config } from '../config/load';
import { redisAddress } from './redis-address';

const OTHER_STORE =
  'Another gateway on this Redis uses a different store, so their chains, documents and keys would drift apart. ' +
  'Give all gateways one store (store: postgres://..., or one --data-dir on one host), ' +
  'or give this one a Redis database of its own, such as redis://HOST/1.';

/** A copy of a SQLite store has the same id, and is another store from then on. */
function nameOf(store: Store, config: Config): string {
  const inode = config.store ? null : statSync(join(config.dataDir, 'store.db')).ino;
  return digest([lastingId(store), inode]);
}

/** Sources are read by workers, and the cache and the counts of rate limits are shared. */
export async function teamBackend(config: Config, store: Store, log: Logger): Promise<Backend> {
  const address = redisAddress(config.redis as string, config);
  const storeName = nameOf(store, config);
  let phase = 'starting' as 'starting' | 'refused' | 'serving';
  const dispatcher = new QueueDispatcher({
    ...address,
    store: storeName,
    onStoreMismatch() {
      if (phase !== 'serving') {
        phase = 'refused';
        return;
      }
      // Redis was unreachable at the start. Each further write would go to the wrong store.
      log.error({ reason: 'store_mismatch' }, OTHER_STORE);
      process.exit(1);
    },
    reloadGraceMs: RETIREMENT_MS,
    log,
  });
  const counts = new OptionalRedis(address);
  const cache = new OptionalRedis({ ...address, url: config.redis_cache ?? address.url });
  // Restoring a backup changes the store's id, and must leave the cached replies behind.
  const space = digest([storeName, store.id]);
  const sharedCache = new RedisCache(cache, space, Math.ceil(config.redis_cache_mb * 2 ** 20));
  const close = async (): Promise<void> => {
    counts.close();
    cache.close();
    dispatcher.close();
  };

  await Promise.all([dispatcher.started, counts.started, cache.started]);
  if (phase === 'refused') {
    await close();
    throw new HintgateError('conflict', 'store_mismatch', OTHER_STORE);
  }
  phase = 'serving';
  return {
    sourcesRunOn: 'worker',
    dispatcher,
    sharedCache,
    counter: redisCounter(counts),
    configure: ({ sources }) => dispatcher.configure(sources.map(({ info }) => info.revision)),
    status() {
      const status = { ...dispatcher.status(), cache: cache.state };
      if (status.cache !== 'closed')
        status.problems.push('The shared cache in Redis is slow or unreachable, and is skipped.');
      return status;
    },
    close,
  };
}
