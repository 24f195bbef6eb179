import { json } from 'node:stream/consumers';
import { mockHttp } from '../support/mock-http';
import { describeProduct, MODE, startProduct, type Product } from '../support/product';
import { eventually } from '../support/scratch';

const PARENT = '00f067aa0ba902b7';
const traceOf = (digit: string) => digit.repeat(32);
const traceparent = (digit: string, flags = '01') => `00-${traceOf(digit)}-${PARENT}-${flags}`;
const attributesOf = ({ attributes }: any) =>
  Object.fromEntries(attributes.map(({ key, value }: any) => [key, Object.values(value)[0]]));

describeProduct('traces and recent requests', () => {
  const spans: any[] = [];
  let product: Product;
  let upstream: Awaited<ReturnType<typeof mockHttp>>;

  beforeAll(async () => {
    const collector = await mockHttp((request, response) => {
      void json(request).then(({ resourceSpans }: any) => {
        for (const { resource, scopeSpans } of resourceSpans) {
          const service = attributesOf(resource)['service.name'];
          spans.push(...scopeSpans[0].spans.map((span: any) => ({ ...span, service })));
        }
        response.end('{}');
      });
    });
    upstream = await mockHttp((_request, response) => response.writeHead(500).end());
    product = await startProduct({
      gateways: 1,
      config: { sources: { shop: { type: 'demo' }, broken: { type: 'http', url: upstream.url } } },
      env: {
        OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
        OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
        OTEL_BSP_SCHEDULE_DELAY: '50',
      },
    });
  });

  /** The spans of a trace, once they form one tree under the caller's span that has these names. */
  const expectTree = (digit: string, names: string[]) =>
    eventually(() => {
      const found = spans.filter(({ traceId }) => traceId === traceOf(digit));
      expect(found.map(({ name }) => name)).toEqual(expect.arrayContaining(names));
      const ids = [PARENT, ...found.map(({ spanId }) => spanId)];
      expect(found.filter(({ parentSpanId }) => !ids.includes(parentSpanId))).toEqual([]);
      return found;
    });

  test("one trace runs from the caller's header to the source, and holds no SQL", async () => {
    const params = {
      query: "SELECT id FROM users WHERE name = 'a secret'",
      question: 'a secret question',
      context_hint: 'schema',
    };
    const { headers } = await product.post(
      { id: 1, method: 'sql.query', params },
      { headers: { traceparent: traceparent('1') } },
    );
    const queued = MODE === 'team' ? ['queue wait', 'process step'] : [];
    const found = await expectTree('1', [
      'sql.query',
      'plan',
      'query:shop',
      'query shop',
      'focus',
      'pack',
      ...queued,
    ]);
    const named = (name: string) => found.find((span) => span.name === name);
    expect(attributesOf(named('sql.query'))).toMatchObject({
      'rpc.method': 'sql.query',
      'hintgate.request_id': headers.get('x-request-id'),
    });
    expect(attributesOf(named('query shop'))['db.system.name']).toBe('sqlite');
    expect(named('query shop').service).toBe(
      MODE === 'team' ? 'hintgate-worker' : 'hintgate-gateway',
    );
    await product.fail(
      'sql.query',
      { query: 'SELECT secret FROM users' },
      { headers: { traceparent: traceparent('2') } },
    );
    await expectTree('2', ['sql.query']);
    expect(JSON.stringify(spans)).not.toContain('secret');
  });

  test("a trace may come in MCP's _meta, and shows the cache", async () => {
    const params = {
      name: 'get_context',
      arguments: { question: 'orders', context_hint: 'schema' },
      _meta: { traceparent: traceparent('3') },
    };
    await product.post({ jsonrpc: '2.0', id: 1, method: 'tools/call', params });
    const found = await expectTree('3', ['mcp.context', 'cache']);
    expect(attributesOf(found.find(({ name }) => name === 'mcp.context'))['mcp.method.name']).toBe(
      'tools/call',
    );
  });

  test('a trace that is not sampled is not exported, but reaches the upstream and the log', async () => {
    await product.call(
      'mcp.context',
      { context_hint: 'broken' },
      { headers: { traceparent: traceparent('4', '00') } },
    );
    expect(upstream.requests.at(-1)?.headers.traceparent).toBe(traceparent('4', '00'));
    expect(await product.first.logged((log) => log.trace_id === traceOf('4'))).toMatchObject({
      outcome: 'error',
      reason: 'source_failed',
    });
    await product.call('context.hints', {}, { headers: { traceparent: traceparent('5') } });
    await expectTree('5', ['context.hints']);
    expect(spans.filter(({ traceId }) => traceId === traceOf('4'))).toEqual([]);
  });

  test('a recent request has its timeline and its reply, and what was asked is masked', async () => {
    const { text } = await product.call('mcp.context', {
      question: 'orders of someone@example.com',
      format: 'text',
    });
    await product.call('chain.append', {
      chain_id: 'kept',
      create: true,
      messages: [{ role: 'user', content: 'private words' }],
    });
    const [append, asked] = (await product.call('ops.requests', { limit: 2 })).requests;
    expect(asked.about).not.toContain('someone@');
    const detail = await product.call('ops.request', { request_id: asked.request_id });
    expect(detail).toMatchObject({
      reply: text,
      timeline: expect.arrayContaining([expect.objectContaining({ name: 'focus' })]),
    });
    expect(
      JSON.stringify(await product.call('ops.request', { request_id: append.request_id })),
    ).not.toContain('private');
  });

  async function detailOf(method: string, params: unknown) {
    const { headers } = await product.post({ id: 1, method, params });
    return () => product.call('ops.request', { request_id: headers.get('x-request-id') });
  }

  test('a kept reply does not outlive a document that it may quote', async () => {
    const scope_id = 'withdrawn';
    await product.call('documents.put', {
      scope_id,
      documents: [{ id: 'a', text: 'zebra plans' }],
    });
    const search = { scope_id, context_hint: 'search', question: 'plans' };
    const detail = await detailOf('mcp.context', search);
    expect((await detail()).reply).toContain('zebra');
    await product.call('documents.delete', { scope_id, ids: ['a'] });
    expect(JSON.stringify(await detail())).not.toContain('zebra');
    expect((await detail()).reply_withheld).toMatch(/deleted/);
    const passing = await detailOf('mcp.context', {
      ...search,
      items: [{ id: 'b', text: 'plans' }],
    });
    expect((await passing()).reply_withheld).toMatch(/that request alone/);
  });

  test('a kept reply does not show a column that has been hidden since', async () => {
    const detail = await detailOf('sql.query', { query: 'SELECT name FROM users' });
    expect((await detail()).reply).toMatch(/张三[^]*The first 10 are kept/);
    product.writeConfig({ sources: { shop: { type: 'demo', hide: ['users.name'] } } });
    await eventually(async () => expect((await detail()).reply_withheld).toMatch(/settings/));
    expect(JSON.stringify(await detail())).not.toContain('张三');
  });
});
