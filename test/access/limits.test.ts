import { LIMITS } from '@hintgate/protocol';
import { rpcBody } from '../bench/load';
import { startProduct, type Product } from '../support/product';

let product: Product;
beforeAll(async () => {
  product = await startProduct();
});

const whoami = rpcBody('access.whoami', {});
const nested = (levels: number): unknown => (levels === 0 ? 1 : { a: nested(levels - 1) });
const asking = (params: object) => rpcBody('mcp.context', { context_hint: 'search', ...params });
const message = (bytes: number) => ({ role: 'user', content: 'a '.repeat(bytes / 2) });

test.each<[keyof typeof LIMITS, (size: number) => unknown, RegExp]>([
  ['nesting', (size) => rpcBody('chain.create', { metadata: nested(size - 2) }), /64 levels/],
  ['batchEntries', (size) => Array.from({ length: size }, () => whoami), /at most 100/],
  ['questionChars', (size) => asking({ question: '问'.repeat(size) }), /32000/],
  [
    'queryChars',
    (size) => rpcBody('sql.query', { source: 'demo', query: 'SELECT 1'.padEnd(size) }),
    /200000/,
  ],
  ['nameChars', (size) => asking({ scope_id: 'x'.repeat(size) }), /256/],
  ['maxTokens', (size) => asking({ max_tokens: size }), /10000000/],
  ['timeoutMs', (size) => asking({ timeout_ms: size }), /600000/],
  ['bodyBytes', (size) => JSON.stringify(whoami).padEnd(size), /16 MB/],
])('%s is served at its limit and refused past it', async (limit, bodyOf, refusal) => {
  const served = (await product.post(bodyOf(LIMITS[limit]))).body;
  expect([served].flat().flatMap((reply) => reply.error ?? [])).toEqual([]);
  expect((await product.post(bodyOf(LIMITS[limit] + 1))).body.error.message).toMatch(refusal);
});

test('a message past its limit is refused, with those sent beside it', async () => {
  const { chain_id } = await product.call('chain.create');
  const messages = [message(2), message(LIMITS.messageBytes + 2)];
  const error = await product.fail('chain.append', { chain_id, messages });
  expect(error.message).toContain(String(LIMITS.messageBytes));
  expect((await product.call('chain.get', { chain_id })).objects).toEqual([]);
});
