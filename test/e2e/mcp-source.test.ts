import { randomUUID } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { mockHttp } from '../support/mock-http';
import { describeProduct, MODE, startProduct, type Product } from '../support/product';
import { eventually } from '../support/scratch';
import { ticketServer } from '../support/upstream-mcp.js';

const PROGRAM = fileURLToPath(new URL('../support/upstream-mcp.js', import.meta.url));

describeProduct('an mcp source', () => {
  let product: Product;
  let session = randomUUID();

  beforeAll(async () => {
    const handler = createMcpHandler(ticketServer);
    const upstream = await mockHttp((request, response) => {
      void buffer(request).then(async (body) => {
        const headers = request.headers as Record<string, string>;
        // Under /old it is a server of the earlier era, with protocol sessions that it can lose.
        if (request.url === '/old') {
          if (body.includes('server/discover')) return response.writeHead(500).end();
          if (!body.includes('"initialize"') && headers['mcp-session-id'] !== session)
            return response.writeHead(404).end();
          response.setHeader('mcp-session-id', session);
        }
        if (request.url === '/locked') return response.writeHead(401).end();
        if (body.includes('"crash"')) return response.writeHead(500).end();
        if (body.includes('"cut"')) {
          return response
            .writeHead(200, { 'content-type': 'text/event-stream' })
            .write(': working\n\n', () => response.destroy());
        }
        const reply = await handler.fetch(
          new Request(upstream.url, { method: 'POST', headers, body }),
        );
        response.writeHead(reply.status, Object.fromEntries(reply.headers));
        return reply.body ? Readable.fromWeb(reply.body as any).pipe(response) : response.end();
      });
    });
    const search = {
      type: 'mcp',
      tool: 'search',
      arguments: { q: '{question}', top: '{top}' },
      params: { top: { required: false } },
    };
    const sources = {
      over_http: { ...search, url: `${upstream.url}/mcp` },
      over_stdio: { ...search, command: process.execPath, args: [PROGRAM] },
      old: { ...search, url: `${upstream.url}/old`, protocol: 'legacy' },
      wiki: { type: 'mcp', url: `${upstream.url}/mcp`, resource: 'wiki://pages/{page}' },
      locked: { ...search, url: `${upstream.url}/locked` },
      absent: { ...search, command: 'no-such-program-here' },
    };
    product = await startProduct({ config: { sources }, workers: MODE === 'team' ? 1 : 0 });
  });
  const ask = (hint: string, params: object) =>
    product.first.call('mcp.context', { context_hint: hint, ...params });

  describe.each(['over_http', 'over_stdio', 'old'])('%s', (hint) => {
    test('calls the tool with typed params, and keeps numbers exact', async () => {
      expect((await ask(hint, { question: 'login "bug"', top: 3 })).context[hint]).toMatchObject([
        { id: '9007199254740993', about: 'login "bug"', top: 3, context_source: hint },
      ]);
    });

    test('a call that fails leaves the others that are under way alone', async () => {
      const waiting = ask(hint, { question: 'wait' });
      const count = async () => (await ask(hint, { question: 'count' })).context[hint];
      await eventually(async () => expect(await count()).toBe('1 waiting'));
      expect((await ask(hint, { question: 'huge' })).hints[hint].message).toContain(
        'larger than 8 MB',
      );
      for (const question of ['cut', 'crash']) await ask(hint, { question });
      expect(await count()).toBe('1 waiting');
      await ask(hint, { question: 'release' });
      expect((await waiting).context[hint]).toBe('done');
    });

    test("reports the tool's error and a hang, and goes on", async () => {
      expect((await ask(hint, { question: 'refuse' })).hints[hint].message).toContain(
        'No such project.',
      );
      expect((await ask(hint, { question: 'hang', timeout_ms: 100 })).hints[hint].status).toBe(
        'timeout',
      );
      expect((await ask(hint, { question: 'again' })).hints[hint].status).toBe('ok');
    });
  });

  test('reads a resource', async () => {
    expect((await ask('wiki', { page: 'releases' })).context.wiki).toBe('All about releases');
  });

  test('starts a dead server again', async () => {
    const pidOf = async () =>
      (await ask('over_stdio', { question: 'x' })).context.over_stdio[0].pid;
    const killed = await pidOf();
    process.kill(killed, 'SIGKILL');
    for (let round = 0; round < 4; round++) expect(await eventually(pidOf)).not.toBe(killed);
  });

  test('opens a lost protocol session again within the request', async () => {
    session = randomUUID();
    expect((await ask('old', { question: 'x' })).hints.old.status).toBe('ok');
  });

  test('does not wait out a stream that was cut', async () => {
    expect((await ask('over_http', { question: 'cut' })).hints.over_http.status).toBe(
      'unavailable',
    );
  });

  test('a refused credential is named as the cause', async () => {
    expect((await ask('locked', { question: 'x' })).hints.locked.message).toContain(
      'HTTP 401. Check the credentials',
    );
  });

  test('a server that cannot start costs only its hint', async () => {
    const { hints } = await ask('absent+over_http', { question: 'x' });
    expect([hints.absent.status, hints.over_http.status]).toEqual(['unavailable', 'ok']);
  });
});
