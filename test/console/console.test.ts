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
  const faults: string[] = [];

  beforeAll(async () => {
    const keys = [
      { name: 'operator', key: ADMIN, admin: true },
      { name: 'reader', key: READER, tenant: 'other', sources: [], readonly: true },
    ];
    [product, browser] = await Promise.all([
      startProduct({
        mode: 'team',
        gateways: 1,
        workers: 1,
        key: ADMIN,
        config: { sources: { shop: { type: 'demo' } }, keys },
      }),
      chromium.launch({ executablePath: findProgram('chromium') }),
    ]);
    onCleanUp(() => browser.close());
  });

  afterEach(() => {
    if (faults.length > 0) throw new Error(faults.splice(0).join('\n'));
  });

  async function open(hash: string, key = ADMIN) {
    const page = await browser.newPage({ viewport: { width: 1400, height: 1000 } });
    page.on('pageerror', (error) => faults.push(error.message));
    page.on(
      'console',
      (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()),
    );
    page.on(
      'request',
      (request) => request.url().startsWith(product.url) || faults.push(request.url()),
    );
    await page.goto(`${product.url}/#${hash}`);
    await page.getByLabel('API key or token').fill(key);
    await page.keyboard.press('Enter');
    return page;
  }

  const card = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
  const expectText = (page: Page, name: string, text: string | RegExp) =>
    eventually(async () => expect(await card(page, name).innerText()).toMatch(text));

  test('a wrong key is told so, and another tenant sees empty pages', async () => {
    const refused = await open('overview', 'not-a-key');
    expect(await refused.getByRole('alert').innerText()).toMatch(/key/i);
    const page = await open('overview', READER);
    await expectText(page, 'Sources', 'No sources');
    await expectText(page, 'Traffic', 'No requests');
    await page.getByRole('link', { name: 'Chains' }).click();
    await expectText(page, 'Objects', 'No chains in this scope');
  });

  test('the playground shows what the model gets, why, what was cut, and its curl runs', async () => {
    const page = await open('playground');
    await page.getByLabel('Question').fill("张三's orders");
    await expectText(page, 'Why these tables', '张三');
    await expectText(page, 'Plan', 'catalogue:shop');
    await page.getByLabel('SQL').fill(`SELECT '${MARKUP}' AS x`);
    await page.keyboard.press('Control+Enter');
    await expectText(page, 'What the model gets', MARKUP);
    await page.getByLabel('Budget').press('Home');
    await expectText(page, 'What was cut', /\d+ omitted/);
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
    const page = await open('overview');
    await card(page, 'Latency').locator('canvas').waitFor();
    await expectText(page, 'Sources', /shop\s+demo\s+1 worker\s+working/);
    await expectText(page, 'Workers and queues', 'queue working');
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.getByRole('button', { name: 'Use the dark theme' }).press('Enter');
    await eventually(async () => expect(await background()).not.toBe(light));
  });

  test('requests can be filtered, and each has its timeline and its error', async () => {
    await product.fail('sql.query', { query: 'SELECT nothing_here FROM orders' });
    const page = await open('requests');
    await page.getByLabel('Outcome').selectOption('error');
    await page.getByLabel('Search').fill('nothing_here');
    await eventually(async () =>
      expect(await card(page, 'Recent').getByRole('button').count()).toBe(1),
    );
    await card(page, 'Recent').getByRole('button').press('Enter');
    await expectText(page, 'Request', /nothing_here[^]*query:shop[^]*queue[^]*worker/);
  });

  test('chains show their branches and two views, and can be hidden, locked and forked', async () => {
    const messages = [
      { role: 'user', content: MARKUP },
      { role: 'assistant', content: 'for the planner', audience: ['planner'] },
      { role: 'assistant', content: 'for the coder', audience: ['coder'] },
    ];
    await product.call('chain.append', { chain_id: 'task', create: true, messages });
    const page = await open('chains');
    await expectText(page, 'First model or capability', 'for the planner');
    await expectText(page, 'Second model or capability', 'for the coder');
    expect(await card(page, 'Second model or capability').innerText()).not.toContain(
      'for the planner',
    );
    expect([await page.locator('main img, main b').count(), await page.title()]).toEqual([
      0,
      'Hintgate',
    ]);

    await page.getByRole('button', { name: 'Hide' }).click();
    await expectText(page, 'Second model or capability', '1 dropped: hidden');
    await page.getByRole('listbox').press('Home');
    await page.getByRole('button', { name: 'Lock' }).click();
    await expectText(page, 'Branches', '1 locked');
    await page.getByRole('button', { name: 'Fork here' }).click();
    await expectText(page, 'Branches', 'forked at 1');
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
    const page = await open('chains');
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
    const page = await open('overview');
    await card(page, 'Sources').waitFor();
    await product.first.stop('SIGKILL');
    expect(await page.getByRole('alert').innerText()).toMatch(/cannot be reached[^]*Try again/);
  });
});
