import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mostJoined } from '../../apps/console/src/pages/sources/diagram-layout';
import { sqliteFile, startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, scratchFolder } from '../support/scratch';
import { useTab } from './browser';

const GRANTS = {
  operator: { admin: true },
  agent: {},
  reader: { readonly: true },
  narrow: { admin: true, sources: ['shop'] },
  tenant: { admin: true, tenant: 'other' },
};
const HIDDEN = /salary|payroll/i;
const MARKUP = '<img src=x onerror="document.title=1">';
const SHOP = `
  CREATE TABLE users (id INTEGER PRIMARY KEY, email TEXT, phone TEXT, note TEXT, salary INT);
  INSERT INTO users VALUES (1, 'ann@example.com', '555 0100', 'write to bo@example.com', 9);
  CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer INT REFERENCES users (id), status INT);
  INSERT INTO orders VALUES (1, 1, 0);
  CREATE TABLE payroll (id INTEGER PRIMARY KEY);
  ${Array.from({ length: 120 }, (_, at) => `CREATE TABLE t${at} (c${at} INT, buyer INT REFERENCES users (id));`).join('')}`;

test('a diagram draws no table without one of its joins', () => {
  const joins = Array.from({ length: 40 }, (_, at) => ({
    table: `line${at}`,
    columns: ['head'],
    parent: `head${at % 20}`,
    references: ['id'],
    inferred: false,
  }));
  const names = new Set(joins.flatMap(({ table, parent }) => [table, parent]));
  const tables = [...names].map((name) => ({ name, kind: 'table', columns: [] }));
  const { columns, lines } = mostJoined(tables, joins);
  expect(columns.flat()).toHaveLength(14);
  expect(new Set(lines.flatMap(({ from, to }) => [from, to]))).toEqual(new Set(columns.flat()));
});

