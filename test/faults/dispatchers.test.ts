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
    version: async () => host,
    resolve: ({ params, signal, work }) =>
      new Promise((resolve) => {
        calls.push({ host, params, signal, work, resolve });
        if (params.refuse) throw new HintgateError('params', 'refused', 'No.', { why: [1] });
        if (params.crash) throw new Error('boom');
        if (params.oddError) throw new HintgateError('params', 'odd', 'No.', { n: 1n as any });
        if (!params.hold) resolve(params.size ? 'é'.repeat(params.size as number) : params.echo);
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

function nested(depth: number) {
  let value: unknown[] = [];
  for (let level = 0; level < depth; level++) value = [value];
  return value;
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

  async function startConsumer(
    name: string,
    revisions: string[],
    at = url,
    host = hostNamed(name),
  ) {
    const consumer = new QueueConsumer({
      url: at,
      host,
      sources: () => ({ serves: Object.fromEntries(revisions.map((r) => [r, 'a'])), lacks: [] }),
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

  /** Opens a queue as an outside observer would. */
  function queueOf(revision: string) {
    const options = { connection: redis, prefix: 'hintgate', skipMetasUpdate: true };
    const queue = new Queue(`steps-${revision}`, options);
    onCleanUp(() => queue.close());
    return queue;
  }

  beforeAll(async () => {
    const server = await startRedis();
    redis = new Redis(server.url);
    onCleanUp(() => redis.disconnect());
    // Hosted servers commonly have this rule, which forbids INFO, CLIENT LIST and KEYS.
    await redis.call('ACL', 'SETUSER', 'team', 'on', '>secret', '~*', '&*', '+@all', '-@dangerous');
    url = server.url.replace('//', '//team:secret@');
    await Promise.all([startConsumer('one', ['r1']), startConsumer('two', ['r1', 'r2'])]);
    dispatcher = new QueueDispatcher({
      url,
      store: 's',
      onStoreMismatch() {},
      reloadGraceMs: 60_000,
      log,
    });
    onCleanUp(() => dispatcher.close());
    dispatcher.configure(['r1']);
    await dispatcher.started;
  });

  behavesAsADispatcher(() => dispatcher);

  it('puts the steps of one turn into jobs of up to 16', async () => {
    const results = Array.from({ length: 40 }, () => begin(dispatcher, { hold: true }).result);
    await untilCalled(40);
    const jobs = await queueOf('r1').getActive();
    const sizes = jobs.map(({ data }) => data.steps.length).filter((size) => size > 1);
    expect(sizes.sort((a, b) => a - b)).toEqual([8, 16, 16]);
    await eventually(() =>
      expect(dispatcher.status().queues).toContainEqual({
        name: 'a@r1',
        sources: ['a'],
        waiting: 0,
        active: 3,
      }),
    );
    for (const { resolve } of calls) resolve(null);
    await Promise.all(results);
  });

  it('lets the workers compete for steps, and has one of them name all versions', async () => {
    await eventually(async () => {
      await begin(dispatcher, {}).result;
      expect(new Set(calls.map(({ host }) => host)).size).toBe(2);
    });
    const version = async () => {
      const work = { deadline: new Deadline(60_000), span: new Span('test'), owner: '' };
      const step = { source: 'a', revision: 'r1', op: 'version', input: null } as const;
      return (await dispatcher.run(step, work).finally(() => work.deadline.release())).data;
    };
    const names = new Set();
    for (let count = 0; count < 20; count++) names.add(await version());
    expect(names.size).toBe(1);
  });

  it.each([
    ['an input too deep to write', { echo: nested(100_000) }, 'unsendable_input'],
    [
      'an input that a worker might not be able to write',
      { echo: nested(2000) },
      'unsendable_input',
    ],
    ['an input that is not JSON', { echo: 1n }, 'unsendable_input'],
    ['an error that is not JSON', { oddError: true }, 'internal_error'],
  ])('fails a step with %s, and no other of its job', async (_title, params, reason) => {
    const [before, bad, after] = [{ echo: 1 }, params, { echo: 2 }].map(
      (each) => begin(dispatcher, each).result,
    );
    await expect(bad).rejects.toMatchObject({
      reason,
      kind: expect.stringMatching(/params|internal/),
    });
    expect(await Promise.all([before, after])).toEqual([1, 2]);
    expect(dispatcher.status()).toMatchObject({ queue: 'closed', problems: [] });
  });

  it('fails a step whose output cannot be written, and no other of its job', async () => {
    const run = async ({ input }: any) => ({ value: nested(input.params.depth) });
    const consumer = await startConsumer('deep', ['r6'], url, { run } as Dispatcher);
    const [bad, good] = [100_000, 1].map(
      (depth) => begin(dispatcher, { depth }, { revision: 'r6' }).result,
    );
    await expect(bad).rejects.toMatchObject({ reason: 'internal_error' });
    expect(await good).toEqual([[]]);
    await consumer.close();
    await untilWorkers(2);
  });

  it('does not start a step that was cancelled while no worker took its job', async () => {
    const queue = queueOf('r2');
    await begin(dispatcher, { echo: 'first' }, { revision: 'r2' }).result;
    await queue.pause();
    const cancelled = begin(dispatcher, { echo: 'cancelled' }, { revision: 'r2' });
    const kept = begin(dispatcher, { echo: 'kept' }, { revision: 'r2' });
    await eventually(async () => expect(await queue.count()).toBe(1));
    const marks = async () => (await redis.keys('hintgate:cancelled:*')).length;
    const before = await marks();
    cancelled.deadline.abort();
    await eventually(async () => expect(await marks()).toBe(before + 1));
    await queue.resume();
    await kept.result;
    expect(calls.map(({ params }) => params.echo)).toEqual(['first', 'kept']);
  });

  it('stops the steps of a gateway that has gone', async () => {
    const other = new QueueDispatcher({
      url,
      store: 's',
      onStoreMismatch() {},
      reloadGraceMs: 0,
      log,
    });
    await other.started;
    begin(other, { hold: true });
    await untilCalled(1);
    other.close();
    await eventually(() => expect(calls[0].signal.aborted).toBe(true));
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

  it('leaves no job behind, and no queue of a revision that nobody uses', async () => {
    dispatcher.configure(['r1']);
    await eventually(async () => {
      const keys = await redis.keys('*');
      const lasting = /:(members|revisions|meta|id|events|marker|stalled-check)$/;
      for (const key of keys.filter((each) => !lasting.test(each))) {
        expect(key).toMatch(/^hintgate:cancelled:/);
        expect(await redis.pttl(key)).toBeGreaterThan(0);
      }
      const revisions = keys.flatMap((key) => /-(r\d):/.exec(key)?.[1] ?? []);
      expect(new Set(revisions)).toEqual(new Set(['r1', 'r2']));
      expect((await redis.smembers('hintgate:revisions')).sort()).toEqual(['r1', 'r2']);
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
    await queueOf('dead').add('steps', 'x'.repeat(9_000_000));
    await redis.multi().sadd('hintgate:revisions', 'dead').config('SET', 'maxmemory', '8mb').exec();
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

  it('has used no command that the server forbids', async () => {
    expect(await redis.call('ACL', 'LOG')).toEqual([]);
  });
});
