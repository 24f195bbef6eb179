import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as StdioV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as HttpV1 } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ENTRY } from '../support/process';
import { startProduct, type Product } from '../support/product';
import { onCleanUp } from '../support/scratch';
import { MODERN, shop, textOf } from './kit';

const { folder, config, marked } = shop();
const info = { name: 'test', version: '1' };
const clients: Record<string, any> = {};
const faults: unknown[] = [];
let product: Product;

const v2 = (mode: any) => new Client(info, { versionNegotiation: { mode } });

beforeAll(async () => {
  product = await startProduct({ folder, config });
  const url = new URL(`${product.url}/mcp`);
  const args = [ENTRY, 'stdio', ...product.args];
  const stdio = { command: process.execPath, args, stderr: 'ignore' as const };
  const pairs: Record<string, [any, unknown]> = {
    'v1 over HTTP': [new ClientV1(info), new HttpV1(url)],
    'v1 over stdio': [new ClientV1(info), new StdioV1(stdio)],
    'v2, old era, over HTTP': [v2('legacy'), new StreamableHTTPClientTransport(url)],
    'v2 over HTTP': [v2('auto'), new StreamableHTTPClientTransport(url)],
    'v2 over stdio': [v2({ pin: MODERN }), new StdioClientTransport(stdio)],
  };
  await Promise.all(
    Object.entries(pairs).map(async ([name, [client, transport]]) => {
      clients[name] = client;
      client.onerror = (error: Error) => faults.push([name, error.message]);
      onCleanUp(() => client.close());
      await client.connect(transport);
    }),
  );
});

describe.each([
  'v1 over HTTP',
  'v1 over stdio',
  'v2, old era, over HTTP',
  'v2 over HTTP',
  'v2 over stdio',
])('the official client, %s', (name) => {
  const call = (tool: string, args: object) =>
    clients[name].callTool({ name: tool, arguments: args });

  test('lists and calls tools and prompts, and reads nothing but protocol', async () => {
    const client = clients[name];
    expect(client.getInstructions()).toContain('get_context');
    expect((await client.listTools()).tools).toHaveLength(7);
    expect(textOf(await call('sql_query', { query: 'SELECT name FROM users' }))).toContain('张三');
    expect(textOf(await call('get_context', { question: 'orders' }))).toContain('user_id');
    expect(textOf(await call('sql_query', { query: 'DELETE FROM users' }), true)).toMatch(/read/);
    await expect(call('get_contex', {})).rejects.toThrow('get_context');
    expect((await client.listPrompts()).prompts).toMatchObject([
      { name: 'write_ui' },
      { name: 'describe_database' },
    ]);
    const given = { name: 'write_ui', arguments: { theme: 'dark', part: 'a menu' } };
    expect((await client.getPrompt(given)).messages[0].content.text).toContain('#0af');
    expect(faults).toEqual([]);
  });
});

test('the v2 client finds the new era', () => {
  expect(clients['v2 over HTTP'].getNegotiatedProtocolVersion()).toBe(MODERN);
  expect(clients['v2 over stdio'].getNegotiatedProtocolVersion()).toBe(MODERN);
});

test.each(['v1 over stdio', 'v2 over stdio', 'v2 over HTTP'])('%s cancels a call', async (name) => {
  const mark = name.replaceAll(' ', '-');
  const controller = new AbortController();
  const params = { name: 'get_context', arguments: { context_hint: 'waits', mark } };
  const options = [...(name.startsWith('v1') ? [undefined] : []), { signal: controller.signal }];
  const called = clients[name].callTool(params, ...options).catch(() => 'aborted');
  await marked(`${mark}.started`);
  controller.abort();
  expect(await called).toBe('aborted');
  await marked(`${mark}.cancelled`);
});

test('two stdio processes and a server share one data folder, and lose no write', async () => {
  const writers = ['v1 over stdio', 'v2 over stdio', 'v2 over HTTP'];
  const contents = writers.flatMap((name) => Array.from({ length: 15 }, (_, at) => [name, at]));
  await Promise.all(
    contents.map(async ([name, at]) => {
      const messages = [{ role: 'user', content: `${name} ${at}` }];
      const params = { name: 'chain_append', arguments: { chain_id: 'shared', messages } };
      textOf(await clients[name!].callTool(params));
    }),
  );
  const { objects } = await product.call('chain.get', { chain_id: 'shared' });
  expect(
    objects
      .map(({ content }: any) => content)
      .toSorted((a: string, b: string) => a.localeCompare(b)),
  ).toEqual(
    contents.map((parts) => parts.join(' ')).toSorted((a: string, b: string) => a.localeCompare(b)),
  );
  objects
    .slice(1)
    .forEach(({ parent_id }: any, at: number) => expect(parent_id).toBe(objects[at].id));
});
