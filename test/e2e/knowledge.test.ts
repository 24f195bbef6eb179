import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Ajv } from 'ajv';
import { parse } from 'yaml';
import { runCommand } from '../support/process';
import { describeProduct, sqliteFile, startProduct, type Product } from '../support/product';
import { scratchFolder } from '../support/scratch';

const SCHEMA = `
CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, tax_code TEXT);
CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer INTEGER, status INTEGER, total INTEGER, at TEXT);
CREATE TABLE orders_v1 (id INTEGER PRIMARY KEY, voucher TEXT);
CREATE TABLE zz_prp (id INTEGER PRIMARY KEY, amt INTEGER, won INTEGER);
CREATE TABLE zz_q9 (id INTEGER PRIMARY KEY, n INTEGER);
CREATE TABLE payroll_2 (id INTEGER PRIMARY KEY, amt INTEGER);
INSERT INTO users VALUES (1, 'Ann', 'x');
INSERT INTO orders VALUES (1, 1, 1, 500, '2026-01-01'), (2, 1, 7, 900, '2026-02-01');
INSERT INTO zz_prp VALUES (1, 5, 1);
INSERT INTO zz_q9 VALUES (1, 5);`;

/** The file that docs/knowledge.md shows. */
const DOCUMENTED = /^```yml\n([^]*?)^```/m.exec(readFileSync('docs/knowledge.md', 'utf8'))![1]!;

