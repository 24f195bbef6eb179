import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, request as httpRequest } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Frame, type Page } from 'playwright-core';
import { startProduct, type Product } from '../support/product';
import { describeWith, findProgram } from '../support/programs';
import { eventually, onCleanUp } from '../support/scratch';

const KEY = 'browser'.repeat(5);
const keys = [{ name: 'browser', key: KEY }];
const sources = { demo: { type: 'demo' } };

// The published file as it is, in a page and in a sandboxed frame, as a plug-in's is.
const SCRIPT = `<script type="module">
  import { HintgateClient } from '/client.js';
  globalThis.ask = (url, key) =>
    new HintgateClient({ url, key, attempts: 1 })
      .context({}, { headers: { 'x-context-hint': 'history' } })
      .then(({ hints }) => Object.keys(hints), ({ name, status }) => [name, status]);
</script>`;

const FILES: Record<string, string> = {
  '/': `${SCRIPT}<iframe sandbox="allow-scripts" src="/frame"></iframe>`,
  '/frame': SCRIPT,
  '/client.js': readFileSync('dist/client.js', 'utf8'),
};

describeWith(['chromium'], 'a caller in a browser', () => {
  let product: Product;
  let origin: string;
  let page: Page;
  let frame: Frame;

  beforeAll(async () => {
    const site = createServer(({ url = '' }, response) => {
      const type = url.endsWith('.js') ? 'text/javascript' : 'text/html';
      response.writeHead(200, { 'content-type': type, 'access-control-allow-origin': '*' });
      response.end(FILES[url]);
    });
    await once(site.listen(0, '127.0.0.1'), 'listening');
    onCleanUp(() => site.close());
    origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
    const launched = chromium.launch({ executablePath: findProgram('chromium') });
    onCleanUp(async () => (await launched).close());
    product = await startProduct({ config: { sources, origins: [origin, 'null'] } });
    page = await (await launched).newPage();
    await page.goto(origin);
    frame = page.frames()[1]!;
  });

  const ask = (where: Page | Frame, key?: string) =>
    where.evaluate(`ask(${JSON.stringify(product.url)}, ${JSON.stringify(key)})`);

  const REFUSED = ['ConnectionError', undefined];

  test('with no keys, the null origin is refused though it is listed', async () => {
    expect([await ask(page), await ask(frame)]).toEqual([['history'], REFUSED]);
  });

  test('by default, no origin may call, even with a key', async () => {
    product.writeConfig({ sources, keys });
    await eventually(async () => expect((await product.post({})).status).toBe(401));
    expect([await ask(page, KEY), await ask(frame, KEY)]).toEqual([REFUSED, REFUSED]);
  });

  test('a reload lets the listed ones call, and read errors too', async () => {
    product.writeConfig({ sources, keys, origins: [`${origin.toUpperCase()}/`, 'null'] });
    await eventually(async () => expect(await ask(page, KEY)).toEqual(['history']));
    expect(await frame.evaluate('origin')).toBe('null');
    expect(await ask(frame, KEY)).toEqual(['history']);
    expect(await ask(frame)).toEqual(['GatewayError', 401]);
  });

  test('the null origin reaches no path that takes no key', async () => {
    const response = await fetch(`${product.url}/readyz`, { headers: { origin: 'null' } });
    expect(response.status).toBe(403);
  });

  test('a stranger is refused before its body has been sent', async () => {
    const headers = { 'content-length': 10 * 2 ** 20 };
    const sent = httpRequest(`${product.url}/mcp`, { method: 'POST', headers });
    sent.flushHeaders();
    const [response] = await once(sent, 'response');
    sent.destroy();
    expect(response.statusCode).toBe(401);
  });
});
