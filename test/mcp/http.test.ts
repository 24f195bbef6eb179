import { once } from 'node:events';
import { request as httpRequest } from 'node:http';
import { text as readText } from 'node:stream/consumers';
import { countTokens } from '@hintgate/text/tokens';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { startProduct, type Product } from '../support/product';
import { eventually } from '../support/scratch';
import { ENDLESS, ENVELOPE, MODERN, request, shop, textOf, toolCall } from './kit';

const { folder, config } = shop();
let product: Product;

beforeAll(async () => {
  product = await startProduct({ folder, config: { ...config, hosts: ['Gate.test'] } });
});

const tool = (name: string, args: unknown) => product.call('tools/call', { name, arguments: args });

const modernHeaders = (method: string) => ({
  'mcp-protocol-version': MODERN,
  'mcp-method': method,
});

const modern = (method: string, params = {}, headers = {}) =>
  product.post(request(method, { ...params, _meta: ENVELOPE }), {
    headers: { ...modernHeaders(method), ...headers },
  });

/** With only the headers given, which fetch would add to. */
async function bare(body: unknown, headers: Record<string, string> = {}) {
  const sent = httpRequest(`${product.url}/mcp`, { method: 'POST', headers });
  const [response] = await once(sent.end(Buffer.from(JSON.stringify(body))), 'response');
  return { status: response.statusCode, body: JSON.parse(await readText(response)) };
}

