import { Deadline, HintgateError, Span, type Dispatcher, type Source } from '@hintgate/protocol';
import { QueueConsumer } from '@hintgate/redis/consumer';
import { QueueDispatcher } from '@hintgate/redis/dispatcher';
import { HostedSource } from '@hintgate/sources/hosted-source';
import { Queue } from 'bullmq';
import fc from 'fast-check';
import { Redis } from 'ioredis';
import { describeWith } from '../support/programs';
import { eventually, onCleanUp } from '../support/scratch';
import { REDIS_PROGRAMS, startRedis } from '../support/servers';

const log = { debug() {}, info() {}, warn() {}, error() {} };
const info: any = { name: 'a', revision: 'r1', timeoutMs: 60_000, concurrency: 64, retries: 0 };

/** Every call that reached the source. One with `hold` ends when the test says so. */
let calls: any[] = [];
beforeEach(() => void (calls = []));

function hostNamed(host: string): Dispatcher {
  const source: Source = {
    resolve: ({ params, signal, work }) =>
      new Promise((resolve) => {
        calls.push({ host, params, signal, work, resolve });
        if (params.refuse) throw new HintgateError('params', 'refused', 'No.', { why: [1] });
        if (params.crash) throw new Error('boom');
        if (params.waitMs) setTimeout(resolve, params.waitMs as number, null);
        else if (!params.hold)
          resolve(params.size ? 'é'.repeat(params.size as number) : params.echo);
      }),
  };
  return new HostedSource(info, async () => source);
}

function begin(dispatcher: Dispatcher, params: any, options: any = {}) {
  const { ms = 60_000, revision = 'r1', span = new Span('test') } = options;
  const deadline = new Deadline(ms);
  const input = { params, context: {}, tenant: 't', scope: 's' };
  const result = dispatcher
    .run({ source: 'a', revision, op: 'resolve', input }, { deadline, span, owner: 't/ci' })
    .then(({ value }) => value)
    .finally(() => deadline.release());
  result.catch(() => {});
  return { result, deadline, span };
}

const untilCalled = (times: number) => eventually(() => expect(calls).toHaveLength(times));

function behavesAsADispatcher(dispatcher: () => Dispatcher) {
  it('returns any JSON unchanged, each to its own caller', async () => {
    const property = fc.asyncProperty(fc.array(fc.jsonValue({ maxDepth: 2 })), async (values) => {
      const outputs = await Promise.all(values.map((echo) => begin(dispatcher(), { echo }).result));
      expect(JSON.stringify(outputs)).toBe(JSON.stringify(values));
    });
    await fc.assert(property, { seed: 4, numRuns: 30 });
  });

  it('returns results that together outgrow what Redis buffers for a subscriber', async () => {
    const all = Array.from({ length: 6 }, () => begin(dispatcher(), { size: 3_500_000 }).result);
    for (const text of await Promise.all(all)) expect(text).toHaveLength(3_500_000);
  });

  it('keeps the kind, reason and details of an error', async () => {
    await expect(begin(dispatcher(), { refuse: true }).result).rejects.toMatchObject({
      kind: 'params',
      reason: 'refused',
      message: 'No.',
      details: { why: [1] },
    });
    await expect(begin(dispatcher(), { crash: true }).result).rejects.toMatchObject({
      reason: 'source_failed',
    });
  });

  it('answers a quick step while a slow one of the same turn runs', async () => {
    const slow = begin(dispatcher(), { hold: true });
    const quick = [1, 2, 3].map((echo) => begin(dispatcher(), { echo }).result);
    expect(await Promise.all(quick)).toEqual([1, 2, 3]);
    await untilCalled(4);
    calls.find(({ params }) => params.hold).resolve('late');
    expect(await slow.result).toBe('late');
  });

  it("carries the owner, and stops the source's work on a cancellation", async () => {
    const { result, deadline } = begin(dispatcher(), { hold: true });
    await untilCalled(1);
    expect(calls[0].work.owner).toBe('t/ci');
    deadline.abort();
    await expect(result).rejects.toMatchObject({ reason: 'cancelled' });
    await eventually(() => expect(calls[0].signal.aborted).toBe(true));
  });

  it("stops the source's work at the deadline", async () => {
    const { result } = begin(dispatcher(), { hold: true }, { ms: 200 });
    await expect(result).rejects.toMatchObject({ reason: 'deadline_exceeded' });
    await eventually(() => expect(calls.every(({ signal }) => signal.aborted)).toBe(true));
  });
}

