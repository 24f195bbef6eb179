import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { text as textOf } from 'node:stream/consumers';
import { Redis } from 'ioredis';
import { MCP_HEADERS, rpcBody, toolBody } from '../bench/load';
import { mockHttp } from '../support/mock-http';
import { runCommand } from '../support/process';
import { describeProduct, MODE, startProduct, type Product } from '../support/product';
import { eventually, onCleanUp } from '../support/scratch';

// Every credential here holds "s3cr3t", so that one search finds any of them.
const ADMIN = 'admin-s3cr3t';
const LIMITED = 'limited-s3cr3t';

describeProduct('a gateway with keys', () => {
  let product: Product;
  let upstream: Awaited<ReturnType<typeof mockHttp>>;
  const command = (...args: string[]) => runCommand([...args, ...product.args]);
  const exported: string[] = [];
  const whoami = rpcBody('access.whoami', {});

  beforeAll(async () => {
    upstream = await mockHttp((request, response) => {
      response.writeHead(401).end(`refused: ${request.headers.authorization} at ${request.url}`);
    });
    const collector = await mockHttp((request, response) => {
      void textOf(request).then((body) => {
        exported.push(body);
        response.end('{}');
      });
    });
    const hangsUp = await mockHttp(() => {});
    hangsUp.server.on('connection', (socket) => socket.destroy());
    const closed = new URL(hangsUp.url).host;
    const headers = { authorization: 'Bearer header-s3cr3t' };
    product = await startProduct({
      key: ADMIN,
      env: {
        OTEL_EXPORTER_OTLP_ENDPOINT: collector.url,
        OTEL_EXPORTER_OTLP_PROTOCOL: 'http/json',
        OTEL_EXPORTER_OTLP_HEADERS: 'authorization=collector-s3cr3t',
        OTEL_BSP_SCHEDULE_DELAY: '50',
      },
      workers: MODE === 'team' ? 1 : 0,
      config: {
        sources: {
          demo: { type: 'demo' },
          warehouse: { type: 'postgres', url: `postgres://reader:pg-s3cr3t@${closed}/sales` },
          legacy: { type: 'mysql', url: `mysql://reader:my-s3cr3t@${closed}/sales` },
          design: { type: 'http', url: `${upstream.url}/tokens?key=url-s3cr3t`, headers },
          tickets: {
            type: 'mcp',
            url: `${upstream.url}/mcp?key=url-s3cr3t`,
            headers,
            tool: 'find',
          },
        },
        keys: [
          { name: 'admin', key: ADMIN, admin: true },
          { name: 'limited', key: LIMITED, rate_limit: '6/day' },
        ],
        jwt: { issuer: upstream.url, audience: 'hintgate', jwks_url: `${upstream.url}/keys` },
      },
    });
  });

  test('a missing or wrong key gets 401, the way to sign in, and an audit entry', async () => {
    for (const key of ['', 'wrong-s3cr3t']) {
      const { status, headers } = await product.first.post(whoami, { key });
      expect(status).toBe(401);
      const [, url] = /resource_metadata="(.+)"/.exec(headers.get('www-authenticate')!)!;
      expect(await (await fetch(url!)).json()).toMatchObject({
        resource: `${product.url}/mcp`,
        authorization_servers: [upstream.url],
      });
    }
    const { entries } = await product.first.call('audit.list', { unauthenticated: true });
    expect(entries.map((entry: any) => entry.reason)).toEqual(['invalid_key', 'missing_key']);
  });

  test('a new key works at once on every gateway, is stored hashed, and can be revoked', async () => {
    const grants = ['--tenant', 'acme', '--sources', 'demo, shop_*', '--readonly'];
    const key = (await command('keys', 'create', 'ci', ...grants)).stdout.trim();
    for (const gateway of product.gateways) {
      expect(await gateway.call('access.whoami', {}, { key })).toMatchObject({
        name: 'ci',
        tenant: 'acme',
        sources: ['demo', 'shop_*'],
        chains: 'read',
        methods: expect.not.arrayContaining(['chain.append']),
      });
    }
    for (const file of readdirSync(product.dataDir).filter((name) => name.startsWith('store')))
      expect(readFileSync(join(product.dataDir, file)).includes(key)).toBe(false);
    await command('keys', 'revoke', 'ci');
    for (const gateway of product.gateways)
      await eventually(async () => expect((await gateway.post(whoami, { key })).status).toBe(401));
    const { stdout } = await command('keys', 'list');
    expect(stdout).toMatch(/^admin +config.*\n^limited .* 6\/day.*\n^ci +revoked +acme/m);
    expect(stdout).not.toMatch(/s3cr3t|hg_/);
  });

  test('a rate limit counts batch entries, on all gateways together', async () => {
    const batch = Array.from({ length: 4 }, () => whoami);
    const first = await product.post(batch, { key: LIMITED });
    const second = await product.post(batch, { key: LIMITED });
    expect([...first.body, ...second.body].filter((reply) => reply.result)).toHaveLength(6);
    const { status, headers, body } = await product.post(whoami, { key: LIMITED });
    expect([status, body.error.data.reason]).toEqual([429, 'rate_limited']);
    expect(Number(headers.get('retry-after'))).toBe(
      Math.ceil(body.error.data.retry_after_ms / 1000),
    );
    await eventually(async () => {
      const { entries } = await product.call('audit.list', {
        caller: 'limited',
        outcome: 'refused',
      });
      expect(entries).toHaveLength(3);
    });
  });

  test('credentials reach no reply, log, metric, trace, recent request, audit entry or job', async () => {
    const seen: unknown[] = [];
    if (product.redis) {
      const client = new Redis(product.redis.url, { lazyConnect: true });
      const monitor = await client.monitor();
      monitor.on('monitor', (_time, args) => seen.push(args));
      onCleanUp(() => [client, monitor].forEach((each) => each.disconnect()));
    }
    const everything = { context_hint: 'schema+design+tickets', question: 'sales', explain: true };
    const { hints } = await product.call('mcp.context', everything);
    expect([hints.design.status, hints.tickets.status]).not.toContain('ok');
    expect(upstream.requests.at(-1)!.headers.authorization).toBe('Bearer header-s3cr3t');
    for (const body of [
      rpcBody('mcp.context', everything),
      rpcBody('sql.query', { source: 'warehouse', query: 'SELECT 1' }),
      rpcBody('sql.query', { source: 'legacy', query: 'SELECT 1' }),
      rpcBody('context.hints', {}),
      rpcBody('audit.list', {}),
      rpcBody('audit.list', { unauthenticated: true }),
    ]) {
      seen.push((await product.post(body)).body);
    }
    seen.push(
      (await product.post(toolBody('get_context', everything), { headers: MCP_HEADERS })).body,
    );
    for (const gateway of product.gateways) {
      seen.push(await gateway.call('ops.status'));
      for (const { request_id } of (await gateway.call('ops.requests')).requests)
        seen.push(await gateway.call('ops.request', { request_id }));
    }
    await eventually(() => {
      const spans = ['query:warehouse', 'query:legacy', 'resolve design', 'resolve tickets'];
      const missing = (name: string) => !exported.some((batch) => batch.includes(`"${name}"`));
      expect([...spans, 'tools/call', 'ops.request'].filter(missing)).toEqual([]);
    });
    seen.push(exported);
    for (const path of ['/metrics', '/readyz']) {
      const headers = { authorization: `Bearer ${ADMIN}` };
      seen.push(await (await fetch(product.url + path, { headers })).text());
    }
    seen.push(...[...product.gateways, ...product.workers].map(({ stderr }) => stderr));
    expect(JSON.stringify(seen).match(/.{0,80}s3cr3t/g)).toBeNull();
  });

  test('a restore under running gateways leaves nothing stale', async () => {
    const file = join(product.folder, 'backup');
    const search = { context_hint: 'search', question: 'version' };
    const write = async (text: string) => {
      await product.call('documents.put', { documents: [{ id: 'one', text }] });
      const messages = [{ role: 'user', content: text }];
      await product.call('chain.append', { chain_id: 'kept', create: true, messages });
    };
    const expectEverywhere = async (document: string, chain: string[]) => {
      for (const gateway of [...product.gateways, ...product.gateways]) {
        const { context } = await gateway.call('mcp.context', search);
        expect(context.search.map((hit: any) => hit.text)).toEqual([document]);
        const { request } = await gateway.call('chain.render', {
          chain_id: 'kept',
          format: 'openai',
        });
        expect(request.messages.map((each: any) => each.content)).toEqual(chain);
      }
    };
    await write('version 1');
    expect((await command('backup', file)).code).toBe(0);
    expect(statSync(file).mode & 0o777).toBe(0o600);
    await write('version 2');
    await expectEverywhere('version 2', ['version 1', 'version 2']);

    expect((await command('restore', file)).stderr).toMatch(/holds data.*--force/);
    expect((await command('restore', file, '--force')).code).toBe(0);
    for (const gateway of product.gateways)
      await gateway.logged((log) => /restored store/.test(log.msg) && log.level === 'info');
    // This write takes the place in the store's order that "version 2" had.
    await write('version 3');
    await expectEverywhere('version 3', ['version 1', 'version 3']);
  });

  test('shutting down writes the last audit entries', async () => {
    await product.first.call('mcp.context', {
      source: 'demo',
      scope_id: 'last',
      question: 'orders',
    });
    await product.first.stop();
    const next = await product.startGateway();
    expect((await next.call('audit.list', { scope_id: 'last' })).entries).toMatchObject([
      {
        caller: 'admin',
        method: 'mcp.context',
        outcome: 'ok',
        question: 'orders',
        sources: expect.arrayContaining(['demo']),
      },
    ]);
  });
});
