import { cpSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { Redis } from 'ioredis';
import { launch, runCommand } from '../support/process';
import { startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, onCleanUp, scratchFolder } from '../support/scratch';
import { REDIS_PROGRAMS, startRedis, type RedisServer } from '../support/servers';
import { counterSource, DISTANT, POINT_QUERY, remote, underLoad, untilStatus } from './probes';
import { startUpstream, type Upstream } from './upstream';

const PASSWORD = 'a-password-of-the-source';

describeWith(REDIS_PROGRAMS, 'gateways that share Redis', () => {
  const folder = scratchFolder();
  const shop = counterSource(folder);
  const chain = { chain_id: 'kept' };
  let product: Product;
  let upstream: Upstream;
  let cache: RedisServer;
  let queue: RedisServer;

  const untilAllAre = (status: string) =>
    Promise.all(product.gateways.map((gateway) => untilStatus(gateway, status)));
  const append = (content: string) =>
    product.call('chain.append', { ...chain, messages: [{ role: 'user', content }] });
  const contents = async () =>
    (await product.call('chain.get', chain)).objects.map(({ content }: any) => content);
  const serve = (dataDir: string) => [
    'serve',
    '--port',
    '0',
    '--config',
    product.configFile,
    '--data-dir',
    dataDir,
  ];

  function client({ url }: RedisServer) {
    const redis = new Redis(url).on('error', () => {});
    onCleanUp(() => redis.disconnect());
    return redis;
  }

  beforeAll(async () => {
    [upstream, cache] = await Promise.all([startUpstream(folder), startRedis()]);
    const sources = {
      shop,
      remote: { ...upstream.source, timeout_ms: 100_000, max_age: 600 },
      guarded: { type: 'http', url: `${upstream.url}/0/guarded`, headers: { 'x-key': PASSWORD } },
    };
    const config = { sources, redis_cache: cache.url };
    product = await startProduct({ mode: 'team', folder, config });
    queue = product.redis!;
    await product.call('chain.create', chain);
  });

  it('do the work of concurrent identical misses once, and share the result', async () => {
    const [one, other] = product.gateways;
    const replies = Array.from({ length: 10 }, () => one!.call('mcp.context', remote('hold-once')));
    (await upstream.call('hold-once')).answer();
    await Promise.all(replies);
    const { hints } = await other!.call('mcp.context', remote('hold-once'));
    expect(hints.remote).toMatchObject({ status: 'ok', cached: true });
    expect(upstream.calls).toHaveLength(1);
    expect(await client(cache).keys('*')).toContain('hintgate:cache:values');
    expect(await client(queue).keys('*cache*')).toEqual([]);
  });

  it("send none of a source's settings through Redis", async () => {
    const monitor = await client(queue).monitor();
    let traffic = '';
    monitor.on('monitor', (_time, args) => (traffic += args.join(' ')));
    const { hints } = await product.call('mcp.context', { context_hint: 'guarded' });
    expect(hints.guarded.status).toBe('ok');
    await eventually(() => expect(traffic).toMatch(/"op":"resolve".*"output"/s));
    monitor.disconnect();
    for (const setting of [PASSWORD, upstream.url, shop.path])
      expect(traffic).not.toContain(setting);
  });

  it('never read a stale value while another program writes', async () => {
    const database = new Sqlite(shop.path);
    let committed = 0;
    let cached = 0;
    const read = async () => {
      const floor = committed;
      const params = { context_hint: 'sample_data', table_name: 'counter', ...DISTANT };
      const { context, hints } = await product.call('mcp.context', params);
      if (hints.sample_data.cached) cached++;
      expect(context.sample_data[0].rows[0].n).toBeGreaterThanOrEqual(floor);
    };
    const failures = await underLoad(read, async () => {
      while (committed < 15) {
        database.exec('UPDATE counter SET n = n + 1');
        committed++;
        await read();
        await read();
      }
    });
    database.close();
    expect(failures).toEqual([]);
    expect(cached).toBeGreaterThan(0);
  });

  it('treat a frozen or dead cache as a miss', async () => {
    let tag = 0;
    const ask = () => product.call('mcp.context', { ...remote(`${++tag}`), required: ['remote'] });
    const failures = await underLoad(ask, async () => {
      process.kill(cache.pid, 'SIGSTOP');
      const [health] = await untilAllAre('degraded');
      expect(health.problems).toEqual([expect.stringContaining('cache')]);
      await cache.stop('SIGKILL');
    });
    expect(failures).toEqual([]);
    await cache.start();
    await untilAllAre('ok');
  });

  it('lose nothing durable and fail no request when Redis is emptied', async () => {
    await append('before');
    const query = () => product.call('sql.query', POINT_QUERY);
    const flush = () => Promise.all([queue, cache].map((server) => client(server).flushall()));
    expect(await underLoad(query, flush)).toEqual([]);
    expect(await contents()).toEqual(['before']);
  });

  it('refuse a gateway with another store, even a copy of theirs', async () => {
    const copy = join(folder, 'copy');
    cpSync(product.dataDir, copy, { recursive: true });
    const { code, stderr } = await runCommand(serve(copy));
    expect(code).toBe(1);
    expect(stderr).toContain('uses a different store');
  });

  it('fail the waiting steps when Redis freezes, and recover when it thaws', async () => {
    const reply = product.call('mcp.context', remote('hold-frozen'));
    await upstream.call('hold-frozen');
    process.kill(queue.pid, 'SIGSTOP');
    expect((await reply).hints.remote).toMatchObject({
      status: 'unavailable',
      message: expect.stringContaining('Redis'),
    });
    process.kill(queue.pid, 'SIGCONT');
    await untilAllAre('ok');
    await eventually(() => product.call('sql.query', POINT_QUERY));
  });

  it('stay up while Redis is down, at the start or later, and recover alone', async () => {
    await queue.stop('SIGKILL');
    const stranger = launch(serve(join(folder, 'other')));
    const [gateway, worker] = await Promise.all([
      product.startGateway(),
      product.startWorker(),
      stranger.logged(({ msg }) => msg.startsWith('Ready')),
    ]);
    product.gateways.push(gateway);
    for (const health of await untilAllAre('degraded'))
      expect(health).toMatchObject({ code: 200, problems: [expect.stringContaining('Redis')] });
    await untilStatus(worker, 'unready');
    for (const each of product.gateways)
      expect((await each.fail('sql.query', POINT_QUERY)).data.reason).toBe('queue_unavailable');
    await append('during');

    // The gateway with the wrong store reaches the empty server first, and still has to give way.
    for (const { pid } of product.gateways) process.kill(pid, 'SIGSTOP');
    await queue.start();
    await stranger.logged(({ msg }) => msg === 'Redis is reachable again');
    for (const { pid } of product.gateways.slice(0, 2)) process.kill(pid, 'SIGCONT');
    expect(await stranger.closed).toBe(1);
    expect(stranger.stderr).toContain('uses a different store');
    process.kill(gateway.pid, 'SIGCONT');

    await Promise.all([untilAllAre('ok'), untilStatus(worker, 'ok')]);
    for (const each of product.gateways)
      expect((await each.call('sql.query', POINT_QUERY)).data).toHaveLength(1);
    expect(await contents()).toEqual(['before', 'during']);
  });
});