describe('the embedded dispatcher', () => {
  const host = hostNamed('here');
  behavesAsADispatcher(() => host);
});

describeWith(REDIS_PROGRAMS, 'the queue dispatcher', () => {
  let url: string;
  let redis: Redis;
  let dispatcher: QueueDispatcher;
  const traceparents: unknown[] = [];

  async function startConsumer(name: string, revisions: string[], at = url) {
    const consumer = new QueueConsumer({
      url: at,
      host: hostNamed(name),
      offer: () => ({ serves: Object.fromEntries(revisions.map((r) => [r, 'a'])), lacks: [] }),
      startTrace: (_span, traceparent) => void traceparents.push(traceparent),
      observe() {},
      log,
    });
    onCleanUp(() => consumer.close());
    await consumer.started;
    return consumer;
  }

  const untilWorkers = (count: number) =>
    eventually(() => expect(dispatcher.status().workers).toHaveLength(count));

  async function jobsAdded() {
    const counters = await redis.keys('hintgate:worker-*:id');
    return (await Promise.all(counters.map((key) => redis.get(key)))).reduce((a, b) => a + +b!, 0);
  }

  beforeAll(async () => {
    ({ url } = await startRedis());
    redis = new Redis(url);
    onCleanUp(() => redis.disconnect());
    await Promise.all([
      startConsumer('one', ['r1', 'slow']),
      startConsumer('two', ['r1', 'r2', 'slow']),
    ]);
    dispatcher = new QueueDispatcher({ url, store: 's', onElder() {}, followMs: 60_000, log });
    onCleanUp(() => dispatcher.close());
    dispatcher.configure(['r1']);
    await dispatcher.started;
  });

  behavesAsADispatcher(() => dispatcher);

  async function jobsFor(length: number, revision: string, params = {}) {
    // Jobs are added in order, so after this answer no earlier cancellation is on its way.
    await begin(dispatcher, {}).result;
    calls = [];
    const before = await jobsAdded();
    await Promise.all(Array.from({ length }, () => begin(dispatcher, params, { revision }).result));
    return (await jobsAdded()) - before;
  }

  it('puts the steps of one turn into one job for each worker, in equal shares', async () => {
    // After a pause of this process, one worker may look silent for a heartbeat.
    await eventually(async () => {
      expect(await jobsFor(40, 'r1')).toBe(2);
      expect(calls.filter(({ host }) => host === 'one')).toHaveLength(20);
    });
  });

  it('keeps a few steps that have proved cheap in one job, and shares out slow ones', async () => {
    await eventually(async () => expect(await jobsFor(12, 'r1')).toBe(1));
    await jobsFor(4, 'slow', { waitMs: 30 });
    await eventually(async () => expect(await jobsFor(4, 'slow', { waitMs: 30 })).toBe(2));
  });

  it('sends a step only to a worker that announced its revision', async () => {
    for (let echo = 0; echo < 4; echo++)
      await begin(dispatcher, { echo }, { revision: 'r2' }).result;
    expect(calls.map(({ host }) => host)).toEqual(['two', 'two', 'two', 'two']);
    await expect(begin(dispatcher, {}, { revision: 'r3' }).result).rejects.toMatchObject({
      reason: 'no_worker',
      message: expect.stringContaining('other settings'),
    });
  });

  it('does not mix with a team on another database of the server', async () => {
    await startConsumer('foreign', ['r4'], `${url}/1`);
    await expect(begin(dispatcher, {}, { revision: 'r4' }).result).rejects.toMatchObject({
      reason: 'no_worker',
    });
  });

  it('holds a step of a new config until a worker has followed', async () => {
    dispatcher.configure(['r1', 'r5']);
    const { result } = begin(dispatcher, { echo: 'new' }, { revision: 'r5' });
    expect(dispatcher.status().problems).toEqual(['1 of 2 sources have no live worker.']);
    await begin(dispatcher, {}, { revision: 'unknown' }).result.catch(() => {});
    const follower = await startConsumer('follower', ['r5']);
    expect(await result).toBe('new');
    await follower.close();
    await untilWorkers(2);
  });

  it('carries the trace, and reports the wait and the worker as spans', async () => {
    const span = new Span('test');
    const trace: any = { traceparent: '00-parent', child: () => trace, end() {} };
    span.trace = trace;
    await begin(dispatcher, { echo: 1 }, { span }).result;
    expect(traceparents.at(-1)).toBe('00-parent');
    expect(span.children).toMatchObject([
      { name: 'queue', duration: expect.any(Number) },
      {
        name: 'worker',
        attributes: { worker: expect.stringContaining(`${process.pid}`) },
        children: [{ name: 'source' }],
      },
    ]);
  });

  it('never starts a step that was cancelled or expired on its way', async () => {
    begin(dispatcher, { echo: 'cancelled' }, { revision: 'r2' }).deadline.abort();
    const expired = begin(dispatcher, { echo: 'expired' }, { revision: 'r2', ms: -5000 });
    await expect(expired.result).rejects.toMatchObject({ reason: 'deadline_exceeded' });
    await begin(dispatcher, { echo: 'last' }, { revision: 'r2' }).result;
    expect(calls.map(({ params }) => params.echo)).toEqual(['last']);
  });

  it('leaves no job behind, and no key of a worker that has left', async () => {
    await eventually(async () => {
      const keys = await redis.keys('*');
      expect(keys.filter((key) => !/:(members|meta|id|events|marker)$/.test(key))).toEqual([]);
      expect(new Set(keys.flatMap((key) => /worker-\w+/.exec(key) ?? [])).size).toBe(2);
    });
  });

  it('recovers when its connections are cut, and keeps no more of them', async () => {
    const connections = async () =>
      String(await redis.client('LIST'))
        .trim()
        .split('\n').length;
    const before = await connections();
    const { result } = begin(dispatcher, { hold: true });
    await untilCalled(1);
    await redis.client('KILL', 'TYPE', 'normal');
    await expect(result).rejects.toMatchObject({ reason: 'queue_unavailable' });
    await eventually(() => expect(calls[0].signal.aborted).toBe(true));
    await untilWorkers(2);
    expect(await begin(dispatcher, { echo: 'back' }).result).toBe('back');
    await eventually(async () => expect(await connections()).toBeLessThanOrEqual(before));
  });

  it("recovers alone when a dead worker's jobs have filled the server", async () => {
    const dead = new Queue('worker-dead', { connection: redis, prefix: 'hintgate' });
    await dead.add('steps', 'x'.repeat(9_000_000));
    await dead.close();
    await redis
      .multi()
      .hset('hintgate:members', 'worker-dead', '0 {}')
      .config('SET', 'maxmemory', '8mb')
      .exec();
    await eventually(async () => expect(await redis.keys('*dead*')).toEqual([]));
    expect(await eventually(() => begin(dispatcher, { echo: 'back' }).result)).toBe('back');
  });

  it('answers steps whose jobs were lost when Redis was emptied', async () => {
    const results = [];
    for (let echo = 0; echo < 200; echo++) {
      results.push(begin(dispatcher, { echo }).result);
      await (echo % 50 === 25 ? redis.flushall() : new Promise(setImmediate));
    }
    expect(await Promise.all(results)).toEqual(results.map((_, echo) => echo));
  });
});
