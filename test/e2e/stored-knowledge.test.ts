import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { runCommand } from '../support/process';
import { describeProduct, MODE, sqliteFile, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const SHOP = `
  CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, email TEXT);
  CREATE TABLE orders (id INTEGER PRIMARY KEY, buyer INTEGER, total INTEGER, status INTEGER);
  CREATE TABLE payroll (id INTEGER PRIMARY KEY);
  INSERT INTO users VALUES (1, 'Ada', 'ada@example.com'); INSERT INTO orders VALUES (1, 1, 500, 1)`;

describeProduct('stored knowledge', () => {
  let product: Product;
  const folder = scratchFolder();
  const agent = (method: string, params = {}) =>
    product.first.call(method, { scope_id: 'a', ...params }, { key: 'agent' });
  const lead = (method: string, params = {}) => product.first.call(method, params, { key: 'lead' });
  const run = (...args: string[]) => runCommand([...args, ...product.args]);
  const file = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  /** From the last gateway, which in team mode took none of the writes. */
  const shown = async (question: string, scope_id: string) =>
    (
      await product.gateways
        .at(-1)!
        .call('mcp.context', { question, scope_id, format: 'text' }, { key: 'agent' })
    ).text;

  beforeAll(async () => {
    sqliteFile(join(folder, 'shop.db'), SHOP);
    product = await startProduct({
      folder,
      workers: MODE === 'team' ? 1 : 0,
      key: 'lead',
      config: {
        sources: { shop: { type: 'sqlite', path: 'shop.db', hide: ['payroll'] } },
        keys: [
          { name: 'agent', key: 'agent' },
          { name: 'lead', key: 'lead', admin: true },
          { name: 'local lead', key: 'local', admin: true, scopes: ['a'] },
        ],
      },
    });
  });

  test('a proposal is unverified in its own scope, until it is accepted for all', async () => {
    const term = { term: 'AOV', meaning: 'Mean total', tables: ['orders'] };
    const [first] = (await agent('knowledge.put', { terms: [term] })).entries;
    expect(first).toMatchObject({ kind: 'term', subject: 'AOV', status: 'proposed' });
    expect(await shown('What is our AOV?', 'a')).toMatch(/Unverified term "AOV": Mean total/);
    expect(await shown('What is our AOV?', 'b')).not.toMatch(/Mean total/);
    expect((await agent('knowledge.list', { scope_id: 'b' })).entries).toEqual([]);
    expect((await agent('knowledge.put', { terms: [term] })).entries).toEqual([first]);

    // What the reviewer read is no longer there, so its id accepts nothing.
    const changed = { terms: [{ ...term, meaning: 'Mean total of paid orders' }] };
    await agent('knowledge.put', changed);
    expect(await lead('knowledge.review', { accept: [first.id] })).toEqual({
      accepted: 0,
      rejected: 0,
      missing: [first.id],
    });
    const [waiting] = (await lead('knowledge.list', { status: 'proposed' })).entries;
    expect(waiting).toMatchObject({ term: 'AOV', scope_id: 'a', author: 'agent' });
    await lead('knowledge.review', { accept: [waiting.id] });
    for (const scope of ['a', 'b'])
      expect(await shown('What is our AOV?', scope)).toMatch(/^Term "AOV": Mean total of paid/m);
    expect((await agent('knowledge.put', changed)).entries[0]).toMatchObject({
      id: waiting.id,
      status: 'accepted',
    });

    expect(await agent('knowledge.delete', { ids: [waiting.id] })).toMatchObject({ deleted: 0 });
    expect(await lead('knowledge.delete', { ids: [waiting.id] })).toMatchObject({ deleted: 1 });
    expect(await shown('What is our AOV?', 'b')).not.toMatch(/Mean total/);
  });

  test('an admin of some scopes only proposes, and so does the MCP tool with any key', async () => {
    const put = await product.first.call(
      'knowledge.put',
      { scope_id: 'a', rules: ['No refunds'] },
      { key: 'local' },
    );
    const description = { table: 'orders', column: 'total', description: 'In cents', term: '' };
    const { content } = await lead('tools/call', {
      name: 'knowledge_propose',
      arguments: { ...description, propose: false },
    });
    expect(content[0].text).toMatch(/^Proposed the column as k_/);
    const { entries } = await lead('knowledge.list');
    expect(entries).toMatchObject([
      { id: put.entries[0].id, status: 'proposed' },
      { description: 'In cents', status: 'proposed' },
    ]);
    const ids = entries.map(({ id }: any) => id);
    expect(await lead('knowledge.review', { reject: ids })).toMatchObject({ rejected: 2 });
    const fenced = { question: 'Sales', sql: '```sql\nSELECT total FROM orders\n```' };
    await lead('tools/call', { name: 'knowledge_propose', arguments: fenced });
    const [query] = (await lead('knowledge.list')).entries;
    expect(query.sql).toBe('SELECT total FROM orders');
    await lead('knowledge.delete', { ids: [query.id] });
    const { messages } = await lead('prompts/get', { name: 'describe_database' });
    expect(messages[0].content.text).toMatch(/"shop"[^]*knowledge_propose/);
  });

  test('a long proposal is still marked, and accepting one loses no synonym or value', async () => {
    const of = (status: object) => ({ tables: { orders: { columns: { status } } } });
    await lead(
      'knowledge.put',
      of({ description: 'Stage', synonyms: ['step'], values: { 1: 'paid' } }),
    );
    const long = 'guess '.repeat(300).trim();
    const [{ id }] = (
      await agent(
        'knowledge.put',
        of({ description: long, synonyms: ['phase'], values: { 2: long } }),
      )
    ).entries;
    expect(await shown('Status of orders', 'a')).toMatch(
      /2='?\(unverified\) guess.*Stage\. \(unverified\) guess/,
    );
    await lead('knowledge.review', { accept: [id] });
    expect((await lead('knowledge.list')).entries).toMatchObject([
      { id, synonyms: ['step', 'phase'], values: { 1: 'paid', 2: long } },
    ]);
    await lead('knowledge.delete', { ids: [id] });
  });

  test('a put with one wrong entry stores nothing, and says what is wrong', async () => {
    const wrong = (params: object) => product.fail('knowledge.put', { rules: ['Fine'], ...params });
    expect((await wrong({ tables: { ordrs: { description: 'x' } } })).message).toMatch(
      /no table "ordrs".*orders/,
    );
    const queries = ['total', 'totl', 'id'].map((name) => ({
      question: name,
      sql: `SELECT ${name} FROM orders`,
    }));
    expect((await wrong({ queries })).message).toMatch(
      /^Nothing was stored\. The query "totl": Its SQL does not compile(?!.*The query)/,
    );
    expect((await wrong({ tables: { payroll: { description: 'x' } } })).message).toMatch(
      /no table "payroll"/,
    );
    expect((await lead('knowledge.list')).entries).toEqual([]);
    const [{ id }] = (await lead('knowledge.put', { rules: ['Bonuses are in payroll'] })).entries;
    expect((await lead('knowledge.list')).entries).toEqual([]);
    await lead('knowledge.delete', { ids: [id] });
  });

  test('a past query is verified or deleted, on every gateway', async () => {
    const question = 'Spending of each buyer';
    const joined = (on: string) =>
      `SELECT name, total\nFROM users JOIN orders ON ${on} = users.id WHERE email <> 'ada@example.com'`;
    const [right, wrong] = [joined('buyer'), joined('orders.id')];
    for (const query of [right, wrong, wrong]) await agent('sql.query', { query, question });
    await eventually(async () => expect(await shown(question, 'a')).toMatch(/ON orders.id/));
    expect(await agent('history.delete', { query: wrong })).toEqual({ deleted: 1 });
    await eventually(async () => expect(await shown(question, 'a')).not.toMatch(/ON orders.id/));
    expect(await shown(question, 'a')).toMatch(/ON buyer/);

    const [{ id }] = (await agent('history.list')).entries;
    expect((await agent('history.verify', { id })).entries[0].status).toBe('proposed');
    await lead('history.verify', { scope_id: 'a', query: right });
    expect(await shown(question, 'b')).toMatch(
      /Verified query for "Spending of each buyer".*ON buyer/,
    );
    expect(await shown(question, 'b')).not.toMatch(/ada@/);
    const { entries } = await lead('knowledge.list');
    await lead('knowledge.delete', { ids: entries.map((entry: any) => entry.id) });
  });

  if (MODE === 'team') return;

  test('the export is the file that was put, and doctor names what has gone stale', async () => {
    const known = {
      tables: {
        orders: { description: 'A checkout', columns: { status: { values: { 0: 'unpaid' } } } },
      },
      joins: ['orders.buyer = users.id'],
      rules: ['Amounts: in cents'],
      terms: [{ term: 'no', meaning: '否' }],
      queries: [{ question: 'Revenue', sql: 'SELECT sum(total)\nFROM orders' }],
    };
    await lead('knowledge.put', known);
    const [{ id }] = (
      await agent('knowledge.put', { tables: { orders: { synonyms: ['purchases'] } } })
    ).entries;
    expect(parse((await run('knowledge', 'export')).stdout)).toEqual(known);
    expect(await run('knowledge', 'accept', id)).toMatchObject({
      code: 0,
      stdout: 'Accepted 1.\n',
    });
    const { orders } = parse((await run('knowledge', 'export')).stdout).tables;
    expect(orders).toEqual({ ...known.tables.orders, synonyms: ['purchases'] });

    sqliteFile(join(folder, 'shop.db'), 'ALTER TABLE orders DROP COLUMN status');
    expect((await run('doctor')).stdout).toMatch(
      /stored entry k_\w+ of the tenant default: column "orders.status"/,
    );
  });

  test('doctor says how to export what is stored for a database that has moved', async () => {
    await lead('knowledge.put', { rules: ['Kept across a move'] });
    const config = parse(readFileSync(product.args[1]!, 'utf8'));
    sqliteFile(join(folder, 'moved.db'), SHOP);
    config.sources.shop.path = 'moved.db';
    const args = product.args.with(1, file('moved.yaml', JSON.stringify(config)));
    const { stdout } = await runCommand(['doctor', ...args]);
    const [, command] = /"hintgate (knowledge export [^"]+)"/.exec(stdout)!;
    expect((await runCommand([...command!.split(' '), ...args])).stdout).toContain(
      'Kept across a move',
    );
  });

  test('an import keeps the queries of a file, without their literals', async () => {
    const script = file(
      'reports.sql',
      `-- Licence\n\n-- Large orders of a buyer\nSELECT total FROM orders o JOIN users u ON u.id = o.buyer\n WHERE name = 'Ada; Byron' AND total > 4711; -- done
       DELETE FROM orders; SELECT * FROM payroll;\n-- Those on the payroll\nSELECT id FROM users WHERE name = "Grace";
       -- SELECT email FROM users WHERE name = 'Hedy';\nSELECT email FROM users; SELECT dropped FROM users`,
    );
    const { stdout } = await run('history', 'import', script, '--scope', 'warm');
    expect(stdout).toMatch(/Read 6 statements, and added 3[^]*1: does not compile/);
    expect((await run('history', 'import', script, '--scope', 'warm')).stdout).toMatch(/added 0/);
    const { entries } = await lead('history.list', { scope_id: 'warm' });
    expect(JSON.stringify(entries)).not.toMatch(/payroll|Hedy/);
    expect(entries.slice(0, 2)).toEqual([
      expect.objectContaining({
        query:
          "SELECT total FROM orders o JOIN users u ON u.id = o.buyer WHERE name = '?' AND total > ?",
        question: 'Large orders of a buyer',
        count: 1,
      }),
      expect.objectContaining({ query: "SELECT id FROM users WHERE name = '?'" }),
    ]);
  });

  test('eval lists each miss with a remedy, and fails below a floor', async () => {
    const lines = [{ question: 'Names of users', sql: 'SELECT name FROM users' }];
    const questions = file('questions.jsonl', lines.map((line) => JSON.stringify(line)).join('\n'));
    expect(await run('eval', questions, '--min-enough', '100')).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Enough: 100% (1 of 1)'),
    });
    const missed = await run('eval', questions, '--min-enough', '90', '--max-tokens', '5');
    expect(missed.code).toBe(1);
    expect(missed.stdout).toMatch(/Line 1: Names of users\n.*users.*\n.*synonyms[^]*below 90%/);
    const broken = await run(
      'eval',
      file('broken.jsonl', '\n{"question": "q", "sql": "SELECT nme FROM users"}'),
    );
    expect([broken.code, broken.stderr]).toEqual([1, expect.stringMatching(/Line 2: .*nme/)]);
  });
});
