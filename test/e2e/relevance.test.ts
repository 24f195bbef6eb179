import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { tablesFor } from '../eval/table-recall';
import { describeProduct, type Product, sqliteFile, startProduct } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

const readings = Array.from({ length: 200 }, (_, at) => `probe_${at} REAL`).join(', ');
const SHOP = `
CREATE TABLE genres (id INTEGER PRIMARY KEY, name TEXT);
CREATE TABLE tracks (id INTEGER PRIMARY KEY, title TEXT, genre_id INTEGER REFERENCES genres (id));
CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, tier TEXT);
CREATE TABLE purchases (id INTEGER PRIMARY KEY, customer_id INTEGER, track_id INTEGER, price REAL, quantity INTEGER);
CREATE TABLE sensors (id INTEGER PRIMARY KEY, ${readings}, humidity REAL);
CREATE TABLE zq7 (id INTEGER PRIMARY KEY, v REAL);
INSERT INTO genres (name) VALUES ('Rock'), ('Jazz');
INSERT INTO tracks (title, genre_id) VALUES ('Thunder Road', 1), ('So Blue', 2);
INSERT INTO customers (name, tier) VALUES ('张三', 'gold'), ('Zoë Quist', 'gold'), ('Ivo Lund', 'basic');
INSERT INTO purchases VALUES (1, 1, 1, 0.99, 2);`;

describeProduct('ranking tables', () => {
  const path = join(scratchFolder(), 'shop.db');
  let product: Product;
  const context = (params: object) =>
    product.first.call('mcp.context', { context_hint: 'schema', ...params });
  const textFor = async (question: string) => (await context({ question, format: 'text' })).text;

  beforeAll(async () => {
    product = await startProduct({
      config: { sources: { shop: { type: 'sqlite', path: sqliteFile(path, SHOP) } } },
      gateways: 1,
    });
  });

  test('a value finds its table, and is shown as it is stored', () =>
    eventually(async () => {
      expect(await tablesFor(product, { question: '张三是谁？' })).toEqual(['customers']);
      expect(await textFor('Who is zoe quist?')).toContain("'Zoë Quist'");
    }));

  test('a value that is written later is found too', async () => {
    sqliteFile(path, "INSERT INTO genres (name) VALUES ('Zydeco')");
    await eventually(async () =>
      expect(await tablesFor(product, { question: 'Any zydeco?', limit: 1 })).toEqual(['genres']),
    );
  });

  test('bridges are added, and the join path says which joins are inferred', async () => {
    const question = 'Genres for each customer';
    expect((await tablesFor(product, { question })).sort()).toEqual([
      'customers',
      'genres',
      'purchases',
      'tracks',
    ]);
    const text = await textFor(question);
    expect(text).toMatch(/tracks\.genre_id = genres\.id(?! \(inferred)/);
    expect(text).toContain('purchases.customer_id = customers.id (inferred)');
  });

  test('a column with few values shows them', () =>
    eventually(async () =>
      expect(await textFor('Customers by tier')).toMatch(/tier.*'gold'.*'basic'/),
    ));

  test('a very wide table is found by one column, and keeps them all', async () => {
    const [sensors] = (await context({ question: 'Average humidity' })).context.schema;
    expect(sensors.table).toBe('sensors');
    expect(sensors.columns).toHaveLength(202);
  });

  test('samples follow the same ranking', async () => {
    const { schema, sample_data } = (
      await context({ question: 'Tracks by genre', context_hint: 'schema+sample_data' })
    ).context;
    expect(sample_data.map(({ table }: any) => table)).toEqual(
      schema.slice(0, 2).map(({ table }: any) => table),
    );
  });

  test('a question that came with a query teaches its own scope alone', async () => {
    const query = 'SELECT avg(v) FROM zq7';
    await product.first.call('sql.query', {
      query,
      question: 'How bad is churn?',
      scope_id: 'taught',
    });
    const taught = await context({
      question: 'churn',
      scope_id: 'taught',
      context_hint: 'schema+history',
    });
    expect(taught.context.schema).toMatchObject([{ table: 'zq7' }]);
    expect(taught.context.history).toMatchObject([{ query, question: 'How bad is churn?' }]);
    expect(await tablesFor(product, { question: 'churn', scope_id: 'other' })).toHaveLength(6);
  });

  test('the request in docs/relevance.md says why each table was chosen', async () => {
    const [, example] = /```json\n([^]*?)```/.exec(readFileSync('docs/relevance.md', 'utf8'))!;
    const { plan } = (await product.post(example)).body.result;
    expect(plan.tables.find(({ table }: any) => table === 'genres').why).toContain(
      '"genre" points to its name',
    );
  });

  test('with no match, the reply is an overview and says so', async () => {
    expect(await textFor('xyzzy')).toMatch(/overview/);
  });
});
