import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { request } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { exportJWK, generateKeyPair, SignJWT } from 'jose';
import { certificate } from '../support/certificate';
import { mockHttp } from '../support/mock-http';
import { startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, onCleanUp } from '../support/scratch';
import { REDIS_PROGRAMS } from '../support/servers';
import { useTab } from './browser';

const ADMIN = 'console-test-admin-key-0123456789';
const READER = 'console-test-reader-key-0123456789';
const AGENT = 'console-test-agent-key-0123456789';
const COUNTED = 'console-test-counted-key-0123456789';
const KEYS = [
  { name: 'operator', key: ADMIN, admin: true, providers: ['gpt'] },
  { name: 'reader', key: READER, tenant: 'other', sources: [], readonly: true },
  { name: 'agent', key: AGENT },
  { name: 'counted', key: COUNTED, tenant: 'counted' },
];
const JWT = { issuer: 'https://id.test', audience: 'hintgate', grants: [{ sources: ['shop'] }] };
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';
const MANY_ROWS =
  'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) SELECT i, i * i FROM n';

test('the console is under 300 KB gzipped', () => {
  const sizes = readdirSync('dist/console').map(
    (file) => gzipSync(readFileSync(`dist/console/${file}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});

describeWith(['chromium', 'curl', 'openssl', ...REDIS_PROGRAMS], 'the console in Chromium', () => {
  const tab = useTab();
  const { card, expectText } = tab;
  const open = (place: string, key = ADMIN) => tab.open(product.url, place, key);
  const field = (label: string) => tab.page.getByLabel(label, { exact: true });
  const button = (name: string) => tab.page.getByRole('button', { name, exact: true });
  const link = (name: string) => tab.page.getByRole('link', { name, exact: true });
  let product: Product;
  let config: Record<string, unknown>;
  let tokenUntil: (seconds: number) => Promise<string>;

  beforeAll(async () => {
    const { publicKey, privateKey } = await generateKeyPair('ES256');
    const keys = [await exportJWK(publicKey)];
    const message = { role: 'assistant', content: 'Hello' };
    const upstream = await mockHttp(({ url }, response) => {
      response.writeHead(url === '/down' ? 404 : 200, { 'content-type': 'application/json' });
      const usage = { prompt_tokens: 7, completion_tokens: 2 };
      const reply = { choices: [{ index: 0, message, finish_reason: 'stop' }], usage };
      response.end(JSON.stringify(url === '/keys' ? { keys } : reply));
    });
    tokenUntil = (exp) =>
      new SignJWT({ iss: JWT.issuer, aud: JWT.audience, sub: 'ann', exp })
        .setProtectedHeader({ alg: 'ES256' })
        .sign(privateKey);
    config = {
      sources: { shop: { type: 'demo' }, tickets: { type: 'http', url: `${upstream.url}/down` } },
      providers: { gpt: { format: 'openai', url: upstream.url, key: 'unused' } },
      jwt: { ...JWT, jwks_url: `${upstream.url}/keys` },
      keys: KEYS,
    };
    product = await startProduct({ mode: 'team', gateways: 1, workers: 1, key: ADMIN, config });
  });

  async function signIn(key: string) {
    await field('API key or token').fill(key);
    await Promise.all([tab.page.waitForEvent('load'), tab.page.keyboard.press('Enter')]);
  }

  const history = async () =>
    (await product.call('history.list', {})).entries.map(({ query }: any) => query);

  test('a wrong key is told so, and another tenant sees empty pages', async () => {
    await open('', '');
    await signIn('not-a-key');
    expect(await tab.page.getByRole('alert').innerText()).toMatch(/key/i);
    await signIn(`Bearer ${READER}`);
    await expectText('Sources', 'No sources');
    await expectText('Traffic', 'No requests');
  });

  test("the playground gives an agent's reply, says why, and keeps its form", async () => {
    const question = "张三's orders & 100% more?";
    await open('playground');
    await field('Question').fill(question);
    await expectText('Why these tables', '张三');
    await expectText('Plan', /catalogue:shop[^]*pack/);
    await eventually(async () => {
      await button('Run').click();
      const { text } = await product.call('mcp.context', { question, format: 'text' });
      expect(await tab.page.locator('.reply div').allTextContents()).toEqual(text.split('\n'));
    });
    const why = await tab.page.locator('.reasons li > :last-child').first().boundingBox();
    expect(why!.width).toBeGreaterThan(500);

    await button('schema').click();
    await link('Requests').click();
    await tab.page.goBack();
    await tab.page.reload();
    expect(await field('Question').inputValue()).toBe(question);
    expect(await button('schema').getAttribute('aria-pressed')).toBe('true');
  });

  test('typing goes on while the browser refuses to change the address', async () => {
    await open('playground');
    await tab.page.evaluate('history.replaceState = () => { throw new Error("Too many"); }; 0');
    await field('Question').fill('张三');
    await expectText('Why these tables', '张三');
    await tab.page.evaluate('delete history.replaceState');
    await tab.page.waitForURL(/question=/);
  });

  test('SQL runs once for each Run, and reaches history only when asked', async () => {
    const runs = async () => (await product.call('ops.requests', { method: 'sql.query' })).total;
    await open('playground');
    await field('SQL').fill(`SELECT '${MARKUP}' AS x`);
    await tab.page.keyboard.press('Control+Enter');
    await expectText('What the model gets', MARKUP);
    await field('Question').fill('张三');
    await field('Scope').press('Enter');
    await expectText('Why these tables', '张三');
    await field('Question').fill('');
    await tab.page.reload();
    await expectText('What the model gets', '## schema');
    expect([await runs(), await history()]).toEqual([1, []]);

    await field('SQL').fill('SELECT 42');
    await tab.page.getByLabel('Add it to the history').check();
    await button('Run').click();
    await eventually(async () => expect(await history()).toEqual(['SELECT 42']));

    await field('SQL').fill('');
    await tab.page.getByLabel('Budget').press('Home');
    await button('Copy as curl').click();
    const curl = await tab.page.locator('pre[role=status]').innerText();
    expect(curl).not.toMatch(new RegExp(`${ADMIN}|SELECT`));
    const env = { ...process.env, HINTGATE_KEY: ADMIN };
    const { result } = JSON.parse(execSync(curl, { env }).toString());
    expect(result.hints.schema.omitted).toBeGreaterThan(0);

    await field('SQL').fill('SELECT * FROM usres');
    expect(await tab.page.getByLabel('Add it to the history').isChecked()).toBe(false);
    await button('Run').click();
    expect(await tab.page.getByRole('alert').innerText()).toContain('users');
  });

  test('cut rows are listed, and the tokens of JSON count its rows', async () => {
    await open(`playground?budget=200&sql=${encodeURIComponent(MANY_ROWS)}`);
    await button('Run').click();
    await expectText('What was cut', /rows\s+ok\s+\d+\s+\d+ omitted, those past the first/);
    const [, omitted] = /(\d+) omitted/.exec(await card('What was cut').innerText())!;
    await expectText('What the model gets', `[${omitted} omitted`);

    await field('SQL').fill('SELECT * FROM users');
    await tab.page.getByLabel('Format').selectOption('json');
    await button('Run').click();
    await expectText('What the model gets', '"data"');
    const shown = JSON.stringify(JSON.parse(await tab.page.locator('.reply').innerText()));
    await expectText(
      'What the model gets',
      `${countTokens(shown).toLocaleString('en')} tokens in all`,
    );
  });

  test('the overview counts failures and uncached replies, and leads to the cause', async () => {
    const ask = (context_hint: string) =>
      product.call('mcp.context', { context_hint }, { key: COUNTED });
    for (const hints of ['schema', 'schema', 'schema', 'tickets', 'tickets', 'schema+tickets'])
      await ask(hints);
    const { requests } = await product.call('ops.requests', {}, { key: COUNTED });
    const cached = requests.filter((each: any) => each.cached).length;
    await open('sources/shop/tables', COUNTED);
    await card('Joins').waitFor();
    await link('Overview').click();
    await expectText('Traffic', '6 in five minutes, 2 errors, 1 partial');
    await expectText('Cache hits', `${Math.round((100 * cached) / 6)}% ${cached} of 6`);
    await expectText('Latency', /≈ [\d.]+ m?s median/);
    await expectText('Sources', /shop\s+demo\s+1 worker\s+working\s+tickets.*\s+last call failed/);
    await expectText('Workers and queues', 'queue working');

    await link('Requests').click();
    await field('Search').fill('404');
    await tab.page.getByLabel('Outcome').selectOption('error');
    await eventually(async () => expect(await card('Recent').getByRole('link').count()).toBe(2));
    await card('Recent').getByRole('link').first().press('ArrowDown');
    await tab.page.keyboard.press('Enter');
    await expectText('Request', /tickets: .*404[^]*queue[^]*worker[^]*pack[^]*"hints": \{/);
    expect(await field('Search').inputValue()).toBe('404');

    await Promise.all([tab.page.waitForEvent('load'), button('Sign out').click()]);
    expect(tab.page.url()).toBe(`${product.url}/`);
  });

  test('charts leave idle time empty, indexing shows, and the theme changes', async () => {
    const status = await product.call('ops.status', {});
    status.indexing = [{ kind: 'vectors', of: 'tables', source: 'shop', done: 3, total: 9 }];
    const busy = { requests: 1, p50_ms: 5, p99_ms: 9 };
    status.traffic = status.traffic.map((point: any, at: number) => ({
      ...point,
      ...(at < 9 || at > 290 ? busy : { requests: 0, p50_ms: null, p99_ms: null }),
    }));
    await tab.page.route('**/mcp', (route) =>
      route.request().postData()!.includes('ops.status')
        ? route.fulfill({ json: { result: status } })
        : route.continue(),
    );
    await open('overview');
    const isColouredFrom = (start: number, width: number) =>
      card('Latency')
        .locator('canvas')
        .evaluate(
          (canvas: HTMLCanvasElement, [x, w]) => {
            const strip = [canvas.width * x!, 0, canvas.width * w!, canvas.height] as const;
            const { data } = canvas.getContext('2d')!.getImageData(...strip);
            return data.some((red, at) => at % 4 === 0 && data[at + 2]! - red > 60);
          },
          [start, width],
        );
    await eventually(async () => expect(await isColouredFrom(0, 1)).toBe(true));
    expect(await isColouredFrom(0.4, 0.3)).toBe(false);
    await expectText('Indexing', /Embeddings of tables\s+shop\s+3 of 9/);
    await tab.page.unrouteAll({ behavior: 'ignoreErrors' });

    const background = () => tab.page.evaluate(() => getComputedStyle(document.body).background);
    const light = await background();
    await button('Use the dark theme').press('Enter');
    await eventually(async () => expect(await background()).not.toBe(light));
  });

  test('a long list says so, and the slowest are those of the last minute', async () => {
    const call = { jsonrpc: '2.0', method: 'context.hints' };
    for (const from of [0, 60])
      await product.post(Array.from({ length: 60 }, (_, at) => ({ ...call, id: from + at })));
    await open('requests?method=context.hints');
    await expectText('Recent', '100 of 120');
    await button('Show all').click();
    await eventually(async () => expect(await card('Recent').getByRole('link').count()).toBe(120));

    const asked = tab.page.waitForRequest((one) => /"slowest"/.test(one.postData() ?? ''));
    await link('Overview').click();
    expect((await asked).postDataJSON().params.within_ms).toBe(60_000);
    await eventually(async () =>
      expect(await product.call('ops.requests', { within_ms: 1 })).toMatchObject({ total: 0 }),
    );
  });

  test('a call through the model door leads to its chain', async () => {
    await fetch(`${product.url}/llm/gpt/chat/completions`, {
      method: 'POST',
      headers: { authorization: `Bearer ${ADMIN}`, 'x-chain-id': 'a/b c', 'x-scope-id': 'door' },
      body: JSON.stringify({ model: 'small', messages: [{ role: 'user', content: 'Anyone in?' }] }),
    }).then((response) => response.text());
    await open('requests');
    await tab.page.getByLabel('Method').selectOption('llm.chat');
    await card('Recent').getByRole('link', { name: 'small · a/b c' }).click();
    await expectText('Request', /small at gpt\s+Usage\s+7 input, 2 output/);
    await link('a/b c').click();
    expect(tab.page.url()).toContain('#chains/door/a%2Fb%20c');
    await tab.page.getByText('Anyone in?').first().waitFor();
  });

  test("an identity provider's token signs in, and its expiry keeps the place", async () => {
    await open('playground?question=orders', '');
    await signIn(await tokenUntil(2 ** 33));
    await expectText('Why these tables', 'orders');
    expect(await tab.page.locator('.who').innerText()).toContain('jwt:ann');

    // The same token as it will be once its time is up, which spares the wait.
    const expired = await tokenUntil(1);
    await tab.page.evaluate((token) => sessionStorage.setItem('hintgate.key', token), expired);
    await field('Question').fill('users');
    await field('API key or token').waitFor();
    expect(await tab.page.getByRole('alert').innerText()).toContain('expired');
    await signIn(await tokenUntil(2 ** 33));
    expect(await field('Question').inputValue()).toBe('users');
  });

  test('it works under a path of a TLS proxy that rewrites Host', async () => {
    const { cert, key } = certificate('IP:127.0.0.1');
    const tls = { cert: readFileSync(cert), key: readFileSync(key) };
    const proxy = createServer(tls, (incoming, outgoing) => {
      const { host: _host, ...headers } = incoming.headers;
      const url = product.url + incoming.url!.replace('/hintgate', '');
      const sent = request(url, { method: incoming.method, headers }, (reply) =>
        reply.pipe(outgoing.writeHead(reply.statusCode!, reply.headers)),
      );
      incoming.pipe(sent.on('error', () => outgoing.destroy()));
    });
    await new Promise<void>((resolve) => proxy.listen(0, '127.0.0.1', resolve));
    onCleanUp(() => proxy.close().closeAllConnections());
    const url = `https://127.0.0.1:${(proxy.address() as AddressInfo).port}/hintgate/`;
    await tab.open(url, 'playground?question=orders');
    await signIn(ADMIN);
    await expectText('Why these tables', 'orders');
    await button('Copy as curl').click();
    expect(await tab.page.locator('pre[role=status]').innerText()).toContain(`'${url}mcp'`);

    const headers = { origin: 'https://other.test', 'sec-fetch-site': 'cross-site' };
    expect((await product.post({ id: 1, method: 'ops.status' }, { headers })).status).toBe(403);
  });

  test('a key that is withdrawn while in use leads back to signing in', async () => {
    await open('requests', AGENT);
    await card('Recent').waitFor();
    product.writeConfig({ ...config, keys: KEYS.filter(({ key }) => key !== AGENT) });
    await field('API key or token').waitFor();
    expect(await tab.page.getByRole('alert').innerText()).toContain('revoked');
  });

  test('no page is wider than a phone', async () => {
    await tab.page.setViewportSize({ width: 360, height: 740 });
    await open('overview');
    const last = { Overview: 'Sources', Playground: 'Plan', Sources: 'Joins', Requests: 'Recent' };
    for (const [name, title] of Object.entries(last)) {
      await link(name).press('Enter');
      await card(title).waitFor();
      expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
  });

  test('with no worker no source is working, and a gateway that has gone is an error', async () => {
    await open('overview');
    await product.workers[0]!.stop();
    await expectText('Sources', /shop\s+demo\s+0 workers\s+no worker/);
    await product.first.stop('SIGKILL');
    await tab.page.getByText('cannot be reached').first().waitFor();
    await button('Try again').first().waitFor();
  });
});
