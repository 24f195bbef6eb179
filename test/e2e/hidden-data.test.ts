import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { maskOfKind } from '@hintgate/masking/mask';
import { kindOfName } from '@hintgate/masking/mask-names';
import { parse } from 'yaml';
import { describeProduct, sqliteFile, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const page = readFileSync('docs/databases.md', 'utf8');
const example = (language: string) => page.split(`\`\`\`${language}\n`)[1]!.split('```')[0]!;

const HIDDEN = /password_hash|audit_log|ssn|SECRET/;
const PERSONAL = /ann@example\.com|13812345678|4111/;

describeProduct('hidden and masked data, with the settings in the docs', () => {
  let product: Product;
  beforeAll(async () => {
    const folder = scratchFolder();
    sqliteFile(
      join(folder, 'shop.db'),
      `CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, email TEXT, 手机 TEXT, note TEXT, password_hash TEXT UNIQUE);
       INSERT INTO users VALUES (1, 'Ann', 'ann@example.com', '13812345678', 'Card 4111 1111 1111 1111', 'SECRET');
       CREATE TABLE staff (email TEXT, ssn TEXT); INSERT INTO staff VALUES ('desk@example.com', 'SECRET');
       CREATE TABLE audit_log (user_id REFERENCES users, entry TEXT); INSERT INTO audit_log VALUES (1, 'SECRET');
       CREATE VIEW logins AS SELECT name, password_hash AS p FROM users;
       CREATE TABLE cards (holder TEXT, pin TEXT); CREATE VIEW wallet AS SELECT holder, pin AS p FROM cards;
       CREATE TABLE people (ssn TEXT PRIMARY KEY, age); INSERT INTO people VALUES ('SECRET', 40);
       CREATE TABLE claims (person REFERENCES people, total); INSERT INTO claims VALUES ('SECRET', 5);
       CREATE TABLE tmp_import (a)`,
    );
    const config = parse(example('yaml'));
    config.sources.open = { type: 'sqlite', path: './shop.db' };
    product = await startProduct({ folder, config });
  });
  const query = (sql: string, params = {}) =>
    product.first.call('sql.query', { source: 'shop', query: sql, ...params });
  const context = (params = {}) =>
    product.first.call('mcp.context', {
      source: 'shop',
      context_hint: 'schema+history+sample_data',
      ...params,
    });

  test('SQL reads what is shown, unmasked', async () => {
    const { data } = await query(`SELECT * FROM users WHERE email = 'ann@example.com'`);
    expect(data).toEqual([
      {
        id: 1,
        name: 'Ann',
        email: 'ann@example.com',
        手机: '13812345678',
        note: 'Card 4111 1111 1111 1111',
      },
    ]);
  });

  test.each([
    [`SELECT id FROM users WHERE password_hash = 'SECRET'`, 'unknown_column'],
    ['SELECT s.ssn AS x FROM main.staff s', 'unknown_column'],
    ['SELECT count(*) FROM audit_log', 'unknown_table'],
    ['SELECT p FROM logins', 'unknown_table'],
    ['SELECT sql FROM sqlite_master', 'hidden_data'],
  ])('SQL cannot read what is hidden: %s', async (sql, reason) => {
    const error = await product.first.fail('sql.query', { source: 'shop', query: sql });
    expect(error.data.reason).toBe(reason);
  });

  test.each(['json', 'text'])(
    'context in %s has nothing hidden, and nothing personal',
    async (format) => {
      await query('SELECT id FROM users WHERE 手机 = ?', { args: ['13812345678'] });
      for (const focus of [
        {},
        { table_name: ['users', 'staff'] },
        { question: 'secret password hash audit of Ann' },
      ]) {
        const reply = JSON.stringify(await context({ format, explain: true, ...focus }));
        expect(reply).toContain('users');
        expect(reply).not.toMatch(HIDDEN);
        expect(reply).not.toMatch(PERSONAL);
        expect(reply).not.toContain('tmp_import');
      }
    },
  );

  test('samples and history keep the shape of what they mask, and unmask opts out', async () => {
    await query(`SELECT id FROM users WHERE email = 'ann@example.com'`);
    const { sample_data, history } = (await context({ table_name: ['users', 'staff'] })).context;
    expect(sample_data.map(({ rows }: any) => rows)).toEqual([
      [
        {
          id: 1,
          name: 'Ann',
          email: 'a**@*******.com',
          手机: '***********',
          note: 'Card **** **** **** ****',
        },
      ],
      [{ email: 'desk@example.com' }],
    ]);
    expect(history.map((entry: any) => entry.query)).toContain(
      `SELECT id FROM users WHERE email = 'a**@*******.com'`,
    );
  });

  test.each([
    `SELECT holder, pin AS p FROM cards WHERE p = 'rosebud'`,
    `SELECT holder FROM wallet WHERE p = 'rosebud'`,
  ])('history and audit follow an alias to its column: %s', async (sql) => {
    const scope_id = `alias-${sql.length}`;
    await context({ scope_id });
    await query(sql, { scope_id });
    const masked = sql.replace('rosebud', '*******');
    expect((await context({ scope_id })).context.history).toMatchObject([{ query: masked }]);
    const audit = JSON.stringify(await product.first.call('audit.list', {}));
    expect([audit.includes(masked), audit.includes('rosebud')]).toEqual([true, false]);
  });

  test.each([
    ['new', 'CREATE VIEW fresh AS SELECT holder, pin AS p FROM cards', 'fresh'],
    ['excluded', 'CREATE VIEW tmp_keys AS SELECT holder, pin AS p FROM cards', 'tmp_keys'],
    ['over an excluded one', 'CREATE VIEW front AS SELECT holder, p FROM tmp_keys', 'front'],
  ])('history and audit follow a view that is %s', async (scope_id, ddl, view) => {
    sqliteFile(join(product.folder, 'shop.db'), ddl);
    const sql = `SELECT 1 FROM ${view}, cards c WHERE p = 'rosebud' AND c.holder = 'Ann'`;
    await query(sql, { scope_id });
    const masked = sql.replace('rosebud', '*******');
    expect((await context({ scope_id })).context.history).toMatchObject([{ query: masked }]);
    const { entries } = await product.first.call('audit.list', { scope_id, method: 'sql.query' });
    expect(entries).toMatchObject([{ query: masked }]);
  });

  test('history, audit and recent requests follow a view that has just replaced a table', async () => {
    const scope_id = 'replaced';
    const file = join(product.folder, 'shop.db');
    sqliteFile(file, 'CREATE TABLE purse (p TEXT)');
    await context({ scope_id });
    sqliteFile(file, 'DROP TABLE purse; CREATE VIEW purse AS SELECT pin AS p FROM cards');
    await query(`SELECT 1 FROM purse WHERE p = 'rosebud'`, { scope_id });
    const logs = await Promise.all([
      product.first.call('audit.list', { scope_id }),
      product.first.call('ops.requests', { text: 'purse' }),
      product.first.call('history.list', { scope_id, source: 'shop' }),
    ]);
    for (const log of logs) expect(JSON.stringify(log)).toContain(`purse WHERE p = '*******'`);
  });

  test('audit masks what is compared with a table that nobody knows', async () => {
    const scope_id = 'misspelt';
    await query(`SELECT 1 FROM walet WHERE p = 'rosebud'`, { scope_id }).catch(() => {});
    const { entries } = await product.first.call('audit.list', { scope_id });
    expect(entries).toMatchObject([{ query: `SELECT 1 FROM walet WHERE p = '*******'` }]);
  });

  test('audit follows a view in a request that is refused', async () => {
    const params = { scope_id: 'refused', context_hint: 'misspelt' };
    await query(`SELECT 1 FROM wallet WHERE p = 'rosebud'`, params).catch(() => {});
    const { entries } = await product.first.call('audit.list', { scope_id: 'refused' });
    expect(entries).toMatchObject([{ query: `SELECT 1 FROM wallet WHERE p = '*******'` }]);
  });

  test("a foreign key does not give away a hidden column's values", async () => {
    expect((await query('SELECT * FROM claims')).data).toEqual([{ total: 5 }]);
  });

  test('a hidden table cannot be put in focus', async () => {
    const refusal = (name: string) =>
      product.fail('mcp.context', { source: 'shop', context_hint: 'schema', table_name: name });
    const missing = await refusal('qqq');
    expect((await refusal('audit_log')).message).toBe(missing.message.replace('qqq', 'audit_log'));
  });

  test('history from a source that hides less names nothing derived from hidden data', async () => {
    const scope = { scope_id: 'earlier' };
    await query('SELECT p FROM logins', { source: 'open', ...scope });
    await query('SELECT id FROM users', { source: 'open', ...scope });
    await eventually(async () => {
      const { history } = (await context({ context_hint: 'history', ...scope })).context;
      expect(history.map((past: any) => past.query)).toEqual(['SELECT id FROM users']);
    });
  });

  test('the query in the docs runs on the demo', async () => {
    expect((await query(example('sql'), { source: 'demo' })).data).toEqual([
      { id: 1, name: '张三' },
    ]);
  });

  test('values are masked as the docs show', () => {
    const rows = [...page.matchAll(/^\| `(.+?)` +\| `(.+?)` +\| `(.+?)` +\|$/gm)];
    expect(rows.length).toBeGreaterThan(5);
    for (const [, column, stored, shown] of rows)
      expect(maskOfKind(kindOfName(column!), stored!)).toBe(shown);
  });
});
