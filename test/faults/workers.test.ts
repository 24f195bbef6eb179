import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Redis } from 'ioredis';
import { launch, runCommand } from '../support/process';
import { sqliteFile, startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, onCleanUp, scratchFolder } from '../support/scratch';
import { REDIS_PROGRAMS } from '../support/servers';
import {
  counterSource,
  DISTANT,
  POINT_QUERY,
  readiness,
  remote,
  underLoad,
  untilStatus,
} from './probes';
import { startUpstream, type Upstream } from './upstream';

describeWith(REDIS_PROGRAMS, 'when workers fail', () => {
  const folder = scratchFolder();
  const shop = counterSource(folder);
  let product: Product;
  let upstream: Upstream;
  let sources: Record<string, object>;

  const workerOf = ({ pid }: { pid: number }) => product.workers.find((each) => each.pid === pid)!;
  const live = () => product.workers.filter(({ child }) => !child.killed);

  /** Starts a worker, and waits until it gets steps. */
  async function addWorker() {
    const worker = await product.startWorker();
    product.workers.push(worker);
    await untilUsed(worker);
  }

  const untilUsed = ({ pid }: { pid: number }) =>
    eventually(async () => {
      const { context } = await product.call('mcp.context', remote('who'));
      expect(context.remote.pid).toBe(pid);
    });

  beforeAll(async () => {
    upstream = await startUpstream(folder);
    sources = { shop, remote: { ...upstream.source, timeout_ms: 100_000 } };
    product = await startProduct({ mode: 'team', folder, gateways: 1, config: { sources } });
  });

  it("sends a frozen worker's step to another, and uses it again once it thaws", async () => {
    const reply = product.call('mcp.context', remote('hold-frozen'));
    const first = await upstream.call('hold-frozen');
    process.kill(first.pid, 'SIGSTOP');
    const second = await upstream.call('hold-frozen', 2);
    second.answer();
    expect((await reply).context.remote.pid).toBe(second.pid);
    expect(second.pid).not.toBe(first.pid);
    expect(
      await underLoad(
        () => product.call('sql.query', POINT_QUERY),
        () => {},
      ),
    ).toEqual([]);

    process.kill(first.pid, 'SIGCONT');
    await eventually(() => expect(first.abandoned).toBe(true));
    await untilUsed(first);
  });

  it('stops the work of a client that hangs up', async () => {
    const client = new AbortController();
    product.call('mcp.context', remote('hold-gone'), { signal: client.signal }).catch(() => {});
    const call = await upstream.call('hold-gone');
    client.abort();
    await eventually(() => expect(call.abandoned).toBe(true));
  });

  it('fails no request when a worker is killed under load', async () => {
    const reply = product.call('mcp.context', remote('hold-killed'));
    const victim = workerOf(await upstream.call('hold-killed'));
    const query = () => product.call('sql.query', POINT_QUERY);
    expect(await underLoad(query, () => victim.stop('SIGKILL'))).toEqual([]);
    (await upstream.call('hold-killed', 2)).answer();
    expect((await reply).hints.remote.status).toBe('ok');
    await addWorker();
  });

  it('never reads a stale value when another worker takes over the version checks', async () => {
    const read = async () => {
      const params = { context_hint: 'sample_data', table_name: 'counter', ...DISTANT };
      const { context, hints } = await product.call('mcp.context', params);
      return { n: context.sample_data[0].rows[0].n, cached: hints.sample_data.cached };
    };
    const untilCached = (n: number) =>
      eventually(async () => expect(await read()).toEqual({ n, cached: true }));
    let n = 0;
    await untilCached(n);
    for (const { pid } of live()) {
      process.kill(pid, 'SIGSTOP');
      sqliteFile(shop.path, `UPDATE counter SET n = ${++n}`);
      expect((await read()).n).toBe(n);
      await untilCached(n);
      sqliteFile(shop.path, `UPDATE counter SET n = ${++n}`);
      process.kill(pid, 'SIGCONT');
      expect((await read()).n).toBe(n);
    }
    sqliteFile(shop.path, 'UPDATE counter SET n = 0');
  });

  it('runs again only the steps of a lost job that are still wanted', async () => {
    const client = new AbortController();
    product.call('mcp.context', remote('hold-unwanted'), { signal: client.signal }).catch(() => {});
    const { pid } = await upstream.call('hold-unwanted');
    const jobs = async () => {
      const { team } = await product.call('ops.status', {});
      const { waiting, active } = team.queues.find(({ sources }: any) => sources[0] === 'remote');
      return waiting + active;
    };
    await eventually(async () => expect(await jobs()).toBe(1));
    // The frozen worker cannot act on the cancellation, so its job stays unfinished.
    process.kill(pid, 'SIGSTOP');
    client.abort();
    await workerOf({ pid }).stop('SIGKILL');
    await addWorker();
    await eventually(async () => expect(await jobs()).toBe(0));
    expect(upstream.calls.filter(({ tag }) => tag === 'hold-unwanted')).toHaveLength(1);
  });

  it.each(['gateway', 'workers'])(
    'fails no request when a reload reaches the %s first',
    async (first) => {
      const processes = [product.first, ...live()];
      const reloads = (running: (typeof processes)[number]) =>
        running.logs.filter(({ msg }) => msg === 'The config was reloaded').length;
      const before = processes.map(reloads);
      const untilReloaded = (group: typeof processes) =>
        eventually(() => {
          for (const each of group)
            expect(reloads(each)).toBe(before[processes.indexOf(each)]! + 1);
        });
      const [early, late] =
        first === 'gateway' ? [[product.first], live()] : [live(), [product.first]];
      const failures = await underLoad(
        () => product.call('sql.query', POINT_QUERY),
        async () => {
          for (const { pid } of late) process.kill(pid, 'SIGSTOP');
          product.writeConfig({ sources: { ...sources, shop: { ...shop, description: first } } });
          await untilReloaded(early);
          for (const { pid } of late) process.kill(pid, 'SIGCONT');
          await untilReloaded(late);
        },
      );
      expect(failures).toEqual([]);
    },
  );

  it('on SIGTERM, a worker turns unready, finishes its steps and exits cleanly', async () => {
    const reply = product.call('mcp.context', remote('hold-drain'));
    const call = await upstream.call('hold-drain');
    const worker = workerOf(call);
    expect(await readiness(worker)).toMatchObject({ code: 200, status: 'ok' });
    const failures = await underLoad(
      () => product.call('sql.query', POINT_QUERY),
      async () => {
        const exit = worker.stop();
        expect((await untilStatus(worker, 'unready')).code).toBe(503);
        call.answer();
        expect(await exit).toBe(0);
      },
    );
    expect(failures).toEqual([]);
    expect((await reply).context.remote.pid).toBe(worker.pid);
  });

  it('reports the step of a last worker that stays frozen, then that none is alive', async () => {
    const reply = product.call('mcp.context', remote('hold-last'));
    const call = await upstream.call('hold-last');
    process.kill(call.pid, 'SIGSTOP');
    expect((await reply).hints.remote).toMatchObject({
      status: 'unavailable',
      message: expect.stringContaining('no other finished'),
    });
    expect((await product.fail('sql.query', POINT_QUERY)).data.reason).toBe('no_worker');
    await workerOf(call).stop('SIGKILL');
  });

  it('says at once that no worker is alive, and blames no source', async () => {
    for (let count = 0; count < 8; count++) {
      expect(await product.fail('sql.query', POINT_QUERY)).toMatchObject({
        message: expect.stringContaining('hintgate worker'),
        data: { reason: 'no_worker' },
      });
    }
    expect(await readiness(product)).toEqual({
      code: 200,
      status: 'degraded',
      problems: ['2 of 2 sources have no live worker.'],
    });
  });

  it('keeps nothing in Redis of workers that are gone', async () => {
    const redis = new Redis(product.redis!.url);
    onCleanUp(() => redis.disconnect());
    await eventually(async () => {
      expect(await redis.keys('*worker*')).toEqual([]);
      expect(await redis.hlen('hintgate:members')).toBe(1);
    });
  });

  it("serves a source once its host has the file, and needs none of the gateways' secrets", async () => {
    renameSync(shop.path, join(folder, 'away.db'));
    const keys = [{ name: 'ci', key: '${ONLY_GATEWAYS_HAVE_THIS}' }];
    const current = { ...sources, shop: { ...shop, description: 'workers' } };
    const config = { redis: product.redis!.url, sources: current, keys, store: '${NOR_THIS}' };
    writeFileSync(join(folder, 'worker.yaml'), JSON.stringify(config));
    const worker = launch(['worker', '--config', join(folder, 'worker.yaml')]);
    const ready = await worker.logged(({ msg }) => msg.startsWith('Ready'));
    expect(ready.sources).toEqual(['remote']);
    await untilUsed(worker);
    expect((await product.fail('sql.query', POINT_QUERY)).message).toContain('file or folder');

    renameSync(join(folder, 'away.db'), shop.path);
    await untilStatus(product, 'ok');
    expect((await product.call('sql.query', POINT_QUERY)).data).toEqual([{ n: 0 }]);
    expect(await worker.stop()).toBe(0);
  });
});

it('a worker with no Redis in its config says what it needs', async () => {
  const { code, stderr } = await runCommand(['worker']);
  expect(code).toBe(1);
  expect(stderr).toContain('redis: redis://');
});
