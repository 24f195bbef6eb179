import { readFileSync } from 'node:fs';
import { HintgateClient } from '@hintgate/client/client';
import { describeProduct, MODE, startProduct, type Product } from '../support/product';

const KEY = 'member-key-0123456789abcdef0123456789';
const ADMIN = { key: 'admin-key-0123456789abcdef0123456789' };
const READER = { key: 'reader-key-0123456789abcdef0123456789' };

const config = {
  sources: { demo: { type: 'demo' } },
  keys: [
    { name: 'member', key: KEY },
    { name: 'admin', ...ADMIN, admin: true },
    { name: 'reader', ...READER, readonly: true },
  ],
};

const note = (content: string, fields = {}) => [{ role: 'user', content, ...fields }];

describeProduct('chains', () => {
  let product: Product;
  beforeAll(async () => {
    product = await startProduct({ config, key: KEY, workers: MODE === 'team' ? 1 : 0 });
  });

  test('only an admin unlocks or erases, and a read-only key only reads', async () => {
    const object = { chain_id: 'guarded', id: 'rule' };
    await product.call('chain.append', {
      chainId: 'guarded',
      create: true,
      messages: note('Be kind.', { id: 'rule', status: 'locked' }),
    });
    expect((await product.fail('chain.update', { ...object, status: 'active' })).code).toBe(-32003);
    expect((await product.fail('chain.erase', object)).code).toBe(-32003);
    expect((await product.fail('chain.fork', { chain_id: 'guarded' }, READER)).code).toBe(-32003);
    expect((await product.call('chain.render', { chain_id: 'guarded' }, READER)).included).toEqual([
      'rule',
    ]);
    expect(
      (await product.call('chain.update', { ...object, status: 'active' }, ADMIN)).status,
    ).toBe('active');
    await product.call('chain.erase', object, ADMIN);
    expect(JSON.stringify(await product.call('chain.get', { chain_id: 'guarded' }))).not.toContain(
      'kind',
    );
  });

  test('the client library renders a window with gateway context inside its budget', async () => {
    const client = new HintgateClient({ url: product.url, key: KEY });
    const { chain_id } = await client.call('chain.create');
    await client.call('chain.append', { chain_id, messages: note('Which tables hold orders?') });
    const window = await client.call('chain.render', {
      chain_id,
      format: 'gemini',
      max_tokens: 600,
      context_hint: 'schema',
    });
    expect(window.hints?.schema?.status).toBe('ok');
    expect(JSON.stringify(window.request)).toMatch(
      /Context from the gateway.*orders.*Which tables/,
    );
    expect(window.tokens).toBeLessThanOrEqual(600);
  });

  test('two models share a chain through MCP tools', async () => {
    const headers = { accept: 'application/json, text/event-stream' };
    const tool = async (name: string, args: object) =>
      (await product.call('tools/call', { name, arguments: args }, { headers })).content[0].text;
    await tool('chain_append', {
      chain_id: 'main',
      messages: [...note('The task'), ...note('A hint', { audience: ['coder'] })],
    });
    await tool('chain_fork', { chain_id: 'main', new_chain_id: 'sub' });
    await tool('chain_append', {
      chain_id: 'sub',
      model: 'coder',
      messages: [{ id: 'done', role: 'assistant', content: 'The code' }],
    });
    await tool('chain_append', { chain_id: 'main', from_chain_id: 'sub', ids: ['done'] });
    expect(await tool('chain_read', { chain_id: 'sub', model: 'coder' })).toContain('A hint');
    const main = await tool('chain_read', { chain_id: 'main', model: 'writer' });
    expect(main).toMatch(/The task\n.*assistant \(by coder; sampled; from sub\)\n  The code/);
    expect(main).not.toContain('A hint');
  });

  test('appends from several gateways land in one order, survive SIGKILL, and are retried safely', async () => {
    const { chain_id } = await product.call('chain.create', {});
    const doomed = await product.startGateway();
    const gateways = [doomed, ...product.gateways];
    const acknowledged = new Map<string, string>();
    const send = async (gateway: (typeof gateways)[number], key: string) =>
      (await gateway.call('chain.append', { chain_id, idempotency_key: key, messages: note(key) }))
        .head;
    const writers = Array.from({ length: 12 }, async (_, writer) => {
      for (let count = 0; count < 15; count += 1) {
        const key = `${writer}.${count}`;
        const gateway = gateways[writer % gateways.length]!;
        acknowledged.set(await send(gateway, key).catch(() => send(product.first, key)), key);
        if (gateway === doomed && count === 5) doomed.child.kill('SIGKILL');
      }
    });
    await Promise.all(writers);
    const { objects } = await product.call('chain.get', { chain_id });
    expect(doomed.child.killed).toBe(true);
    expect(new Map(objects.map(({ id, content }: any) => [id, content]))).toEqual(acknowledged);
    expect(objects.map(({ parent_id }: any) => parent_id)).toEqual([
      null,
      ...objects.slice(0, 179).map(({ id }: any) => id),
    ]);
    expect(acknowledged.get(await send(product.first, '0.0'))).toBe('0.0');
  });

  test("the docs' examples run", async () => {
    const page = readFileSync('docs/chains.md', 'utf8');
    const bodies = [...page.matchAll(/```json\n(\{\s*"method"[^`]+)```/g)].map(([, body]) =>
      JSON.parse(body!),
    );
    const replies = [];
    for (const body of bodies) replies.push((await product.post(body)).body);
    expect(replies.filter(({ error }) => error)).toEqual([]);
    expect(replies[1].result).toMatchObject(
      JSON.parse(/```json\n(\{\s*"request"[^`]+)```/.exec(page)![1]!),
    );
  });
});
