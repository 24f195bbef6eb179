import { jest } from '@jest/globals';
import { ConnectionError, GatewayError, HintgateClient, TimeoutError } from './client';

type Answer = Response | Error | 'hang';

const success = () => Response.json({ jsonrpc: '2.0', id: 1, result: { hints: {} } });

const failure = (code: number, reason: string, init?: ResponseInit) =>
  Response.json({ error: { code, message: 'Why.', data: { reason, request_id: 'r-1' } } }, init);

const busy = (retryAfter: string) =>
  failure(-32006, 'rate_limited', { status: 429, headers: { 'retry-after': retryAfter } });

function clientOf(answers: Answer[], options = {}) {
  const sent: any[] = [];
  const client = new HintgateClient({
    ...options,
    async fetch(url, init) {
      sent.push({ url, ...init, body: JSON.parse(init!.body as string), at: Date.now() });
      const answer = answers.shift()!;
      if (answer instanceof Error) throw answer;
      return answer === 'hang' ? new Promise<never>(() => {}) : answer;
    },
  });
  return { client, sent };
}

/** The result or the error, on a clock that jumps to each timer in turn. */
async function outcomeOf(call: Promise<unknown>): Promise<any> {
  let outcome;
  const settle = (value: unknown) => (outcome = value);
  call.then(settle, settle);
  for (;;) {
    for (let turn = 0; turn < 5; turn++) await new Promise(setImmediate);
    if (outcome) return outcome;
    jest.advanceTimersToNextTimer();
  }
}

beforeEach(() => jest.useFakeTimers({ doNotFake: ['setImmediate', 'nextTick', 'queueMicrotask'] }));
afterEach(() => jest.useRealTimers());

test.each(['http://gate', 'http://gate/', 'http://gate/mcp', 'http://gate/mcp/'])(
  'posts to /mcp of %s, with the key and a new id each time',
  async (url) => {
    const { client, sent } = clientOf([success(), success()], { url, key: 'k\n' });
    expect(await client.context()).toEqual({ hints: {} });
    await client.query({ query: 'SELECT ?, ?', args: [2n ** 60n, 5n] as any });
    expect(sent[0]).toMatchObject({
      url: 'http://gate/mcp',
      headers: { authorization: 'Bearer k' },
    });
    expect(sent.map(({ body }) => body.id)).toEqual([1, 2]);
    expect(sent[1].body.params.args).toEqual(['1152921504606846976', 5]);
    expect(jest.getTimerCount()).toBe(0);
  },
);

test("a call's header replaces the client's, however each is spelt", async () => {
  const { client, sent } = clientOf([success()], { key: 'a', headers: { 'X-Context-Hint': 'b' } });
  await client.context({}, { headers: { Authorization: 'Bearer c', 'x-context-hint': 'd' } });
  expect(Object.fromEntries(new Headers(sent[0].headers))).toEqual({
    authorization: 'Bearer c',
    'content-type': 'application/json',
    'x-context-hint': 'd',
  });
});

test("throws the gateway's error, typed, and does not repeat it", async () => {
  const { client, sent } = clientOf([failure(-32602, 'unknown_hint')]);
  const error = await outcomeOf(client.context());
  expect(error).toBeInstanceOf(GatewayError);
  expect(error).toMatchObject({ kind: 'params', reason: 'unknown_hint', requestId: 'r-1' });
  expect(sent).toHaveLength(1);
});

test('makes three attempts at a read, each after a longer wait', async () => {
  const proxy = new Response('<h1>Bad gateway</h1>', { status: 502 });
  const { client, sent } = clientOf([failure(-32008, 'no_worker'), proxy, new Error('reset')]);
  expect(await outcomeOf(client.context())).toBeInstanceOf(ConnectionError);
  expect(sent).toHaveLength(3);
  expect(sent[1].at).toBeGreaterThan(sent[0].at);
  expect(sent[2].at - sent[1].at).toBeGreaterThanOrEqual(sent[1].at - sent[0].at);
});

test('never repeats a write that may have happened, but does one that was refused', async () => {
  const lost = clientOf([new Error('reset'), success()]);
  expect(await outcomeOf(lost.client.call('chain.create'))).toMatchObject({
    reason: 'unreachable',
  });
  expect(lost.sent).toHaveLength(1);
  const refused = clientOf([busy('1'), success()]);
  expect(await outcomeOf(refused.client.call('chain.create'))).toEqual({ hints: {} });
});

test('repeats an append under one idempotency key, and gives the next append another', async () => {
  const { client, sent } = clientOf([new Error('reset'), success(), success()]);
  const params = { chain_id: 'c', messages: [] };
  await outcomeOf(client.call('chain.append', params));
  await outcomeOf(client.call('chain.append', params));
  const [first, again, next] = sent.map(({ body }) => body.params.idempotency_key);
  expect(again).toBe(first);
  expect(next).not.toBe(first);
});

test('waits out Retry-After, in seconds or as a date, unless that passes its timeout', async () => {
  const date = new Date(Date.now() + 8000).toUTCString();
  const { client, sent } = clientOf([busy('3'), busy(date), success(), busy('60')]);
  expect(await outcomeOf(client.context())).toEqual({ hints: {} });
  expect(sent[1].at - sent[0].at).toBeGreaterThanOrEqual(3000);
  expect(sent[2].at).toBeGreaterThanOrEqual(Date.parse(date));
  expect(await outcomeOf(client.context())).toMatchObject({ kind: 'busy', retryAfterMs: 60_000 });
});

test.each([
  [{}, 15_000],
  [{ timeout_ms: 40_000 }, 41_000],
])('with params %j, hangs up after %d ms', async (params, ms) => {
  const { client, sent } = clientOf(['hang']);
  expect(await outcomeOf(client.context(params))).toBeInstanceOf(TimeoutError);
  expect(Date.now() - sent[0].at).toBe(ms);
  expect(sent[0].signal.aborted).toBe(true);
});

test.each<[string, () => Answer]>([
  ['a request', () => 'hang'],
  ['a wait', () => busy('5')],
])('an abort ends %s with its own reason', async (_what, answer) => {
  const { client, sent } = clientOf([answer()]);
  const controller = new AbortController();
  const reason = new Error('Enough.');
  setTimeout(() => controller.abort(reason), 100);
  expect(await outcomeOf(client.context({}, { signal: controller.signal }))).toBe(reason);
  expect(await outcomeOf(client.context({}, { signal: controller.signal }))).toBe(reason);
  expect(sent).toHaveLength(1);
});
