import { join } from 'node:path';
import { countTokens } from '@hintgate/text/tokens';
import { describeProduct, type Product, sqliteFile, startProduct } from '../support/product';
import { scratchFolder } from '../support/scratch';

const FILLERS = Array.from({ length: 60 }, (_, at) => `zz_part${at}`);

describeProduct('tables in tiers', () => {
  let product: Product;
  const ask = (params: object) => product.call('mcp.context', params);
  const textFor = async (params: object): Promise<string> =>
    (await ask({ format: 'text', ...params })).text;

  beforeAll(async () => {
    const folder = scratchFolder();
    const path = sqliteFile(
      join(folder, 'shop.db'),
      `CREATE TABLE oms_order (id INTEGER PRIMARY KEY, buyer_id INTEGER REFERENCES oms_buyer, total REAL);
       CREATE TABLE oms_order_setting (id INTEGER PRIMARY KEY, minutes INTEGER);
       CREATE TABLE oms_buyer (id INTEGER PRIMARY KEY, "Home Town" TEXT, pay REAL);
       CREATE TABLE oms_secret (id INTEGER PRIMARY KEY);
       INSERT INTO oms_buyer VALUES (1, 'Lyon', 9); INSERT INTO oms_order VALUES (1, 1, 2.5);
       ${FILLERS.map((name) => `CREATE TABLE ${name} (k TEXT, qq TEXT); INSERT INTO ${name} VALUES ('a', 'b');`).join('')}`,
    );
    const shop = { type: 'sqlite', path, hide: ['oms_secret', 'oms_buyer.pay'] };
    product = await startProduct({ folder, config: { sources: { shop } }, gateways: 1 });
  });

  test('a question gets the outline by default, unless it names a table', async () => {
    const { context } = await ask({ question: 'total of orders' });
    expect(context.schema[0].table).toBe('oms_order');
    const listed = [...context.schema, ...context.outline].map(({ table }: any) => table);
    expect(new Set(listed).size).toBe(listed.length);
    const named = await ask({ question: 'total of orders', table_name: 'oms_order' });
    expect(named.context.outline).toBeUndefined();
  });

  test('the outline alone has column names, and nothing hidden', async () => {
    const params = { question: 'buyers', context_hint: 'outline' };
    expect((await ask(params)).context.outline[0]).toEqual({
      table: 'oms_buyer',
      columns: ['id', 'Home Town'],
      context_source: 'shop',
    });
    const text = await textFor(params);
    expect(text).toContain('\noms_buyer: id "Home Town"\n');
    expect(text).not.toMatch(/secret|pay/);
  });

  test('a question that matches nothing gets every table in outline, and is called a guess', async () => {
    const text = await textFor({ question: 'xyzzy' });
    expect(text).not.toContain('## schema');
    for (const name of FILLERS) expect(text).toContain(`\n${name}: k qq\n`);
    expect(text).toContain('oms_order_setting (no rows): id minutes');
    expect(text).toMatch(/is a guess.*table_name/);
  });

  test('a small budget names what it cannot outline', async () => {
    const text = await textFor({ question: 'xyzzy', max_tokens: 400 });
    expect(countTokens(text)).toBeLessThanOrEqual(400);
    expect(text).toMatch(/^Other tables: \S.*\(\+\d+ more\)$/m);
  });

  test('schema alone names a few other tables', async () => {
    const text = await textFor({ question: 'total of orders', context_hint: 'schema' });
    expect(text).toMatch(/^Other tables: .*\(\+\d+ more\)$/m);
    expect(countTokens(text)).toBeLessThan(300);
  });

  test('a table name without its prefix suggests the table that is meant', async () => {
    const { message } = await product.fail('mcp.context', { table_name: 'orders' });
    expect(message).toContain('Did you mean "oms_order"?');
  });
});
