import { join } from 'node:path';
import { methodTable, type MethodName } from '@hintgate/protocol';
import { MCP_HEADERS, rpcBody, toolBody } from '../bench/load';
import { describeProduct, MODE, sqliteFile, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';
import { OWNERS_PROPOSAL, OWNERS_REQUEST, ROWS, type Row } from './isolation-rows';

// All that the owner stores holds "zebra". All that lies behind the source "people" holds "walrus".
const OWNED = /zebra/i;
const UNGRANTED = /walrus|people/i;
const SCOPE = 'plans';

const GRANTS = {
  owner: { tenant: 'acme', admin: true },
  rival: { tenant: 'globex', admin: true },
  stranger: { admin: true },
  elsewhere: { tenant: 'acme', admin: true, scopes: ['other_*'] },
  narrow: { tenant: 'acme', admin: true, sources: ['shop'] },
  member: { tenant: 'acme' },
  auditor: { tenant: 'acme', admin: true, readonly: true },
  bare: { tenant: 'acme', chains: 'none', documents: 'none' },
};
type Name = keyof typeof GRANTS;

/** Which of the owner's colleagues lack each right. */
const LACKING: Record<NonNullable<Row['needs']>, Name[]> = {
  'read chains': ['bare'],
  'write chains': ['bare', 'auditor'],
  'write documents': ['bare', 'auditor'],
  admin: ['bare', 'member'],
  review: ['bare', 'member', 'auditor', 'elsewhere'],
  'admin and write chains': ['bare', 'member', 'auditor'],
};

const takesScope = (method: string) => 'scope_id' in methodTable[method as MethodName].params.shape;

describeProduct('isolation', () => {
  let product: Product;
  const as = (name: Name) => ({ key: `key-of-${name}` });
  const call = (name: Name, method: string, params = {}) =>
    product.first.call(method, { scope_id: SCOPE, ...params }, as(name));

  /** From each gateway, so that the second may be served what the first has cached. */
  async function replies(name: Name, body: unknown, headers = {}) {
    const all: any[] = [];
    for (const gateway of product.gateways)
      all.push((await gateway.post(body, { ...as(name), headers })).body);
    return all;
  }
  const said = async (name: Name, method: string, params: unknown) =>
    JSON.stringify(await replies(name, rpcBody(method, params)));

  async function seed() {
    const metadata = { about: 'zebra' };
    await call('owner', 'chain.create', { chain_id: 'talk', metadata });
    await call('owner', 'chain.create', { chain_id: 'spare' });
    await call('owner', 'chain.create', { chain_id: 'talk_zebra' });
    const messages = [
      { id: 'ask', role: 'user', content: 'zebra?' },
      { id: 'answer', role: 'assistant', content: 'zebra!', status: 'sampled' },
    ];
    await call('owner', 'chain.append', { chain_id: 'talk', messages });
    const documents = ['kept', 'spare'].map((id) => ({ id, text: 'zebra plans' }));
    await call('owner', 'documents.put', { documents });
    for (const [source, table] of Object.entries({ shop: 'orders', people: 'walrus_pay' })) {
      const query = `SELECT 'zebra' FROM ${table}`;
      await call('owner', 'sql.query', { source, query, question: 'zebra plans' });
    }
    await call('owner', 'knowledge.put', {
      source: 'shop',
      terms: [{ term: 'zebra crossing' }],
      propose: true,
    });
    await call('owner', 'knowledge.put', { source: 'people', terms: [{ term: 'walrus bonus' }] });
    await call('owner', 'mcp.context', { skill: 'walrus_review', question: 'plans' });
  }

  beforeAll(async () => {
    const folder = scratchFolder();
    sqliteFile(
      join(folder, 'shop.db'),
      `CREATE TABLE orders (id INTEGER PRIMARY KEY, item TEXT); INSERT INTO orders VALUES (1, 'tea');
       CREATE TABLE plans (id INTEGER PRIMARY KEY); CREATE TABLE stock (id INTEGER PRIMARY KEY)`,
    );
    sqliteFile(
      join(folder, 'people.db'),
      `CREATE TABLE walrus_pay (id INTEGER PRIMARY KEY, plans TEXT);
       INSERT INTO walrus_pay VALUES (1, 'walrus plans')`,
    );
    const rows = {
      type: 'query',
      source: 'people',
      sql: 'SELECT id, plans AS text FROM walrus_pay',
    };
    product = await startProduct({
      folder,
      workers: MODE === 'team' ? 1 : 0,
      config: {
        sources: {
          shop: { type: 'sqlite', path: 'shop.db' },
          people: { type: 'sqlite', path: 'people.db' },
          walrus_rows: rows,
          walrus_feed: { ...rows, index: true },
        },
        skills: { walrus_review: { requires_context: ['walrus_rows'], prompt: '{{context}}' } },
        keys: Object.entries(GRANTS).map(([name, grants]) => ({
          name,
          ...as(name as Name),
          ...grants,
        })),
      },
    });
    await seed();
    await eventually(async () => {
      const found = await call('owner', 'mcp.context', {
        context_hint: 'search',
        question: 'plans',
      });
      if (!JSON.stringify(found).includes('walrus plans')) throw new Error('Not indexed yet.');
    });
  });

  test('every method has a row', () => {
    expect(Object.keys(ROWS).toSorted()).toEqual(Object.keys(methodTable).toSorted());
  });

  test.each(['json', 'text'])('a reply cached as %s reaches only equal grants', async (format) => {
    const params = { context_hint: 'schema+search', question: 'plans', scope_id: SCOPE, format };
    await eventually(async () =>
      expect(await said('owner', 'mcp.context', params)).toMatch(/"cached":true/),
    );
    expect(await said('owner', 'mcp.context', params)).toMatch(OWNED);
    expect(await said('owner', 'mcp.context', params)).toMatch(UNGRANTED);
    expect(await said('rival', 'mcp.context', params)).not.toMatch(OWNED);
    expect(await said('bare', 'mcp.context', params)).not.toMatch(OWNED);
    expect(await said('narrow', 'mcp.context', params)).not.toMatch(UNGRANTED);
    expect(await said('owner', 'mcp.context', { ...params, scope_id: 'other' })).not.toMatch(OWNED);
  });

  test("one tenant's queries and documents move no other's ranking", async () => {
    const scope_id = 'ranking';
    const documents = ['red apple', 'green apple tart', 'red plum'].map((text) => ({
      id: text,
      text,
    }));
    for (const name of ['rival', 'member'] as const)
      await call(name, 'documents.put', { scope_id, documents });
    const ranking = async (name: Name) => {
      const params = { scope_id, context_hint: 'schema+search+history', explain: true };
      const { context, plan } = await call(name, 'mcp.context', {
        ...params,
        question: 'red apple',
      });
      return {
        schema: context.schema,
        search: context.search,
        history: context.history,
        tables: plan.tables,
      };
    };
    const before = { rival: await ranking('rival'), member: await ranking('member') };
    const apples = Array.from({ length: 30 }, (_, id) => ({ id, text: `apple ${id}` }));
    await call('member', 'documents.put', { scope_id, documents: apples });
    const query = { source: 'shop', query: 'SELECT * FROM stock', question: 'red apple' };
    await call('member', 'sql.query', { scope_id, ...query });
    const after = await ranking('member');
    expect(after.search).not.toEqual(before.member.search);
    expect(after.tables).not.toEqual(before.member.tables);
    expect(await ranking('rival')).toEqual(before.rival);
  });

  test('MCP offers only what is granted', async () => {
    const clientInfo = { name: 'test', version: '1' };
    const start = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo };
    for (const body of [
      rpcBody('initialize', start),
      rpcBody('tools/list', {}),
      rpcBody('prompts/list', {}),
      toolBody('get_context', { list: true }),
      toolBody('get_context', { question: 'plans' }),
    ]) {
      expect(JSON.stringify(await replies('owner', body, MCP_HEADERS))).toMatch(UNGRANTED);
      expect(JSON.stringify(await replies('narrow', body, MCP_HEADERS))).not.toMatch(UNGRANTED);
    }
    const tools = async (name: Name) =>
      (await replies(name, rpcBody('tools/list', {}), MCP_HEADERS))[0].result.tools.map(
        (tool: any) => tool.name,
      );
    expect(await tools('bare')).toEqual(['get_context', 'sql_query']);
    expect(await tools('auditor')).toEqual(['get_context', 'sql_query', 'chain_read']);
    const messages = [{ role: 'user', content: 'unlisted' }];
    const unlisted = toolBody('chain_append', { chain_id: 'talk', scope_id: SCOPE, messages });
    expect(JSON.stringify(await replies('auditor', unlisted, MCP_HEADERS))).toMatch(/needs a key/);
  });

  test.each([
    ['mcp.context', { source: 'peopl' }],
    ['mcp.context', { context_hint: 'walru_rows' }],
    ['mcp.context', { skill: 'walru_review' }],
    ['mcp.context', { table_name: 'walru_pay' }],
    ['sql.query', { query: 'SELECT * FROM walru_pay' }],
    ['knowledge.list', { source: 'peopl' }],
  ])('%s %j suggests only what is granted', async (method, params) => {
    expect(await said('owner', method, params)).toMatch(UNGRANTED);
    expect(await said('narrow', method, params)).not.toMatch(UNGRANTED);
  });

  test.each([
    ['narrow', 'mcp.context', 'source', 'people'],
    ['narrow', 'mcp.context', 'context_hint', 'walrus_rows'],
    ['narrow', 'mcp.context', 'skill', 'walrus_review'],
    ['narrow', 'mcp.context', 'table_name', 'walrus_pay'],
    ['narrow', 'knowledge.list', 'source', 'people'],
    ['narrow', 'history.list', 'source', 'people'],
    ['rival', 'chain.get', 'chain_id', 'spare'],
  ] as const)(
    'to %s, %s cannot tell a %s that is withheld from none',
    async (name, method, param, real) => {
      const errorFor = async (value: string) => {
        const error = await product.fail(method, { scope_id: SCOPE, [param]: value }, as(name));
        return JSON.stringify({ ...error, data: { ...error.data, request_id: '' } }).replaceAll(
          value,
          'X',
        );
      };
      expect(await errorFor(real)).toBe(await errorFor('qqqqqq'));
    },
  );

  test.each([
    ['owner', ['owner', 'auditor']],
    ['member', ['owner', 'member', 'auditor']],
    ['narrow', ['owner', 'narrow', 'auditor']],
    ['bare', ['owner', 'auditor', 'bare']],
    ['rival', ['rival']],
  ] as const)('a recent request of %s is seen only by %j', async (asker, expected) => {
    const query = { source: 'shop', scope_id: SCOPE, query: 'SELECT 1' };
    const { headers } = await product.first.post(rpcBody('sql.query', query), as(asker));
    const request_id = headers.get('x-request-id');
    const seenBy = { list: [] as Name[], detail: [] as Name[] };
    for (const name of Object.keys(GRANTS) as Name[]) {
      const { requests } = await product.first.call('ops.requests', { limit: 500 }, as(name));
      if (requests.some((each: any) => each.request_id === request_id)) seenBy.list.push(name);
      const { body } = await product.first.post(rpcBody('ops.request', { request_id }), as(name));
      if (body.error?.data.reason !== 'unknown_request') seenBy.detail.push(name);
    }
    expect(seenBy).toEqual({ list: expected, detail: expected });
  });

  test("ops.status counts a tenant's own traffic alone", async () => {
    const counted = async (name: Name) =>
      (await product.first.call('ops.status', {}, as(name))).totals.requests;
    await eventually(async () => expect(await counted('owner')).toBeGreaterThan(0));
    expect(await counted('stranger')).toBe(0);
  });

  async function ownersState() {
    const context = { context_hint: 'search', question: 'plans' };
    return JSON.stringify([
      await call('owner', 'chain.list'),
      await call('owner', 'knowledge.list', { source: 'shop' }),
      (await call('owner', 'history.list', { source: 'shop' })).entries.some(({ query }: any) =>
        query.includes('FROM orders'),
      ),
      await call('owner', 'chain.get', { chain_id: 'talk' }),
      (await call('owner', 'mcp.context', context)).context,
    ]);
  }

  test.each(Object.entries(ROWS))('%s holds across tenants and grants', async (method, row) => {
    const params: Row['params'] = { ...row.params, ...(takesScope(method) && { scope_id: SCOPE }) };
    if (row.echoes || params.request_id === OWNERS_REQUEST) {
      const query = { source: 'shop', scope_id: SCOPE, query: "SELECT 'zebra'" };
      const { headers } = await product.first.post(rpcBody('sql.query', query), as('narrow'));
      params.request_id &&= headers.get('x-request-id');
    }
    for (const name of Object.keys(params).filter(
      (name) => String(params[name]) === OWNERS_PROPOSAL,
    )) {
      const proposal = { source: 'shop', rules: ['A zebra has stripes'], propose: true };
      params[name] = [(await call('owner', 'knowledge.put', proposal)).entries[0].id];
    }
    const outcomes = async (name: Name) => {
      const all = await replies(name, rpcBody(method, params));
      return [...new Set(all.map(({ error }) => error?.data.reason ?? 'ok'))];
    };
    const before = await ownersState();

    for (const key of [undefined, 'wrong'])
      expect((await product.post(rpcBody(method, params), { key })).status).toBe(401);
    for (const name of ['rival', 'stranger', 'elsewhere'] as const)
      expect(await said(name, method, params)).not.toMatch(OWNED);
    for (const name of takesScope(method) ? (['elsewhere'] as const) : [])
      expect(await outcomes(name)).toEqual(['scope_not_granted']);
    for (const name of row.needs ? LACKING[row.needs] : [])
      expect(await outcomes(name)).toEqual(['not_permitted']);
    expect(await ownersState()).toBe(before);

    for (const name of row.names ? (['owner'] as const) : [])
      expect(await said(name, method, params)).toMatch(UNGRANTED);

    // The owner's colleague gets the owner's data, but nothing of a source beyond its grants.
    const granted = JSON.stringify(await product.first.call(method, params, as('narrow')));
    expect(granted).toMatch(row.shows ? OWNED : /./);
    // Lists of requests repeat the names that this caller itself sent above.
    expect(granted).not.toMatch(
      row.echoes ? /FROM walrus_pay|walrus plans|walrus_feed/ : UNGRANTED,
    );
  });
});