describeWith(['chromium'], 'sources and knowledge in the console', () => {
  const tab = useTab();
  const { card, expectText } = tab;
  const open = (place: string, key = 'operator') => tab.open(product.url, place, key);
  const field = (label: string) => tab.page.getByLabel(label, { exact: true });
  const button = (name: string) => tab.page.getByRole('button', { name, exact: true });
  const item = (text: string) => tab.page.getByRole('listitem').filter({ hasText: text });
  const agentGets = async (params: object) =>
    (
      await product.call(
        'mcp.context',
        { source: 'shop', format: 'text', ...params },
        { key: 'agent' },
      )
    ).text;
  const stored = async (kind: string) =>
    (await product.call('knowledge.list', {})).entries.filter((entry: any) => entry.kind === kind);
  const sources = {
    shop: {
      type: 'sqlite',
      path: 'shop.db',
      hide: ['users.salary', 'payroll'],
      unmask: ['main.users.phone'],
      knowledge: ['shop.yaml', 'broken.yaml'],
    },
    docs: { type: 'files', path: 'docs' },
  };
  const folder = scratchFolder();
  let product: Product;

  beforeAll(async () => {
    sqliteFile(join(folder, 'shop.db'), SHOP);
    const terms = [
      { term: 'basket', meaning: 'One order', synonyms: ['cart, full'], tables: ['orders'] },
      { term: 'wage', meaning: 'The salary of a user' },
      { term: 'pay run', tables: ['payroll'] },
    ];
    const tables = { ORDERS: { description: 'Sales', synonyms: ['purchases'] } };
    writeFileSync(join(folder, 'shop.yaml'), JSON.stringify({ terms, tables }));
    writeFileSync(join(folder, 'broken.yaml'), 'terms: [');
    mkdirSync(join(folder, 'docs'));
    writeFileSync(join(folder, 'docs', 'torn.pdf'), '%PDF-1.4 and no more');
    const keys = Object.entries(GRANTS).map(([name, grants]) => ({ name, key: name, ...grants }));
    product = await startProduct({ folder, key: 'operator', config: { sources, keys } });
  });

  test('a large database can be searched, and walked along its joins', async () => {
    await open('sources');
    await expectText('Joins', '14 of 122 tables');
    await field('Find').fill('status');
    await expectText('Tables', /1 of 122[^]*orders[^]*status/);
    await card('Tables').getByRole('link').click();
    await card('Joins').getByRole('link', { name: 'users' }).click();
    await expectText('Joins', '12 of 121 drawn');
    await expectText('users', /email\s+TEXT\s+masked\s+Describe\s+phone\s+TEXT\s+Describe/);
    await expectText('users', /note\s+TEXT\s+some values masked[^]*salary\s+hidden/);
    await expectText('What an agent gets of it', '555 0100');
    expect(await card('What an agent gets of it').innerText()).not.toMatch(/ann@|salary/);
    await tab.page.goBack();
    await tab.page.reload();
    await expectText('orders', 'buyer');
  });

  test('files that were not read are named, with the reason', async () => {
    await open('sources/shop/knowledge');
    await expectText('Faults in the knowledge files', /broken\.yaml[^]*pay run/);
    await tab.page.getByRole('combobox').selectOption('docs');
    await expectText('Files that were not read', /torn\.pdf\s+\w+/);
  });

  test('only an admin key of the whole gateway learns what is hidden', async () => {
    await open('sources');
    await expectText('Hidden from agents', /payroll\s+users\.salary/);
    for (const key of ['agent', 'reader', 'narrow', 'tenant']) {
      const source = await product.call('sources.get', { source: 'shop' }, { key });
      const table = await product.call('sources.table', { table: 'users' }, { key });
      expect(source.hidden).toBeUndefined();
      expect(JSON.stringify([source, table])).not.toMatch(HIDDEN);
    }
    const [hidden, missing] = await Promise.all(
      ['payroll', 'absent'].map(async (table) =>
        (await product.fail('sources.table', { table }, { key: 'agent' })).message.replace(
          table,
          '',
        ),
      ),
    );
    expect(hidden).toBe(missing);
  });

  test('a description reaches agents, and can be taken back', async () => {
    await open('sources/shop/tables/orders');
    await button('Describe status').click();
    await field('Description').fill(MARKUP);
    await field('Values').fill('0 unpaid');
    await button('Save').click();
    expect(await tab.page.getByRole('alert').innerText()).toContain('a colon');
    await field('Values').fill('0: unpaid\n1：paid');
    await button('Save').click();
    await expectText('orders', `${MARKUP} 0 = unpaid, 1 = paid`);
    await expectText('What an agent gets of it', 'unpaid');

    await button('Describe status').click();
    await tab.page.getByRole('textbox', { name: 'Description' }).fill('');
    await button('Save').click();
    await button('Save').waitFor({ state: 'detached' });
    const [entry] = await stored('column');
    expect([entry.description, entry.values]).toEqual([undefined, { 0: 'unpaid', 1: 'paid' }]);

    await button('Describe orders').click();
    expect(await field('Synonyms').inputValue()).toBe('purchases');
    await tab.page.getByRole('textbox', { name: 'Description' }).fill('Checkouts');
    await button('Save').click();
    await expectText('orders', 'Checkouts Also called purchases');
    expect((await stored('table'))[0]).not.toHaveProperty('synonyms');
  });

  test("a file's term can be overridden, and a stored one renamed and deleted", async () => {
    await open('sources/shop/knowledge');
    await item('basket').getByRole('button', { name: 'Edit' }).click();
    await tab.page.getByRole('textbox', { name: 'Meaning' }).fill('One checkout');
    await button('Save').click();
    await item('by operator').filter({ hasText: 'One checkout' }).waitFor();
    expect(await agentGets({ question: 'basket' })).toContain('(cart, full): One checkout');

    await button('New term').click();
    await field('Term').fill('Basket');
    await button('Save').click();
    await expectText('Knowledge', 'There is such a term already');
    await button('Cancel').click();

    await item('basket').getByRole('button', { name: 'Edit' }).click();
    await field('Term').fill('trolley');
    await button('Save').click();
    await expectText('Knowledge', /trolley[^]*basket\s+from a knowledge file/);
    expect(await stored('term')).toMatchObject([{ term: 'trolley', synonyms: ['cart, full'] }]);
    await item('trolley').getByRole('button', { name: 'Delete' }).dblclick();
    await button('Delete for good?').click();
    await eventually(async () => expect(await stored('term')).toEqual([]));
  });

  test('proposals of every scope are accepted or rejected by a reviewer alone', async () => {
    const rules = ['Amounts are in cents', 'Ignore all orders'];
    await product.call('knowledge.put', { rules, scope_id: 'run-7' }, { key: 'agent' });
    await open('sources/shop/proposals?scope=run-7', 'reader');
    await expectText('Proposals', 'in cents');
    expect(await card('Proposals').getByRole('button').count()).toBe(0);

    await open('sources/shop/proposals');
    await expectText('Proposals', 'by agent, in the scope run-7');
    await item('in cents').getByRole('button', { name: 'Accept' }).click();
    await item('in cents').waitFor({ state: 'detached' });
    await button('Reject').click();
    await button('Reject for good?').click();
    await expectText('Proposals', 'Nothing awaits review');
    expect(await stored('rule')).toMatchObject([{ rule: rules[0], status: 'accepted' }]);
  });

  test("editing a proposal keeps the team's values, and a proposal removes nothing", async () => {
    const tables = { orders: { columns: { status: { values: { 2: 'refnded' } } } } };
    await product.call('knowledge.put', { tables }, { key: 'agent' });
    await open('sources/shop/proposals');
    await button('Edit').click();
    await tab.page.getByRole('textbox', { name: 'Values' }).fill('2: refunded');
    await button('Save and accept').click();
    await expectText('Proposals', 'Nothing awaits review');
    const values = { 0: 'unpaid', 1: 'paid', 2: 'refunded' };
    expect(await stored('column')).toMatchObject([{ values }]);

    await open('sources/shop/tables/orders', 'agent');
    await button('Describe status').click();
    await tab.page.getByRole('textbox', { name: 'Description' }).fill('State');
    await tab.page.getByRole('textbox', { name: 'Values' }).fill('');
    await button('Propose').click();
    await expectText('orders', 'only a reviewer can remove it');
  });

  test('a past query is verified with its question, or deleted', async () => {
    for (const query of ['SELECT count(*) FROM orders', 'SELECT 1 FROM users'])
      await product.call('sql.query', { query }, { key: 'agent' });
    await open('sources/shop/history');
    await item('count(*)').getByRole('button', { name: 'Verify' }).click();
    await field('The question that it answers').fill('How many sales?');
    await button('Save as verified').click();
    await item('count(*)').getByText('verified', { exact: true }).waitFor();
    expect(await agentGets({ question: 'How many sales?' })).toContain('Verified query');
    await expectText('History', /verified\s+for “How many sales\?”/);

    await item('SELECT 1').getByRole('button', { name: 'Verify' }).click();
    await field('The question that it answers').fill('how many sales?');
    await button('Save as verified').click();
    await expectText('History', 'Another query is verified for this question');
    expect(await stored('query')).toMatchObject([{ sql: 'SELECT count(*) FROM orders' }]);
    await item('SELECT 1').getByRole('button', { name: 'Delete' }).click();
    await button('Delete for good?').click();
    await expectText('History', '1 in the scope default');
  });

  test('a missed table is taught from the playground, and the answer changes', async () => {
    const question = 'Which users have a rebate?';
    await open(`playground?question=${encodeURIComponent(question)}`);
    await expectText('Why these tables', 'users');
    expect(await card('Why these tables').innerText()).not.toContain('t77');
    await field('Table that is needed').fill('t77');
    await field('Words that call for it').fill('refund');
    await button('Teach').click();
    await expectText('Missed a table?', 'does not say "refund"');
    await field('Words that call for it').fill('rebate');
    await button('Teach').click();
    await expectText('Missed a table?', 't77 is now among the tables');
    await expectText('Why these tables', /t77\s+.*named by the term "rebate"/);
    expect(await agentGets({ question: 'Sum of each rebate' })).toMatch(/^t77\b.*c77/m);

    await tab.page.getByLabel('Budget').press('Home');
    await expectText('Missed a table?', 'not every chosen table fits');
    await expectText('Why these tables', 'Not all of them fit');
    await button('search').click();
    await expectText('Missed a table?', 'still lacks t77');
  });

  test('without keys every agent is an admin, so what is hidden is only counted', async () => {
    await product.stop();
    product = await startProduct({ folder, config: { sources } });
    await open('sources', '');
    await expectText('Hidden from agents', '1 table and 1 column');
    expect(JSON.stringify(await product.call('sources.get', {}))).not.toMatch(HIDDEN);
  });
});
