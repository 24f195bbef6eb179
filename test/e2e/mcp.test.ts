import { request, shop, textOf, toolCall, waitCall } from '../mcp/kit';
import { runCommand } from '../support/process';
import { describeProduct, MODE, startProduct, type Product } from '../support/product';

describeProduct('MCP', () => {
  const { folder, config, marked } = shop();
  const [owner, reader, designer] = ['owner', 'reader', 'designer'].map((name) => name.repeat(8));
  let product: Product;

  beforeAll(async () => {
    const keys = [
      { name: 'owner', key: owner },
      { name: 'reader', key: reader, readonly: true },
      { name: 'designer', key: designer, sources: ['tokens'], chains: 'none', documents: 'none' },
    ];
    product = await startProduct({ folder, config: { ...config, keys }, key: owner });
  });

  const tool = (name: string, args: unknown, key = owner) =>
    product.call('tools/call', { name, arguments: args }, { key });

  test('any gateway serves any request of a client, with no session', async () => {
    const clientInfo = { name: 'test', version: '1' };
    const opened = await product.post(
      request('initialize', { protocolVersion: '2025-06-18', capabilities: {}, clientInfo }),
    );
    expect(opened.headers.has('mcp-session-id')).toBe(false);
    expect(opened.body.result.instructions).toMatch(
      /first.*question.*guess.*table_name[^]*tokens\(theme\): Design tokens/,
    );
    const params = { question: 'orders of each user', context_hint: 'schema+sample_data' };
    const { text } = await product.call('mcp.context', { ...params, format: 'text' });
    expect(text).toContain('orders');
    for (const _gateway of product.gateways)
      expect(textOf(await tool('get_context', params))).toBe(text);
  });

  test('with no hint, get_context picks useful ones', async () => {
    const text = textOf(await tool('get_context', { question: 'What did each user order?' }));
    expect(text).toMatch(/## schema[^]*user_id[^]*Join path/);
    const { hints } = await product.call('mcp.context', { question: 'What did each user order?' });
    expect(Object.keys(hints)).toEqual(['schema', 'outline', 'sample_data', 'history', 'search']);
  });

  test("a hint's own params go in params, and one call lists them", async () => {
    const args = { context_hint: 'tokens', params: { theme: 'dark' } };
    expect(textOf(await tool('get_context', args))).toContain('dark');
    expect(textOf(await tool('get_context', { list: true }))).toMatch(
      /tokens\(theme\): Design tokens\n {2}theme: light or dark[^]*write_ui\(theme, part\)/,
    );
  });

  test('tools and hints follow the grants of the key', async () => {
    const names = async (key?: string) =>
      (await product.call('tools/list', {}, { key })).tools.map(({ name }: any) => name);
    expect(await names(owner)).toHaveLength(7);
    expect(await names(reader)).toEqual(['get_context', 'sql_query', 'chain_read']);
    expect(await names(designer)).toEqual(['get_context']);
    const listed = JSON.stringify(await product.call('tools/list', {}, { key: designer }));
    expect(listed).toContain('tokens(theme)');
    expect(listed).not.toMatch(/waits|shop|sample_data/);
    const write = await tool('chain_append', { chain_id: 'c', messages: [] }, reader);
    expect(textOf(write, true)).toContain('not_permitted');
    expect((await product.post(toolCall('get_context', {}), { key: 'wrong' })).status).toBe(401);
  });

  test('a skill is a prompt', async () => {
    const [prompt] = (await product.call('prompts/list')).prompts;
    expect(prompt.arguments.map(({ name }: any) => name)).toEqual(['theme', 'part', 'question']);
    const given = { theme: 'dark', part: 'a button' };
    const filled = { name: 'write_ui', arguments: { ...given, question: '' } };
    const { messages } = await product.call('prompts/get', filled);
    expect(messages[0].content.text).toMatch(/^Write a button\.[^]*#0af/);
    expect(textOf(await tool('get_context', { skill: 'write_ui', params: given }))).toBe(
      messages[0].content.text,
    );
    expect(await product.fail('prompts/get', { name: 'write_ui' })).toMatchObject({
      code: -32602,
      data: { reason: 'missing_param' },
    });
  });

  test('models hand a chain over through the tools', async () => {
    const say = (id: string, content: string) => [{ id, role: 'user', content }];
    const read = async (args: object) => textOf(await tool('chain_read', args));
    await tool('chain_append', { chain_id: 'plan', messages: say('a', 'Build it.') });
    const aside = { chain_id: 'plan', messages: say('b', 'Use tabs.'), audience: ['coder'] };
    expect(textOf(await tool('chain_append', aside))).toBe('Added b');
    expect(await read({ chain_id: 'plan', model: 'coder' })).toMatch(/Build it\.[^]*Use tabs\./);
    expect(await read({ chain_id: 'plan' })).toBe(
      '[a] user\n  Build it.\n[1 for other models only]',
    );

    expect(await read({ chain_id: 'plan', id: 'b', model: 'coder' })).toMatch(/\nUse tabs\.$/);
    expect(await read({ chain_id: 'plan', id: 'b' })).not.toContain('tabs');

    const log = Array.from({ length: 5000 }, (_, line) => `line ${line}`).join('\n');
    await tool('chain_append', {
      chain_id: 'log',
      messages: [...say('log', log), ...say('z', '?')],
    });
    expect(await read({ chain_id: 'log', id: '', offset: 0 })).toContain(
      'chain_id "log", id "log"',
    );
    const [, first, offset] = /^.*\n([^]*)\n\[more with offset (\d+)]$/.exec(
      await read({ chain_id: 'log', id: 'log' }),
    )!;
    const second = await read({ chain_id: 'log', id: 'log', offset });
    expect(first + second.replace(/^.*\n/, '')).toBe(log);
    textOf(await tool('chain_update', { chain_id: 'log', id: 'log', summary: 'Many lines.' }));
    expect(await read({ chain_id: 'log' })).toContain('Many lines.');

    textOf(await tool('chain_fork', { chain_id: 'plan', at: 'a', new_chain_id: 'try' }));
    textOf(await tool('chain_update', { chain_id: 'try', id: 'a', content: 'Test it.' }));
    textOf(await tool('chain_append', { chain_id: 'try', from_chain_id: 'plan', ids: ['b'] }));
    expect(await read({ chain_id: 'try', model: 'coder' })).toMatch(/Test it\.[^]*Use tabs\./);
    expect(await read({ chain_id: 'plan' })).toContain('Build it.');
    expect(await read({})).toMatch(/"try": 2 messages[^]*"plan": 2 messages/);
  });

  test.each([
    ['direct', waitCall('direct')],
    ['sdk', [waitCall('sdk')]],
    ['rpc', request('mcp.context', { context_hint: 'waits', mark: 'rpc', timeout_ms: 50_000 })],
  ])('a client that hangs up cancels its work: %s', async (mark, body) => {
    const controller = new AbortController();
    const sent = product.post(body, { signal: controller.signal }).catch(({ name }) => name);
    await marked(`${mark}.started`);
    controller.abort();
    expect(await sent).toBe('AbortError');
    await marked(`${mark}.cancelled`);
  });

  test('integers beyond 2^53 keep their digits in args and ids', async () => {
    const query = '"query":"SELECT name FROM users WHERE id = ?"';
    const response = await fetch(`${product.url}/mcp`, {
      method: 'POST',
      headers: { authorization: `Bearer ${owner}` },
      body: `{"id":9007199254740995,"method":"sql.query","params":{${query},"args":[9007199254740993]}}`,
    });
    expect(await response.text()).toMatch(/"id":9007199254740995,.*"name":"Odd"/);
    const args = { query: 'SELECT name FROM users WHERE id + 0 = ?', args: '[9007199254740993]' };
    expect(textOf(await tool('sql_query', args))).toContain('Odd');
  });

  test('doctor finds the running product sound', async () => {
    const { code, stdout } = await runCommand(['doctor', ...product.args]);
    expect(stdout).toMatch(/ok +source shop: 2 tables/);
    expect([code, stdout.includes('workers: 2 alive')]).toEqual([0, MODE === 'team']);
  });
});
