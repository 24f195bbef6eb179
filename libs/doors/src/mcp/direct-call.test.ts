import { HintgateError, LOCAL_CALLER } from '@hintgate/protocol';
import fc from 'fast-check';
import { Exchange } from '../methods/exchange';
import { McpHttpDoor } from './http-door';

const MODERN = '2026-07-28';
const key = (name: string) => `io.modelcontextprotocol/${name}`;
const TRACEPARENT = '00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01';
const FROZEN = Object.freeze({ text: 'kept "表"\n'.repeat(500), hints: {} });

// The reply shows all that reached the method, so that a difference on the way in shows too.
const door = new McpHttpDoor({
  config: { sources: [] },
  describe: () => ({ hints: [], sources: [], skills: [] }),
  invoker: {
    refuse() {},
    async answer(method: string, params: any, { traceparent }: Exchange, show: any) {
      if (params.question === 'fail') throw new HintgateError('params', 'bad', 'Say "less".');
      const shown = { text: JSON.stringify([method, params, traceparent]), hints: {} };
      return [Buffer.from(JSON.stringify(show(params.question === 'kept' ? FROZEN : shown)))];
    },
  },
} as any);

const exchange = () => new Exchange('mcp', LOCAL_CALLER, 'r');

/** Whether the direct path took the request. If it did, the SDK must answer the same. */
async function expectSameDownBoth(message: object, headers: Record<string, string>) {
  const copy = () => JSON.parse(JSON.stringify(message));
  const direct = await door.direct(copy(), exchange(), headers, 'schema');
  if (!direct || direct.error) return false;
  const { signal } = new AbortController();
  const response = await door.throughSdk(copy(), exchange(), headers, 'schema', signal);
  expect([response.status, JSON.parse(await response.text())]).toEqual([
    200,
    JSON.parse(Buffer.concat(direct.parts).toString()),
  ]);
  return true;
}

const call = (params: object, id: unknown = 1) => ({
  jsonrpc: '2.0',
  id,
  method: 'tools/call',
  params,
});
const envelope = { [key('protocolVersion')]: MODERN, [key('clientCapabilities')]: {} };
const modernHeaders = (name: string) => ({
  'mcp-protocol-version': MODERN,
  'mcp-method': 'tools/call',
  'mcp-name': name,
});

test.each([
  undefined,
  { question: '张三 \u2028 "quoted"' },
  { question: 'fail' },
  { question: 'kept' },
  { question: 'kept', max_tokens: 90_000 },
  { params: 7 },
])('arguments %j take the direct path in both eras, and get what the SDK gives', async (args) => {
  const params = { name: 'get_context', arguments: args };
  const meta = { traceparent: TRACEPARENT, progressToken: 4, 'claudecode/toolUseId': 'a' };
  const client = { [key('clientInfo')]: { name: 'client', version: '1' } };
  const taken = [
    await expectSameDownBoth(call(params), {}),
    await expectSameDownBoth(call({ ...params, _meta: meta }, 'a"b'), {
      'mcp-protocol-version': '2025-11-25',
    }),
    await expectSameDownBoth(
      call({ ...params, _meta: { ...envelope, ...client, ...meta } }, 0),
      modernHeaders('get_context'),
    ),
  ];
  expect(taken).toEqual([true, true, true]);
});

test("a traceparent in _meta becomes the request's", async () => {
  const traced = exchange();
  await door.direct(
    call({ name: 'get_context', _meta: { traceparent: TRACEPARENT } }),
    traced,
    {},
    undefined,
  );
  expect(traced.traceparent).toBe(TRACEPARENT);
});

test('the direct path takes no request that the SDK would answer otherwise', async () => {
  const mostly = (usual: unknown, ...odd: unknown[]) =>
    fc.oneof({ weight: 7, arbitrary: fc.constant(usual) }, fc.constantFrom(...odd));
  const request = (modern: boolean) =>
    fc.record({
      id: mostly(1, 'x', -1, 1.5, null),
      extra: mostly(undefined, 1),
      params: fc.record({
        name: mostly('sql_query', 'get_context', 'other', 5),
        arguments: mostly({ query: 'SELECT 1' }, undefined, [], 5),
        task: mostly(undefined, {}),
        _meta: fc.record({
          [key('protocolVersion')]: mostly(modern ? MODERN : undefined, MODERN, '2025-11-25', null),
          [key('clientCapabilities')]: mostly(modern ? {} : undefined, undefined, [], { roots: 5 }),
          [key('clientInfo')]: mostly(undefined, { name: 'a', version: '1' }, { name: 'a' }),
          [key('logLevel')]: mostly(undefined, 'loud'),
          progressToken: mostly(undefined, 'a', 1.5, {}),
          traceparent: mostly(TRACEPARENT, 5),
        }),
      }),
      headers: fc.record({
        'mcp-protocol-version': mostly(modern ? MODERN : '2025-06-18', undefined, MODERN, '1999'),
        'mcp-method': mostly('tools/call', undefined, 'tools/list'),
        'mcp-name': mostly('sql_query', undefined, 'get_context'),
      }),
    });
  const taken: boolean[] = [];
  await fc.assert(
    fc.asyncProperty(fc.boolean().chain(request), async ({ headers, ...rest }) => {
      const message = { jsonrpc: '2.0', method: 'tools/call', ...rest };
      taken.push(await expectSameDownBoth(message, JSON.parse(JSON.stringify(headers))));
    }),
    { seed: 3, numRuns: 500 },
  );
  expect(taken.filter(Boolean).length).toBeGreaterThan(50);
  expect(taken.filter((direct) => !direct).length).toBeGreaterThan(50);
});
