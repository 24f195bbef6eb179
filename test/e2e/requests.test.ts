import { request } from 'node:http';
import { libraryDatabase } from '../support/library';
import { describeProduct, startProduct, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';

describeProduct('the forms of a request', () => {
  let product: Product;
  beforeAll(async () => {
    const folder = scratchFolder();
    const sources = { library: { type: 'sqlite', path: libraryDatabase(folder) } };
    product = await startProduct({ folder, config: { sources, max_rows: 50 } });
  });
  const hintsOf = async (params: unknown, headers?: Record<string, string>) =>
    Object.keys((await product.call('mcp.context', params, { headers })).context);

  test.each([
    ['schema+history'],
    ['schema, history'],
    [' Schema  HISTORY '],
    ['schema，history'],
    ['schema+history+schema+'],
    [['schema', 'history']],
    [['schema+history']],
    ['["schema", "history"]'],
  ])('hints typed as %j', async (hints) => {
    expect(await hintsOf({ context_hint: hints })).toEqual(['schema', 'history']);
  });

  test('the header gives hints, and the param wins', async () => {
    const headers = { 'x-context-hint': 'history' };
    expect(await hintsOf(undefined, headers)).toEqual(['history']);
    expect(await hintsOf({ contextHint: 'sampleData' }, headers)).toEqual(['sample_data']);
  });

  test('params may be camelCase, null for absent, or their JSON in a string', async () => {
    const { context } = await product.call('mcp.context', {
      contextHint: 'schema',
      tableName: '["loans"]',
      limit: '1',
      question: null,
    });
    expect(context.schema.map(({ table }: any) => table)).toEqual(['loans']);
  });

  test('a body with no jsonrpc member is answered, whatever its type and Accept', async () => {
    const headers = { 'content-type': 'application/x-www-form-urlencoded', accept: 'text/html' };
    const body = `\uFEFF${JSON.stringify({ method: 'sql.query', params: { query: 'SELECT 1 AS one' } })}`;
    expect((await product.post(body, { headers })).body).toMatchObject({
      id: null,
      result: { data: [{ one: 1 }] },
    });
  });

  test('a batch is answered in order, each entry on its own', async () => {
    const entry = (id: unknown, query: string) => ({
      jsonrpc: '2.0',
      id,
      method: 'sql.query',
      params: { query },
    });
    const { body } = await product.post([entry('a', 'SELECT 1 AS n'), entry(2, 'SELEC'), 7]);
    expect(body).toMatchObject([
      { id: 'a', result: { data: [{ n: 1 }] } },
      { id: 2, error: { code: -32602 } },
      { id: null, error: { code: -32600 } },
    ]);
  });

  test.each([
    ['{"method":', -32700, 'parse_error'],
    ['', -32700, 'parse_error'],
    ['[]', -32600, 'invalid_request'],
    ['{"jsonrpc":"2.0","method":"mcp.context"}', -32600, 'missing_id'],
    ['{"jsonrpc":"1.0","id":1,"method":"mcp.context"}', -32600, 'invalid_request'],
    ['{"id":1,"method":"sql.qeury"}', -32601, 'unknown_method'],
    ['{"id":1,"method":"mcp.context","params":["schema",1]}', -32602, 'invalid_params'],
  ])('%j is refused with %i', async (text, code, reason) => {
    expect((await product.post(text)).body.error).toMatchObject({ code, data: { reason } });
  });

  test.each([
    [{ context_hint: 'all' }, 'unknown_hint', /schema, outline, sample_data, history, search/],
    [{ context_hint: 'schema+debug' }, 'unknown_hint', /"debug"/],
    [{ context_hint: 'shema' }, 'unknown_hint', /Did you mean "schema"/],
    [{ required: 'nothing' }, 'unknown_hint', /"nothing"/],
    [{ context_mode: 'full' }, 'unknown_param', /context_hint/],
    [{ max_token: 5 }, 'unknown_param', /Did you mean "max_tokens"/],
    [{ max_tokens: 0 }, 'invalid_params', /max_tokens/],
    [{ relevance_threshold: 2 }, 'invalid_params', /relevance_threshold/],
    [{ format: 'xml' }, 'invalid_params', /"json"\|"text"/],
    [{ source: 'libary' }, 'unknown_source', /Did you mean "library"/],
    [{ table_name: 'autors' }, 'unknown_table', /Did you mean "authors"/],
    [{ skill: 'none' }, 'unknown_skill', /no skill/],
  ])('%j says what to do', async (params, reason, message) => {
    expect(await product.fail('mcp.context', params)).toMatchObject({
      code: -32602,
      message: expect.stringMatching(message),
      data: { reason },
    });
  });

  test('the configuration caps max_rows', async () => {
    const result = await product.call('sql.query', {
      query: 'SELECT id FROM books',
      max_rows: 150,
    });
    expect([result.data.length, result.truncated]).toEqual([50, true]);
  });

  test('context.hints lists what may be used', async () => {
    const listed = await product.call('context.hints');
    expect(listed.hints.map(({ name }: any) => name)).toEqual([
      'knowledge',
      'schema',
      'outline',
      'sample_data',
      'history',
      'search',
    ]);
    expect(listed.sources).toMatchObject([{ name: 'library', type: 'sqlite' }]);
    expect(listed.params).toContainEqual(expect.objectContaining({ name: 'max_tokens' }));
  });

  test('a page of another site cannot call, by its Origin or by its own host name', async () => {
    const body = { method: 'context.hints' };
    expect((await product.post(body, { headers: { origin: 'https://example.com' } })).status).toBe(
      403,
    );
    const status = await new Promise((resolve) => {
      request(
        `${product.url}/mcp`,
        { method: 'POST', headers: { host: 'example.com' } },
        (response) => resolve(response.resume().statusCode),
      ).end(JSON.stringify(body));
    });
    expect(status).toBe(403);
  });
});
