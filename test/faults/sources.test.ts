import { execFileSync } from 'node:child_process';
import { startProduct, type Mode, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, scratchFolder } from '../support/scratch';
import { REDIS_PROGRAMS } from '../support/servers';
import { counterSource, POINT_QUERY, readiness, remote, untilStatus } from './probes';
import { startUpstream, type Upstream } from './upstream';

const IN_FLIGHT = 20;
/** A process that kept more than this would be ended by Node. */
const HEAP_MB = 128;

/** The processes that are running, with their parents. */
function processes() {
  const lines = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,stat=']).toString().trim().split('\n');
  return lines
    .map((line) => line.trim().split(/\s+/))
    .filter(([, , state]) => !state!.startsWith('Z'))
    .map(([pid, parent]) => ({ pid: Number(pid), parent: Number(parent) }));
}

function suite(mode: Mode) {
  let product: Product;
  let upstream: Upstream;

  const report = async (hint: string, more = {}) =>
    (await product.call('mcp.context', { ...remote('same'), context_hint: hint, ...more })).hints[
      hint
    ];

  beforeAll(async () => {
    const folder = scratchFolder();
    upstream = await startUpstream(folder);
    const sources = {
      shop: counterSource(folder),
      remote: { ...upstream.source, timeout_ms: 100_000, concurrency: 4, retries: 0 },
      hasty: { ...upstream.source, timeout_ms: 300 },
    };
    const config = { sources, limits: { in_flight: IN_FLIGHT } };
    const workers = mode === 'team' ? 1 : 0;
    const nodeArgs = [`--max-old-space-size=${HEAP_MB}`];
    product = await startProduct({ mode, folder, config, gateways: 1, workers, nodeArgs });
  });

  it('cuts off a source that is down, serves its last value on request, and probes it', async () => {
    expect((await report('remote')).status).toBe('ok');
    upstream.mood = 'down';
    for (let count = 0; count < 5; count++) expect((await report('remote')).status).toBe('failed');
    await eventually(async () =>
      expect((await report('remote')).message).toContain('keeps failing'),
    );
    expect(await report('remote', { allow_stale: true })).toMatchObject({
      status: 'stale',
      age_ms: expect.any(Number),
    });
    expect((await readiness(product)).status).toBe('degraded');
    expect((await product.call('sql.query', POINT_QUERY)).data).toEqual([{ n: 0 }]);

    upstream.mood = 'well';
    await eventually(async () => expect((await report('remote')).status).toBe('ok'));
    expect((await readiness(product)).status).toBe('ok');
  });

  it("cuts off a slow source for its own timeout, and never for a caller's", async () => {
    upstream.mood = 'slow';
    const six = (hint: string, more = {}) =>
      Promise.all(Array.from({ length: 6 }, () => report(hint, more)));
    for (const { status } of await six('remote', { timeout_ms: 100 }))
      expect(status).toBe('timeout');
    expect((await readiness(product)).status).toBe('ok');
    await six('hasty');
    await eventually(async () =>
      expect((await report('hasty')).message).toContain('keeps failing'),
    );

    upstream.mood = 'well';
    expect((await report('remote')).status).toBe('ok');
    await eventually(async () => expect((await report('hasty')).status).toBe('ok'));
  });

  it('never cuts off a database for bad SQL', async () => {
    for (const query of ['SELEC 1', 'SELECT nothing FROM counter', 'SELECT json(char(123))']) {
      for (let count = 0; count < 6; count++) await product.fail('sql.query', { query });
      expect((await product.call('sql.query', POINT_QUERY)).data).toEqual([{ n: 0 }]);
    }
    await untilStatus(product, 'ok');
  });

  it('keeps to the cap of a source, and refuses load past the limit without keeping it', async () => {
    const body = { jsonrpc: '2.0', id: 1, method: 'mcp.context', params: remote('hold-crowd') };
    const replies = Array.from({ length: IN_FLIGHT + 10 }, () => product.post(body));
    const refusal = await Promise.race(replies);
    expect(refusal.status).toBe(503);
    expect(Number(refusal.headers.get('retry-after'))).toBeGreaterThan(0);
    await upstream.call('hold-crowd', 4);
    const held = () => upstream.calls.filter(({ tag }) => tag === 'hold-crowd');
    const heavy = { ...body, params: remote('x'.repeat(1_000_000)) };
    for (let megabytes = 0; megabytes < HEAP_MB; megabytes += 8) {
      const flood = await Promise.all(Array.from({ length: 8 }, () => product.post(heavy)));
      expect(flood.map(({ status }) => status)).toEqual(flood.map(() => 503));
    }
    expect(held()).toHaveLength(4);

    const releasing = setInterval(() => held().forEach((call) => call.answer()), 10);
    const statuses = (await Promise.all(replies)).map(({ status }) => status);
    clearInterval(releasing);
    expect(new Set(statuses)).toEqual(new Set([200, 503]));
  });

  it('on SIGTERM, turns unready, answers what is running, and leaves no child', async () => {
    const ours = [...product.gateways, ...product.workers].map(({ pid }) => pid);
    const children = processes().filter(({ parent }) => ours.includes(parent));
    expect(children.length).toBeGreaterThan(0);
    const reply = product.call('mcp.context', remote('hold-last'));
    const call = await upstream.call('hold-last');
    const exits = product.stop();
    await eventually(async () =>
      expect((await readiness(product).catch(() => undefined))?.code).not.toBe(200),
    );
    call.answer();
    expect((await reply).hints.remote.status).toBe('ok');
    expect(await exits).toEqual(ours.map(() => 0));
    await eventually(() => {
      const running = processes().map(({ pid }) => pid);
      expect(children.filter(({ pid }) => running.includes(pid))).toEqual([]);
    });
  });
}

describeWith(['ps'], 'faults of sources and of load, embedded', () => suite('embedded'));
describeWith(['ps', ...REDIS_PROGRAMS], 'faults of sources and of load, in a team', () =>
  suite('team'),
);
