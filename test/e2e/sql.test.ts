import { join } from 'node:path';
import { describeProduct, MODE, sqliteFile, startProduct, type Product } from '../support/product';
import { readersOf } from '../support/readers';
import { eventually, scratchFolder } from '../support/scratch';

const COUNTING = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';
const ENDLESS = `${COUNTING} SELECT count(*) FROM n`;

describeProduct('SQL on SQLite', () => {
  let product: Product;
  beforeAll(async () => {
    const folder = scratchFolder();
    const path = sqliteFile(
      join(folder, 'odd.db'),
      `CREATE TABLE "Odd Values" (id INTEGER, 文本 TEXT, photo BLOB);
       INSERT INTO "Odd Values" VALUES (1234567890123456789, '1.10', zeroblob(100000));
       CREATE TABLE "order" ("index" INTEGER PRIMARY KEY, "group" TEXT, "a.b" TEXT, UNIQUE ("group", "a.b"));
       CREATE TABLE line ("from" INTEGER REFERENCES "order")`,
    );
    const sources = { odd: { type: 'sqlite', path, timeout_ms: 100_000 } };
    product = await startProduct({ folder, config: { sources } });
  });
  const query = (sql: string, params = {}) => product.call('sql.query', { query: sql, ...params });
  const running = () => (MODE === 'team' ? product.workers : product.gateways);
  const readers = () => readersOf(...running().map(({ pid }) => pid));
  const untilRunaways = (count: number) =>
    eventually(() => expect(readers().filter(({ isDemoted }) => isDemoted)).toHaveLength(count));

  function startEndless() {
    const caller = new AbortController();
    const params = { query: ENDLESS, timeout_ms: 100_000 };
    product.call('sql.query', params, { signal: caller.signal }).catch(() => {});
    return caller;
  }

  test('values are exact, and a BLOB is described', async () => {
    const { data } = await query('SELECT *, id, 1 AS __proto__ FROM "Odd Values" WHERE id = ?', {
      args: ['1234567890123456789'],
    });
    expect(Object.entries(data[0])).toEqual([
      ['id', '1234567890123456789'],
      ['文本', '1.10'],
      ['photo', expect.stringMatching(/^<BLOB 100000 bytes: 0{32}…>$/)],
      ['id_2', '1234567890123456789'],
      ['__proto__', 1],
    ]);
  });

  test('the text form spells names as SQL needs them', async () => {
    const params = { context_hint: 'schema', question: 'lines of an order', format: 'text' };
    expect((await product.call('mcp.context', params)).text.split('\n')).toEqual(
      expect.arrayContaining([
        '"order" (~0 rows): "index" INTEGER PK, "group" TEXT, "a.b" TEXT, UNIQUE("group", "a.b")',
        'line (~0 rows): "from" INTEGER ->"order"."index"',
        'Join path: line."from" = "order"."index"',
      ]),
    );
  });

  test('endless rows stop at the cap, and a cut cell is reported', async () => {
    const { data, truncated } = await query(`${COUNTING} SELECT i FROM n`, { max_rows: 3 });
    expect([data, truncated]).toEqual([[{ i: 1 }, { i: 2 }, { i: 3 }], true]);
    expect(JSON.stringify(await query('SELECT hex(photo) FROM "Odd Values"'))).toContain(
      'Long text was cut',
    );
  });

  test('bad SQL says what to do, and never cuts the source off', async () => {
    for (let round = 0; round < 6; round++) {
      expect(await product.fail('sql.query', { query: 'SELECT * FROM odd_values' })).toMatchObject({
        code: -32602,
        message: expect.stringContaining('Did you mean "Odd Values"?'),
        data: { reason: 'unknown_table' },
      });
      const write = await product.fail('sql.query', { query: 'DELETE FROM "Odd Values"' });
      expect(write.data.reason).toBe('not_read_only');
    }
    expect((await query('SELECT count(*) AS n FROM "Odd Values"')).data).toEqual([{ n: 1 }]);
  });

  test('an endless query ends at its deadline', async () => {
    const error = await product.fail('sql.query', { query: ENDLESS, timeout_ms: 300 });
    expect(error.data.reason).toBe('deadline_exceeded');
    await untilRunaways(0);
  });

  test('others are answered beside an endless query, which ends on hang-up', async () => {
    const caller = startEndless();
    await untilRunaways(1);
    expect((await query('SELECT 1 AS one')).data).toEqual([{ one: 1 }]);
    caller.abort();
    await untilRunaways(0);
  });

  test('no child outlives a process that is killed, even in the middle of a query', async () => {
    startEndless();
    await untilRunaways(1);
    await Promise.all(running().map((parent) => parent.stop('SIGKILL')));
    await eventually(() => expect(readers()).toEqual([]));
  });
});
