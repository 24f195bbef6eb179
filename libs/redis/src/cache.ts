import type { SharedCache } from '@hintgate/protocol';
import { PREFIX, script } from './connection';
import type { OptionalRedis } from './optional-redis';

/** A hash of the values and their total size, and the order in which they were last used. */
const KEYS = [`${PREFIX}:cache:values`, `${PREFIX}:cache:used`];
/** What Redis spends on an entry beside its value, and the most that its allocator rounds up by. */
const ENTRY_BYTES = 320;
const ROUNDING = 1.25;
const IDLE_SECONDS = 24 * 60 * 60;
/** No one value may push out more than this share of the others. */
const LARGEST_SHARE = 1 / 8;
/** The share of a server's `maxmemory` that the cache may take, so that the queue has room. */
const SERVER_SHARE = 1 / 4;

const NOW = `local time = redis.call('TIME')
  local now = time[1] .. string.format('%06d', time[2])`;

const read = script<string | null>(
  'hintgateCacheGet',
  2,
  `local value = redis.call('HGET', KEYS[1], ARGV[1])
  if value then
    ${NOW}
    redis.call('ZADD', KEYS[2], 'XX', now, ARGV[1])
  end
  return value`,
);

const write = script<null>(
  'hintgateCacheSet',
  2,
  `local values, used, name, value, limit = KEYS[1], KEYS[2], ARGV[1], ARGV[2], tonumber(ARGV[3])
  -- A server that evicts may have taken one key without the other.
  if redis.call('EXISTS', values, used) == 1 then redis.call('UNLINK', values, used) end
  local function cost(length) return length > 0 and math.ceil(length * ${ROUNDING}) + ${ENTRY_BYTES} or 0 end
  local function held(field) return cost(redis.call('HSTRLEN', values, field)) end
  local bytes = (redis.call('HGET', values, 'bytes') or 0) + cost(#value) - held(name)
  redis.call('ZREM', used, name)
  while bytes > limit do
    local oldest = redis.call('ZPOPMIN', used)[1]
    if not oldest then break end
    bytes = bytes - held(oldest)
    redis.call('HDEL', values, oldest)
  end
  ${NOW}
  redis.call('HSET', values, name, value, 'bytes', bytes)
  redis.call('ZADD', used, now, name)
  redis.call('EXPIRE', values, ${IDLE_SECONDS})
  redis.call('EXPIRE', used, ${IDLE_SECONDS})`,
);

/** An LRU in Redis that bounds its own size, since a server that holds queues may not evict. */
export class RedisCache implements SharedCache {
  #limit: number;

  /** Versions of documents and history mean something only in one store, which `space` names. */
  constructor(
    private readonly server: OptionalRedis,
    private readonly space: string,
    maxBytes: number,
  ) {
    this.#limit = maxBytes;
    const fit = (info: string): void => {
      const maxMemory = Number(/^maxmemory:(\d+)/m.exec(info)?.[1]) || Infinity;
      this.#limit = Math.min(maxBytes, Math.floor(maxMemory * SERVER_SHARE));
    };
    server.redis.on('ready', () => void server.redis.info('memory').then(fit, () => {}));
  }

  async get(key: string): Promise<string | undefined> {
    const name = `${this.space} ${key}`;
    return (await this.server.attempt((redis) => read(redis, ...KEYS, name))) ?? undefined;
  }

  set(key: string, value: string): void {
    if (Buffer.byteLength(value) > this.#limit * LARGEST_SHARE) return;
    const name = `${this.space} ${key}`;
    void this.server.attempt((redis) => write(redis, ...KEYS, name, value, this.#limit));
  }
}
