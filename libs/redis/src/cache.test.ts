import { randomBytes } from 'node:crypto';
import { describeWith } from '../../../test/support/programs';
import { eventually, onCleanUp } from '../../../test/support/scratch';
import { REDIS_PROGRAMS, startRedis, type RedisServer } from '../../../test/support/servers';
import { RedisCache } from './cache';
import { redisCounter } from './counter';
import { OptionalRedis } from './optional-redis';

const MB = 2 ** 20;

describeWith(REDIS_PROGRAMS, 'what gateways share in Redis', () => {
  let server: RedisServer;
  let shared: OptionalRedis;

  async function open(url: string, maxBytes: number) {
    const connection = new OptionalRedis({ url });
    const cache = new RedisCache(connection, 'store', maxBytes);
    onCleanUp(() => connection.close());
    await eventually(() => connection.redis.ping());
    return { connection, cache };
  }

  /** Writes are dropped while Redis seems slow, so it waits for a read to get through now and then. */
  async function fill(cache: RedisCache, count: number, size: (at: number) => number) {
    cache.set('kept', 'yes');
    const readKept = () => eventually(async () => expect(await cache.get('kept')).toBe('yes'));
    for (let at = 0; at < count; at++) {
      cache.set(randomBytes(16).toString('hex'), 'é'.repeat(size(at)));
      if (at % 10 === 0) await readKept();
    }
  }

  beforeAll(async () => {
    server = await startRedis();
    shared = (await open(server.url, MB)).connection;
  });

  it('finds a value only under its own key and store', async () => {
    const cache = new RedisCache(shared, 'one', MB);
    cache.set('key', '张三');
    await eventually(async () => expect(await cache.get('key')).toBe('张三'));
    expect(await cache.get('other')).toBeUndefined();
    expect(await new RedisCache(shared, 'two', MB).get('key')).toBeUndefined();
  });

  it.each([
    ['small', 6000, () => 10],
    ['mixed', 1500, (at: number) => 1 + ((at * 7919) % 4000)],
  ])('stays within its size with %s values, and keeps what is used', async (_, count, size) => {
    const cache = new RedisCache(shared, 'store', MB);
    cache.set('unused', 'no');
    await fill(cache, count, size);
    await eventually(async () => expect(await cache.get('kept')).toBe('yes'));
    expect(await cache.get('unused')).toBeUndefined();
    let bytes = 0;
    for (const key of await shared.redis.keys('*'))
      bytes += (await shared.redis.memory('USAGE', key, 'SAMPLES', 0))!;
    expect(bytes).toBeLessThan(MB);
    expect(bytes).toBeGreaterThan(MB / 3);
  });

  it('leaves room for the queue on a small server that does not evict', async () => {
    const { url } = await startRedis(['--maxmemory', '4mb', '--maxmemory-policy', 'noeviction']);
    const { connection, cache } = await open(url, 64 * MB);
    await fill(cache, 1000, () => 3000);
    expect(await connection.redis.info('errorstats')).not.toContain('OOM');
  });

  it('adds up counts, which expire', async () => {
    const counter = redisCounter(shared);
    await eventually(async () => expect(await counter.add('ci', 0, 60_000)).toBe(0));
    expect([await counter.add('ci', 2, 60_000), await counter.add('ci', 3, 1)]).toEqual([2, 5]);
    expect(await shared.redis.pttl('hintgate:count:ci')).toBeGreaterThan(1);
  });

  it('misses while the server is frozen, opens its breaker, and closes it alone', async () => {
    const cache = new RedisCache(shared, 'store', MB);
    cache.set('key', 'value');
    process.kill(server.pid, 'SIGSTOP');
    const found = await Promise.all([1, 2, 3].map(() => cache.get('key')));
    expect(found).toEqual([undefined, undefined, undefined]);
    expect(shared.state).not.toBe('closed');
    expect(await redisCounter(shared).add('ci', 1, 1000)).toBeUndefined();
    process.kill(server.pid, 'SIGCONT');
    await eventually(() => expect(shared.state).toBe('closed'));
    expect(await cache.get('key')).toBe('value');
  });
});
