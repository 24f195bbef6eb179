import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { libraryDatabase } from '../support/library';
import { describeProduct, MODE, sqliteFile, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const ALL = 'schema+history+sample_data';
const tablesOf = (items: any[]) => items.map(({ table }) => table);

describeProduct('context from a database', () => {
  let product: Product;
  let changing: string;
  beforeAll(async () => {
    const folder = scratchFolder();
    changing = sqliteFile(
      join(folder, 'changing.db'),
      "CREATE TABLE notes (body TEXT); INSERT INTO notes VALUES ('first')",
    );
    const sources = {
      library: { type: 'sqlite', path: libraryDatabase(folder) },
      changing: { type: 'sqlite', path: changing },
    };
    product = await startProduct({ folder, config: { sources } });
  });
  const context = (params: object) => product.call('mcp.context', { source: 'library', ...params });
  const query = (sql: string, params: object = {}) =>
    product.first.call('sql.query', { source: 'library', query: sql, ...params });

  test('one request returns rows with schema, history and samples', async () => {
    const result = await query("SELECT id, name FROM authors WHERE name MATCH '张三'", {
      context_hint: ALL,
    });
    expect(result).toMatchObject({
      columns: [
        { name: 'id', type: 'INTEGER' },
        { name: 'name', type: 'TEXT' },
      ],
      data: [{ id: 2, name: '张三' }],
      truncated: false,
      context: { sample_data: [{ table: 'authors', context_source: 'library' }], history: [] },
      hints: { schema: { status: 'ok' }, history: { status: 'ok' }, sample_data: { status: 'ok' } },
    });
    expect(tablesOf(result.context.schema)).toEqual(['authors', 'books']);
  });

  test('schema has keys, indexes, generated columns, comments, estimates and the DDL', async () => {
    const { schema } = (await context({ context_hint: 'schema', table_name: ['BOOKS', 'authors'] }))
      .context;
    expect(schema[0]).toMatchObject({
      table: 'books',
      row_estimate: 200,
      primary_key: ['id'],
      foreign_keys: [{ columns: ['author_id'], table: 'authors', references: ['id'] }],
      indexes: [{ name: 'books_by_title', columns: ['title', 'pages'] }],
      ddl: expect.stringContaining('CREATE TABLE books'),
    });
    expect(schema[0].columns[4]).toMatchObject({ name: 'sheets', generated: 'pages / 2' });
    expect(schema[1].columns[1].comment).toBe('as printed on the cover');
  });

  test('with no focus, schema is everything, across all databases', async () => {
    const { schema } = (await product.call('mcp.context', { context_hint: 'schema' })).context;
    expect(schema.map((item: any) => `${item.context_source}.${item.table}`).sort()).toEqual([
      'changing.notes',
      ...['authors', 'books', 'loans', 'long_books', 'weather'].map((table) => `library.${table}`),
    ]);
  });

  test('with several databases, sql.query needs to be told which', async () => {
    expect(await product.fail('sql.query', { query: 'SELECT 1' })).toMatchObject({
      data: { reason: 'source_required', available: ['library', 'changing'] },
    });
  });

  test('the text form has a line for each table, and rows as compact tables', async () => {
    const result = await query("SELECT 'a|b' AS x, NULL AS y, 'NULL' AS z FROM loans LIMIT 1", {
      context_hint: 'schema+sample_data',
      format: 'text',
      limit: 1,
    });
    expect(Object.keys(result).sort()).toEqual(['hints', 'text', 'truncated']);
    expect(result.text.split('\n')).toEqual([
      '## rows (library)',
      'x|y|z',
      '"a|b"|NULL|"NULL"',
      '## schema (library)',
      'loans (~2 rows): id INTEGER PK, book_id INTEGER ->books.id, due TEXT 2027-01-05..2027-02-01',
      'Other tables: books authors long_books weather',
      '## sample_data (library)',
      'loans: id|book_id|due',
      '1|1|2027-01-05',
      '2|7|2027-02-01',
    ]);
  });

  test.each([1, 12, 40, 90, 200, 500])(
    'max_tokens %i bounds both forms, and cuts are stated',
    async (budget) => {
      const params = { context_hint: ALL, max_tokens: budget };
      const json = await context(params);
      expect(countTokens(JSON.stringify(json.context))).toBeLessThanOrEqual(budget);
      expect((json.context.schema?.length ?? 0) + (json.hints.schema.omitted ?? 0)).toBe(5);
      const { text, truncated } = await query('SELECT * FROM books', { ...params, format: 'text' });
      expect(countTokens(text)).toBeLessThanOrEqual(budget);
      expect(truncated).toBe(true);
      expect(text).toMatch(budget > 10 ? /max_tokens/ : /^/);
    },
  );

  test('optional detail goes before whole tables do', async () => {
    const { context: cut, hints } = await context({ context_hint: 'schema', max_tokens: 330 });
    expect(cut.schema).toHaveLength(5);
    expect(cut.schema.some(({ ddl }: any) => ddl)).toBe(false);
    expect(hints.schema.shortened).toBeGreaterThan(0);
  });

  test('history counts repeats, follows the tables in focus, and stays in its scope', async () => {
    const scope = { scope_id: 'history' };
    const joined = 'SELECT title FROM books JOIN loans ON loans.book_id = books.id';
    for (const sql of [joined, joined, 'SELECT * FROM weather']) await query(sql, scope);
    await product.first.fail('sql.query', {
      source: 'library',
      query: 'SELECT nothing FROM loans',
      ...scope,
    });
    const asked = { context_hint: 'history', source: 'library', table_name: 'loans', ...scope };
    const { context: found, hints } = await product.first.call('mcp.context', asked);
    expect(found.history[0]).toEqual({
      query: joined,
      count: 2,
      tables: ['books', 'loans'],
      at: expect.stringMatching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/),
      context_source: 'library',
    });
    expect(JSON.stringify(found)).not.toContain('nothing');
    expect(hints.history.notes).toEqual(['Joined in the last 7 days: loans with books ×2']);
    expect((await context({ ...asked, scope_id: 'another' })).context.history).toEqual([]);
    await eventually(async () => {
      expect(
        (await product.gateways.at(-1)!.call('mcp.context', asked)).context.history[0]?.count,
      ).toBe(2);
    });
  });

  test('history finds a statement by a value that was bound to it, on every gateway', async () => {
    const scope = { scope_id: 'bound' };
    const byName = 'SELECT id FROM authors WHERE name = ?';
    await query(byName, { args: ['Quentin'], ...scope });
    await query('SELECT * FROM loans', scope);
    await eventually(async () => {
      const { context: found } = await product.gateways.at(-1)!.call('sql.query', {
        source: 'library',
        query: 'SELECT ?',
        args: ['Quentin'],
        context_hint: 'history',
        ...scope,
      });
      expect(found.history.map((past: any) => past.query)).toContain(byName);
      expect(JSON.stringify(found)).not.toMatch(/loans|Quentin/);
    });
  });

  test('explain shows the plan, with shared steps once', async () => {
    const { plan } = await query('SELECT 1 FROM books', { context_hint: ALL, explain: true });
    const remote = MODE === 'team' ? 'worker' : 'gateway';
    expect(plan.steps.map(({ id, needs, runs_on }: any) => [id, needs, runs_on])).toEqual([
      ['query:library', [], remote],
      ['version:library', [], remote],
      ['catalogue:library', ['version:library'], remote],
      ['signals:library', ['catalogue:library'], 'gateway'],
      ['focus', ['signals:library'], 'gateway'],
      ['schema', ['focus'], remote],
      ['history', ['focus'], 'gateway'],
      ['sample_data', ['focus'], remote],
    ]);
    expect(plan.steps.every(({ duration_ms }: any) => duration_ms >= 0)).toBe(true);
    expect(plan.tokens.by_hint.schema).toBeGreaterThan(0);
    expect(plan.tables[0]).toMatchObject({
      table: 'books',
      why: expect.arrayContaining([expect.any(String)]),
    });
  });

  test('a repeated request is cached, and the next one after a write is not stale', async () => {
    const read = () => context({ source: 'changing', context_hint: 'schema+sample_data' });
    await eventually(async () => expect((await read()).hints.sample_data.cached).toBe(true));
    for (let round = 0; round < 10; round++) {
      sqliteFile(changing, `UPDATE notes SET body = 'round ${round}'`);
      expect((await read()).context.sample_data[0].rows).toEqual([{ body: `round ${round}` }]);
    }
    sqliteFile(changing, 'ALTER TABLE notes ADD COLUMN seen INTEGER');
    expect((await read()).context.schema[0].columns).toHaveLength(2);
    renameSync(sqliteFile(`${changing}.new`, 'CREATE TABLE replaced (id INTEGER)'), changing);
    expect(tablesOf((await read()).context.schema)).toEqual(['replaced']);
  });

  test('a view that can change with no write is sampled afresh each time', async () => {
    sqliteFile(
      changing,
      'CREATE VIEW dice AS SELECT random() AS roll; CREATE VIEW game AS SELECT * FROM dice',
    );
    const asked = { source: 'changing', context_hint: 'sample_data', table_name: 'game' };
    const rolls = new Set();
    for (let round = 0; round < 6; round++)
      rolls.add((await context(asked)).context.sample_data[0].rows[0].roll);
    expect(rolls.size).toBe(6);
  });

  test('a database that is gone costs only its own tables', async () => {
    renameSync(changing, `${changing}.away`);
    const { context: rest, hints } = await product.call('mcp.context', { context_hint: 'schema' });
    expect(rest.schema).toHaveLength(5);
    expect(hints.schema).toMatchObject({
      status: 'unavailable',
      message: expect.stringContaining('changing'),
    });
    expect((await product.fail('mcp.context', { required: 'schema' })).data.reason).toBe(
      'required_hint_failed',
    );
  });
});