describeProduct('team knowledge', () => {
  const folder = scratchFolder();
  const more = join(folder, 'known', 'more.yaml');
  let product: Product;

  beforeAll(async () => {
    sqliteFile(join(folder, 'shop.db'), SCHEMA);
    for (const name of ['known', 'pages']) mkdirSync(join(folder, name));
    writeFileSync(join(folder, 'known', 'shop.yaml'), DOCUMENTED);
    writeFileSync(join(folder, 'pages', 'a.md'), '# Shrinkage\nShrinkage is the sum of `zz_q9.n`.');
    const shop = {
      type: 'sqlite',
      path: 'shop.db',
      knowledge: ['known'],
      hide: ['payroll_2', 'users.tax_code'],
    };
    product = await startProduct({
      folder,
      config: { sources: { shop, pages: { type: 'files', path: 'pages' } } },
    });
  });
  afterAll(() => product.stop());
  afterEach(() => rmSync(more, { force: true }));

  const ask = async (question: string, params = {}) =>
    (await product.call('mcp.context', { question, format: 'text', ...params })).text as string;
  const described = async (question: string) =>
    (await product.call('mcp.context', { question })).context.schema.map(({ table }: any) => table);
  const logged = (pattern: RegExp) => product.first.logged(({ msg }) => pattern.test(msg));
  const askAll = (question: string) =>
    Promise.all(
      product.gateways.map(
        async (one) => (await one.call('mcp.context', { question, format: 'text' })).text,
      ),
    );

  test("the published schema takes the documented file and the demo's, and no misspelt key", () => {
    const schema = JSON.parse(readFileSync('dist/knowledge.schema.json', 'utf8'));
    const isValid = new Ajv({ allowUnionTypes: true }).compile(schema);
    expect(isValid(parse(DOCUMENTED))).toBe(true);
    expect(isValid(parse(readFileSync('dist/demo.knowledge.yaml', 'utf8')))).toBe(true);
    expect(isValid({ terms: [{ term: 'a', means: 'b' }] })).toBe(false);
  });

  test('a synonym brings its definition, and its table with descriptions, meanings and joins', async () => {
    const text = await ask('How did basket sizes change?');
    expect(text).toMatch(
      /^Term "AOV" \(basket size\): Mean total of paid orders\. Tables: orders\. SQL: avg\(total\)/m,
    );
    expect(text).toContain('Rule: Amounts are in cents');
    expect(text).toMatch(
      /^orders .*buyer INTEGER ->users\.id.*\{0=unpaid,1=paid,7\} \/\* Where the order stands.* -- One row for each checkout$/m,
    );
    expect(await ask('List the users')).not.toContain('AOV');
    expect(await described('Count the purchases')).toContain('orders');
  });

  test('a similar verified query comes first, before history, and its words lead to its tables', async () => {
    await product.call('sql.query', {
      query: 'SELECT sum(total) FROM orders',
      question: 'Revenue by month',
    });
    expect(await ask('revenues for each month')).toMatch(
      /^## knowledge \(shop\)\nVerified query for "Revenue by month": SELECT/,
    );
    writeFileSync(
      more,
      'queries: [{ question: Which tenders did we win, sql: "SELECT * FROM zz_prp WHERE won = :won" }]',
    );
    const { context } = await product.call('mcp.context', { question: 'Tenders that we win' });
    expect(context.knowledge[0]).toMatchObject({
      kind: 'query',
      verified: true,
      tables: ['zz_prp'],
    });
    expect((await described('Largest tender of the last quarter'))[0]).toBe('zz_prp');
  });

  test('a deprecated table points to its replacement', async () => {
    expect((await described('Which vouchers were used?'))[0]).toBe('orders');
    expect(await ask('', { table_name: 'orders_v1' })).toMatch(
      /Note: orders_v1 is deprecated\. Use orders\.[^]*^orders_v1 \(.*deprecated\).* -- Use orders\norders /m,
    );
  });

  test('a search hit is evidence for the table that it names', async () => {
    expect((await described('What is our shrinkage?'))[0]).toBe('zz_q9');
  });

  test('each edit shows in the next reply, and a broken one keeps the last good knowledge', async () => {
    for (const meaning of ['one', 'two', 'six']) {
      writeFileSync(more, `terms: [{ term: bid, meaning: ${meaning}, tables: [zz_prp] }]`);
      for (const text of await askAll('bids')) expect(text).toContain(`Term "bid": ${meaning}.`);
    }
    writeFileSync(more, 'terms:\n  - term: bid\n    maening: ten');
    for (const text of await askAll('bids')) expect(text).toContain('Term "bid": six.');
    await logged(/more\.yaml, line 3: .*Did you mean "meaning"/);
    rmSync(more);
    for (const text of await askAll('bids')) expect(text).not.toContain('Term "bid"');
  });

  test('a reply says so if a broken file has no good version to serve', async () => {
    const broken = join(folder, 'known', 'new.yaml');
    writeFileSync(broken, 'rules: [');
    for (const text of await askAll('bids')) expect(text).toMatch(/knowledge files cannot be read/);
    rmSync(broken);
    for (const text of await askAll('bids')) expect(text).not.toMatch(/cannot be read/);
  });

  test('a large file is read whole', async () => {
    const terms = Array.from({ length: 1200 }, (_none, at) => ({
      term: `plan ${at}`,
      meaning: `number ${at}`,
    }));
    writeFileSync(more, JSON.stringify({ terms }));
    expect(await ask('Who is on plan 1199?', { timeout_ms: 100_000 })).toContain('number 1199');
    expect(await ask('', { context_hint: 'knowledge' })).toContain('1191 more terms');
  });

  test('no entry gives away a hidden name', async () => {
    writeFileSync(
      more,
      `tables: { users: { description: "Don't read tax_code" }, zz_q9: { deprecated: Use payroll_2 } }
rules: [Wages are in payroll_2]
terms:
  - { term: wages, tables: [payroll_2] }
  - { term: taxed, tables: [users], sql: tax_code IS NOT NULL }
queries: [{ question: Wages of taxed users, sql: SELECT tax_code FROM users }]`,
    );
    const replies = [
      await ask('Wages of taxed users'),
      await product.call('mcp.context', { context_hint: 'knowledge+schema', explain: true }),
    ];
    expect(JSON.stringify(replies)).not.toMatch(/payroll_2|tax_code/);
  });

  test('what a migration breaks is no longer served, and the log and doctor name it', async () => {
    writeFileSync(
      more,
      `tables: { zz_prp: { columns: { amt: { description: Before tax } } } }
terms: [{ term: pipeline, tables: [zz_prp], sql: sum(amt) }]
queries: [{ question: Size of the pipeline, sql: SELECT sum(amt) FROM zz_prp }]`,
    );
    for (const text of await askAll('Size of the pipeline'))
      expect(text).toMatch(/Verified query[^]*Term "pipeline"[^]*Before tax/);
    sqliteFile(join(folder, 'shop.db'), 'ALTER TABLE zz_prp RENAME amt TO amount');
    for (const text of await askAll('Size of the pipeline'))
      expect(text).not.toMatch(/Verified query|Term "pipeline"|Before tax/);

    const { stdout } = await runCommand(['doctor', ...product.args]);
    for (const problem of [
      /more\.yaml:1: column "zz_prp\.amt" is not served/,
      /more\.yaml:2: term "pipeline" is not served.*no column "amt"/,
      /more\.yaml:3: query "Size of the pipeline" is not served.*does not compile/,
    ]) {
      expect(stdout).toMatch(problem);
      await logged(problem);
    }
  });
});
