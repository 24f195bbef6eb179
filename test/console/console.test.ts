import { execSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { chromium, type Browser, type Page } from 'playwright-core';
import { startProduct, type Product } from '../support/product';
import { describeWith, findProgram } from '../support/programs';
import { eventually, onCleanUp } from '../support/scratch';
import { REDIS_PROGRAMS } from '../support/servers';

const ADMIN = 'console-test-admin-key-0123456789';
const READER = 'console-test-reader-key-0123456789';
const AGENT = 'console-test-agent-key-0123456789';
const CONFIG = {
  sources: { shop: { type: 'demo' } },
  keys: [
    { name: 'operator', key: ADMIN, admin: true },
    { name: 'reader', key: READER, tenant: 'other', sources: [], readonly: true },
    { name: 'agent', key: AGENT },
  ],
};
const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b>';

test('the console is under 300 KB gzipped', () => {
  const sizes = readdirSync('dist/console').map(
    (file) => gzipSync(readFileSync(`dist/console/${file}`)).length,
  );
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(300_000);
});

describeWith(['chromium', 'curl', ...REDIS_PROGRAMS], 'the console in Chromium', () => {
  let product: Product;
  let browser: Browser;
  let page: Page;
  const faults: string[] = [];

  beforeAll(async () => {
    [product, browser] = await Promise.all([
      startProduct({
        mode: 'team',
        gateways: 1,
        workers: 1,
        key: ADMIN,
        config: CONFIG,
      }),
      chromium.launch({ executablePath: findProgram('chromium'), args: ['--disable-gpu'] }),
    ]);
    onCleanUp(() => browser.close());
    page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      'request',
      (request) => request.url().startsWith(product.url) || faults.push(request.url()),
    );
    await page.goto(product.url);
  });

  afterEach(() => {
    if (faults.length > 0) throw new Error(faults.splice(0).join('\n'));
  });

  async function open(hash: string, key = ADMIN) {
    await page.evaluate(
      ([place, stored]) => {
        sessionStorage.setItem('hintgate.key', stored!);
        history.replaceState(null, '', `#${place}`);
      },
      [hash, key],
    );
    await page.reload();
  }

  async function signIn(key: string) {
    await page.getByLabel('API key or token').fill(key);
    await Promise.all([page.waitForEvent('load'), page.keyboard.press('Enter')]);
  }

  const card = (name: string) => page.locator(`section[aria-label="${name}"]`);
  const expectText = (name: string, text: string | RegExp) =>
    eventually(async () => expect(await card(name).innerText()).toMatch(text));

  test('a wrong key is told so, and another tenant sees empty pages', async () => {
    await signIn('not-a-key');
    expect(await page.getByRole('alert').innerText()).toMatch(/key/i);
    await signIn(`Bearer ${READER}`);
    await expectText('Sources', 'No sources');
    await expectText('Traffic', 'No requests');
    await page.getByRole('link', { name: 'Chains' }).click();
    await expectText('Objects', 'No chains in this scope');
  });

  test('the playground shows what the model gets, why, what was cut, and its curl runs', async () => {
    await open('playground');
    await page.getByLabel('Question').fill("张三's orders");
    await expectText('Why these tables', '张三');
    await expectText('Plan', 'catalogue:shop');
    await page.getByLabel('SQL').fill(`SELECT '${MARKUP}' AS x`);
    await page.keyboard.press('Control+Enter');
    await expectText('What the model gets', MARKUP);
    await page.getByLabel('Budget').press('Home');
    await expectText('What was cut', /\d+ omitted/);
    await page.getByRole('button', { name: 'Copy as curl' }).click();
    const curl = await page.locator('pre[role=status]').innerText();
    expect(curl).not.toContain(ADMIN);
    const { result } = JSON.parse(
      execSync(curl, { env: { ...process.env, HINTGATE_KEY: ADMIN } }).toString(),
    );
    expect(result.hints.schema.omitted).toBeGreaterThan(0);
    await page.getByLabel('SQL').fill('SELECT * FROM usres');
    await page.getByRole('button', { name: 'Run' }).click();
    expect(await page.getByRole('alert').innerText()).toContain('users');
  });

  test('the overview has charts, sources and workers, in either theme', async () => {
    await product.call('mcp.context', { question: 'orders' });
    await open('overview');
    await card('Latency').locator('canvas').waitFor();
    await expectText('Sources', /shop\s+demo\s+1 worker\s+working/);
    await expectText('Workers and queues', 'queue working');
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.getByRole('button', { name: 'Use the dark theme' }).press('Enter');
    await eventually(async () => expect(await background()).not.toBe(light));
  });

  test('requests can be filtered, and each has its timeline and its error', async () => {
    await product.fail('sql.query', { query: 'SELECT nothing_here FROM orders' });
    await open('requests');
    await page.getByLabel('Outcome').selectOption('error');
    await page.getByLabel('Search').fill('nothing_here');
    await eventually(async () => expect(await card('Recent').getByRole('link').count()).toBe(1));
    await card('Recent').getByRole('link').press('Enter');
    await expectText('Request', /nothing_here[^]*query:shop[^]*queue[^]*worker/);
  });

  test('the keyboard leads from the overview to a slow request and to what the agent got', async () => {
    await product.call('sql.query', { query: 'SELECT 6 * 7 AS answer' }, { key: AGENT });
    await product.call('sql.query', { query: 'SELECT 6 * 9 AS answer' }, { key: AGENT });
    const { requests } = await product.call('ops.requests', { order: 'slowest' }, { key: AGENT });
    expect(requests[0].duration_ms).toBeGreaterThanOrEqual(requests[1].duration_ms);
    await open('overview', AGENT);
    await card('Slowest recent requests').getByRole('link').first().press('ArrowDown');
    await page.keyboard.press('Enter');
    await expectText('Request', /What the agent got[^]*"answer": (42|54)/);
    expect(page.url()).toContain(`#requests/${requests[1].request_id}`);
  });

  test('a key that is withdrawn while in use leads back to signing in', async () => {
    await open('requests', AGENT);
    await card('Recent').waitFor();
    product.writeConfig({ ...CONFIG, keys: CONFIG.keys.filter(({ key }) => key !== AGENT) });
    await page.getByLabel('API key or token').waitFor();
    expect(await page.getByRole('alert').innerText()).toContain('revoked');
  });

  test('no page is wider than a phone', async () => {
    await page.setViewportSize({ width: 360, height: 740 });
    await open('overview');
    const last = { Overview: 'Sources', Playground: 'Plan', Requests: 'Recent', Chains: 'Chains' };
    for (const [name, title] of Object.entries(last)) {
      await page.getByRole('link', { name, exact: true }).press('Enter');
      await card(title).waitFor();
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    }
    await page.setViewportSize({ width: 1400, height: 1000 });
  });

  test('chains show their branches and two views, and can be hidden, locked and forked', async () => {
    const messages = [
      { role: 'user', content: MARKUP },
      { role: 'assistant', content: 'for the planner', audience: ['planner'] },
      { role: 'assistant', content: 'for the coder', audience: ['coder'] },
    ];
    await product.call('chain.append', { chain_id: 'task', create: true, messages });
    await open('chains');
    await expectText('First model or capability', 'for the planner');
    await expectText('Second model or capability', 'for the coder');
    expect(await card('Second model or capability').innerText()).not.toContain('for the planner');
    expect([await page.locator('main img, main b').count(), await page.title()]).toEqual([
      0,
      'Hintgate',
    ]);

    await page.getByRole('button', { name: 'Hide' }).click();
    await expectText('Second model or capability', '1 dropped: hidden');
    await page.getByRole('listbox').press('Home');
    await page.getByRole('button', { name: 'Lock' }).click();
    await expectText('Branches', '1 locked');
    await page.getByRole('button', { name: 'Fork here' }).click();
    await expectText('Branches', 'forked at 1');
    const { objects } = await product.call('chain.get', { chain_id: 'task' });
    expect(objects.map(({ status }: any) => status)).toEqual(['locked', 'active', 'hidden']);
  });

  test('a chain of 10,000 objects puts only those in view on the page', async () => {
    for (let from = 0; from < 10_000; from += 1000) {
      const messages = Array.from({ length: 1000 }, (_, at) => ({
        role: at % 2 ? 'assistant' : 'user',
        content: `turn ${from + at}`,
      }));
      await product.call('chain.append', { chain_id: 'long', create: true, messages });
    }
    await open('chains');
    for (const left of ['8,000', '6,000', '4,000', '2,000']) {
      await page.getByRole('button', { name: `Load earlier objects (${left} more)` }).click();
    }
    await page.getByRole('button', { name: 'Load earlier' }).waitFor({ state: 'detached' });
    const list = page.getByRole('listbox');
    await list.press('Home');
    await list.getByText('turn 0', { exact: true }).waitFor();
    expect(await list.getByRole('option').count()).toBeLessThan(40);
  });

  test('a gateway that has gone is an error on the page, with a way to try again', async () => {
    await open('overview');
    await card('Sources').waitFor();
    await product.first.stop('SIGKILL');
    expect(await page.getByRole('alert').innerText()).toMatch(/cannot be reached[^]*Try again/);
  });
});