describe('what clients choke on', () => {
  test('tools have plain names and flat 2020-12 schemas, all on the first page', async () => {
    const { tools, nextCursor } = await product.call('tools/list');
    expect([tools.length, nextCursor]).toEqual([7, undefined]);
    expect(countTokens(JSON.stringify(tools))).toBeLessThanOrEqual(1000);
    for (const { name, inputSchema, outputSchema, annotations } of tools) {
      expect(name).toMatch(/^[a-z_]{1,32}$/);
      expect([inputSchema.type, outputSchema]).toEqual(['object', undefined]);
      expect(annotations.readOnlyHint ?? false).toBe(/context|query|read/.test(name));
      expect(JSON.stringify(inputSchema)).not.toMatch(/\$ref|\$schema|anyOf|oneOf|allOf|"type":\[/);
      const arrays = Object.values<any>(inputSchema.properties).filter(
        ({ type }) => type === 'array',
      );
      expect(arrays.filter(({ items }) => !items)).toEqual([]);
      new Ajv2020({ strict: true }).compile(inputSchema);
    }
  });

  test.each([
    {
      context_hint: '["schema","tokens"]',
      table_name: '["users"]',
      max_tokens: '500',
      params: '{"theme":"dark"}',
    },
    { contextHint: 'schema,tokens', tableName: 'users', maxTokens: 500, theme: 'dark' },
    {
      context_hint: 'schema+tokens',
      table_name: ['users'],
      params: { theme: 'dark' },
      source: '',
      max_tokens: 0,
      question: null,
      list: false,
    },
    '{"context_hint":"schema+tokens","table_name":"users","theme":"dark"}',
  ])('arguments as %j mean the same as clean ones', async (args) => {
    const clean = { context_hint: ['schema', 'tokens'], table_name: ['users'], theme: 'dark' };
    expect(textOf(await tool('get_context', args))).toBe(textOf(await tool('get_context', clean)));
  });

  test('a question given as "query" ranks the context, as a statement there does', async () => {
    const first = async (args: object) =>
      textOf(await tool('get_context', { ...args, context_hint: 'schema', limit: 1 }));
    for (const table of ['users', 'orders']) {
      const question = `How many ${table} are there?`;
      expect(await first({ query: question })).toBe(await first({ question }));
      expect(await first({ query: `SELECT * FROM ${table}` })).toContain(`\n${table} `);
    }
  });

  test('a model that fills in every field loses no message by it', async () => {
    const messages = [{ id: 'a', role: 'user', content: 'Keep me.' }];
    const chain_id = 'blanks';
    for (const [name, args] of Object.entries({
      chain_append: { messages, model: '', audience: [], from_chain_id: '', ids: [] },
      chain_update: { id: 'a', content: '', status: 'locked' },
      chain_fork: { at: '', new_chain_id: '' },
    }))
      textOf(await tool(name, { chain_id, ...args }));
    const read = await tool('chain_read', { chain_id, model: '', question: '', max_tokens: 0 });
    expect(textOf(read)).toContain('Keep me.');
  });

  test.each([
    ['get_context', { context_hint: 'shema' }, /Did you mean "schema"/],
    ['get_context', { context_hint: 'tokens' }, /"theme": light or dark/],
    ['get_context', { max_tokens: 'many' }, /max_tokens.*expected/],
    ['get_context', { params: 'theme' }, /"params" is an object/],
    ['get_context', { theme: 'a', params: { theme: 'b' } }, /Give one/],
    [
      'get_context',
      { context_hint: 'schema', params: { zzzzzzzz: 1 } },
      /get_context with list=true/,
    ],
    ['sql_query', { sql: 'SELECT 1' }, /goes in "query"/],
    ['sql_query', { query: 'SELECT nme FROM users' }, /name/],
    ['chain_read', { chain_id: 'none' }, /chain_read/],
    ['chain_append', { chain_id: 'a', from_chain_id: 'b', messages: [{}] }, /two calls/],
  ])('%s with %j is an error result with its remedy in the text', async (name, args, remedy) => {
    expect(textOf(await tool(name, args), true)).toMatch(remedy);
  });

  test('a result stays under the size at which clients cut it, and says so', async () => {
    const query = `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n LIMIT 1000)
      SELECT i, hex(randomblob(30)) FROM n`;
    const text = textOf(await tool('sql_query', { query, max_tokens: 500_000 }));
    expect(countTokens(text)).toBeGreaterThan(15_000);
    expect(countTokens(text)).toBeLessThan(21_000);
    expect(text).toContain('max_tokens stops at 20000');
  });

  test('the new era has resultType everywhere, and private cache hints on lists', async () => {
    for (const method of ['server/discover', 'tools/list', 'prompts/list']) {
      const hints = { resultType: 'complete', ttlMs: 60_000, cacheScope: 'private' };
      expect((await modern(method)).body.result).toMatchObject(hints);
    }
    const params = { name: 'sql_query', arguments: { query: 'SELECT 1' } };
    const called = await modern('tools/call', params, { 'mcp-name': 'sql_query' });
    expect(called.body.result.resultType).toBe('complete');
    expect((await modern('tools/call', params, { 'mcp-name': 'get_context' })).status).toBe(400);
  });

  test.each([
    {},
    { accept: '*/*' },
    { accept: 'application/json' },
    { 'content-type': 'text/plain' },
  ])('the headers %j will do', async (headers) => {
    const { status, body } = await bare(request('tools/list'), headers as any);
    expect([status, body.result.tools.length]).toEqual([200, 7]);
  });

  test.each(['GET', 'DELETE'])('%s gets 405 with an empty body', async (method) => {
    const response = await fetch(`${product.url}/mcp`, { method });
    expect([response.status, await response.text()]).toEqual([405, '']);
  });
});

describe('request forms', () => {
  test("MCP's notifications get 202, and a request with no id is told so", async () => {
    const post = (method: string) => product.post({ jsonrpc: '2.0', method });
    expect(await post('notifications/initialized')).toMatchObject({ status: 202, body: undefined });
    for (const method of ['tools/call', 'mcp.context'])
      expect((await post(method)).body.error.data.reason).toBe('missing_id');
  });

  test.each([
    ['resources/list', {}, -32601, 'unknown_method'],
    ['tools/call', { name: 'other' }, -32602, 'unknown_tool'],
    ['tools/call', { name: 5 }, -32602, 'invalid_mcp_request'],
  ])('%s with %j has a reason, as every error does', async (method, params, code, reason) => {
    const data = { reason, request_id: expect.any(String) };
    expect(await product.fail(method, params)).toMatchObject({ code, data });
  });

  test('a batch of MCP requests is answered', async () => {
    const { body } = await product.post([request('ping'), toolCall('get_context', null, 2)]);
    expect(body.map(({ id, result }: any) => [id, Boolean(result)])).toEqual([
      [1, true],
      [2, true],
    ]);
  });

  test('X-Context-Hint is read whole, in any script, or refused', async () => {
    const send = (hints: string, body: unknown = request('mcp.context')) =>
      bare(body, { 'x-context-hint': Buffer.from(hints).toString('latin1') });
    const long = await send(`${'schema+'.repeat(2000)}history`);
    expect(Object.keys(long.body.result.hints)).toEqual(['schema', 'history']);
    expect((await send('表')).body.error.message).toContain('"表"');
    expect(textOf((await send('history', toolCall('get_context', {}))).body.result)).toMatch(
      /^## history/,
    );
    const { status, body } = await send('schema+'.repeat(30_000));
    expect([status, body.error.data.reason]).toEqual([431, 'headers_too_large']);
    expect(body.error.message).toContain('context_hint');
  });

  test('a body past the limit gets a JSON-RPC error', async () => {
    const { status, body } = await product.post(' '.repeat(17 * 2 ** 20));
    expect([status, body.error.data.reason]).toEqual([413, 'body_too_large']);
  });

  test.each([
    [{ host: 'rebound.test' }, 403],
    [{ host: 'gate.test:8000' }, 200],
    [{ origin: 'https://site.test' }, 403],
    [{ origin: 'null' }, 403],
    [{ host: 'localhost:1', origin: 'http://localhost:1' }, 200],
  ])('with no keys or origins, %j gets %d', async (headers, status) => {
    expect((await bare(request('ping'), headers)).status).toBe(status);
  });
});

test('hanging up kills a running statement', async () => {
  const controller = new AbortController();
  const endless = toolCall('sql_query', { query: ENDLESS, timeout_ms: 50_000 });
  const sent = product.post(endless, { signal: controller.signal }).catch(({ name }) => name);
  // The source runs one statement at a time, so a second one waits only while the first runs.
  await eventually(() => product.fail('sql.query', { query: 'SELECT 1', timeout_ms: 300 }));
  controller.abort();
  expect(await sent).toBe('AbortError');
  expect((await product.call('sql.query', { query: 'SELECT 1 AS one' })).data).toEqual([
    { one: 1 },
  ]);
});

test('an open subscription does not hold up a shutdown', async () => {
  const method = 'subscriptions/listen';
  const params = { notifications: { toolsListChanged: true }, _meta: ENVELOPE };
  const response = await fetch(`${product.url}/mcp`, {
    method: 'POST',
    headers: modernHeaders(method),
    body: JSON.stringify(request(method, params)),
  });
  expect(await product.stop()).toEqual([0]);
  expect(await response.text()).toContain('acknowledged');
});
