import { once } from 'node:events';
import { request, type IncomingMessage } from 'node:http';
import { createInterface } from 'node:readline';
import { rpcBody, toolBody } from '../bench/load';
import { launch } from '../support/process';
import { startProduct, type Product } from '../support/product';
import { eventually } from '../support/scratch';

let product: Product;
const getLarge = rpcBody('chain.get', { chain_id: 'large' });
const reasonOf = ({ error }: any) => error?.data.reason;

beforeAll(async () => {
  product = await startProduct();
  const image = { type: 'image', media_type: 'image/png', data: 'A'.repeat(6 * 2 ** 20) };
  const messages = [1, 2].map(() => ({ role: 'user', content: [image] }));
  await product.call('chain.append', { chain_id: 'large', create: true, messages });
});

const deep = `{"a":${'['.repeat(4000)}${']'.repeat(4000)}}`;
const wide = JSON.stringify(Array(200_000).fill(0));

test.each([
  [rpcBody('mcp.context', { items: [{ id: 1, text: 'a', metadata: deep }] }), /nests more/],
  [rpcBody('sql.query', { query: 'SELECT :a', args: deep }), /nests more/],
  [rpcBody('sql.query', { query: 'SELECT 1', args: wide }), /JSON text/],
  [rpcBody('mcp.context', { table_name: wide }), /JSON text/],
  [toolBody('get_context', { params: deep }), /nests more/],
  [toolBody('sql_query', deep as any), /nests more/],
])('limits hold for values that arrive as JSON text: case %#', async (body, message) => {
  expect(JSON.stringify((await product.post(body)).body)).toMatch(message);
});

test('a body that is not UTF-8 is refused', async () => {
  const body = Buffer.from(JSON.stringify(rpcBody('chain.create', { chain_id: 'é' })), 'latin1');
  const response = await fetch(`${product.url}/mcp`, { method: 'POST', body });
  expect([response.status, await response.text()]).toEqual([400, expect.stringMatching(/UTF-8/)]);
});

describe("a batch's reply is bounded, and its writes still say what happened", () => {
  const batch = [...Array(12).fill(getLarge), rpcBody('chain.create', {})];
  function expectBounded(replies: any[]) {
    const reasons = replies.map(reasonOf);
    expect(reasons.slice(0, -1).filter((reason) => !reason)).toHaveLength(3);
    expect(new Set(reasons)).toEqual(new Set([undefined, 'batch_reply_too_large']));
    expect(replies.at(-1).result.chain_id).toBeDefined();
  }

  test('over HTTP', async () => expectBounded((await product.post(batch)).body));

  test('over stdio, which makes room again once the reply is read', async () => {
    const { child } = launch(['stdio', ...product.args]);
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    for (let round = 0; round < 3; round++) {
      child.stdin.write(`${JSON.stringify(batch)}\n`);
      expectBounded(JSON.parse((await lines.next()).value));
    }
  });
});

test('clients that never read get no more large replies, until they hang up', async () => {
  const responses: IncomingMessage[] = await Promise.all(
    Array.from({ length: 10 }, async () => {
      const sent = request(`${product.url}/mcp`, { method: 'POST', agent: false });
      return (await once(sent.end(JSON.stringify(getLarge)), 'response'))[0];
    }),
  );
  expect(responses.filter(({ statusCode }) => statusCode === 200)).toHaveLength(6);
  expect(reasonOf((await product.post(getLarge)).body)).toBe('unread_replies');
  expect((await product.call('chain.list')).chains).not.toEqual([]);

  for (const response of responses) response.destroy();
  await eventually(async () => expect((await product.post(getLarge)).status).toBe(200));
});
