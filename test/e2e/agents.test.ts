import { join } from 'node:path';
import { MCP_HEADERS } from '../bench/load';
import { describeProduct, sqliteFile, startProduct, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';

describeProduct('agents of several tenants in one database', () => {
  let product: Product;

  beforeAll(async () => {
    const folder = scratchFolder();
    sqliteFile(
      join(folder, 'app.db'),
      `CREATE TABLE invoices (id INTEGER PRIMARY KEY, tenant_id TEXT, title TEXT);
       INSERT INTO invoices VALUES (1, 'acme', 'anvils'), (2, 'zenith', 'zeppelins');`,
    );
    const query = (sql: string) => ({ type: 'query', source: 'app', sql });
    const sources = {
      app: { type: 'sqlite', path: 'app.db' },
      mine: query('SELECT title FROM invoices WHERE tenant_id = :tenant'),
      mine_renamed: query('SELECT tenant FROM invoices'),
      mine_dropped: query('SELECT 1 FROM invoice'),
      mine_echo: query('SELECT :query AS sought'),
      everyones: query('SELECT title FROM invoices WHERE id = :call_id'),
    };
    const keys = [
      ...['acme', 'zenith'].map((name) => ({ name, key: name, tenant: name, sources: ['mine'] })),
      { name: 'wide', key: 'wide', sources: ['mine_*'] },
      { name: 'staff', key: 'staff', sources: ['app'] },
    ];
    product = await startProduct({ folder, key: 'staff', gateways: 1, config: { sources, keys } });
  });

  async function tool(key: string, name: string, args: object) {
    const response = await fetch(`${product.url}/mcp`, {
      method: 'POST',
      headers: {
        ...MCP_HEADERS,
        'content-type': 'application/json',
        authorization: `Bearer ${key}`,
      },
      body: JSON.stringify({
        jsonrpc: '2.0',
        id: 1,
        method: 'tools/call',
        params: { name, arguments: args },
      }),
    });
    const { content, isError = false } = (await response.json()).result;
    return { text: content[0].text as string, isError };
  }

  test("a query source that is granted alone gives the tenant's rows, and nothing else", async () => {
    const asks = [{ context_hint: 'mine' }, {}, { context_hint: 'mine', tenant: 'zenith' }];
    for (const args of asks) {
      const { text } = await tool('acme', 'get_context', args);
      expect([text.includes('anvils'), text.includes('zeppelins')]).toEqual([true, false]);
    }
    expect((await tool('zenith', 'get_context', asks[0]!)).text).toContain('zeppelins');
    for (const context_hint of ['schema', 'sample_data', 'history', 'everyones'])
      expect((await tool('acme', 'get_context', { context_hint })).text).toContain(
        '[unknown_hint]',
      );
    const query = 'SELECT * FROM invoices';
    expect((await tool('acme', 'sql_query', { query })).text).toContain('[no_database]');
    expect((await tool('acme', 'sql_query', { query, source: 'app' })).text).toContain(
      '[unknown_source]',
    );
  });

  test('a query source that fails suggests no other name of its database', async () => {
    const { text } = await tool('wide', 'get_context', {
      context_hint: 'mine_renamed+mine_dropped',
    });
    expect(text).toContain(`There is no column "tenant". Correct the source's sql.`);
    expect(text).toContain(`There is no table "invoice". Correct the source's sql.`);
  });

  test("a source's own param called query is not taken for a wrapped statement", async () => {
    const query = 'Film: From Russia with Love';
    const { context } = await product.call('mcp.context', { context_hint: 'mine_echo', query });
    expect(context.mine_echo).toMatchObject([{ sought: query }]);
    for (const query of ['Film: From Russia with Love', 'Goldfinger']) {
      const { text } = await tool('wide', 'get_context', { context_hint: 'mine_echo', query });
      expect(text).toContain(query);
    }
  });

  test('a statement is taken out of its wrapper', async () => {
    const query = 'SQLQuery: ```sql\nSELECT title FROM invoices WHERE id = 1;\n```';
    expect((await product.call('sql.query', { query })).data).toEqual([{ title: 'anvils' }]);
  });

  test("a client's own arguments are ignored and noted, and a model's slip is refused", async () => {
    const added = {
      toolCallId: 'c1',
      sessionId: 's',
      action: 'sendMessage',
      chatInput: 'Hi',
      tool: 't',
    };
    const calls: [string, object][] = [
      ['sql_query', { query: 'SELECT 1' }],
      ['get_context', { list: true }],
      ['get_context', { context_hint: 'schema' }],
      ['get_context', { context_hint: 'everyones', params: { call_id: 2 } }],
      ['chain_append', { chain_id: 'a', messages: [{ role: 'user', content: 'Hi' }] }],
      ['chain_read', { chain_id: 'a' }],
      ['chain_fork', { chain_id: 'a' }],
    ];
    for (const [name, args] of calls) {
      expect(await tool('staff', name, { ...args, ...added })).toEqual({
        isError: false,
        text: expect.stringMatching(
          /\n\[ignored unknown arguments: "toolCallId", ?"sessionId".*"tool"\]$/,
        ),
      });
    }
    const json = await tool('staff', 'sql_query', {
      query: 'SELECT 1',
      format: 'json',
      toolCallId: 'c',
    });
    expect(JSON.parse(json.text).ignored_arguments).toEqual(['toolCallId']);
    for (const slip of [
      { max_token: 5 },
      { scope: 'a' },
      { table: 'invoices' },
      { sql: 'SELECT 1' },
    ])
      expect((await tool('staff', 'get_context', slip)).text).toContain('[unknown_param]');
  });
});
