import type { Dialect } from '@hintgate/protocol';
import { MYSQL, POSTGRES, SQLITE } from '@hintgate/sql/dialects';
import { chosenFor, sourceOf } from '../testing/sources';

const { index } = sourceOf(`
users: id, orders
orders: id, user_id, created
Order Details: id
sales.leads: id
sales.notes: id
hr.notes: id
Café: id`);

test.each([
  ['USERS', 'users'],
  [' "users" ', 'users'],
  ['public.users', 'users'],
  ['`shop`.`users`', 'users'],
  ['[order details]', 'Order Details'],
  ['leads', 'sales.leads'],
  ['"Sales"."Notes"', 'sales.notes'],
  ['shop.hr.notes', 'hr.notes'],
  ['cafe\u0301', 'Café'],
  ['notes', undefined],
  ['hr.leads', undefined],
  ['hr.users', undefined],
  ['', undefined],
])('the name %j is the table %s', (typed, name) => expect(index.find(typed)?.name).toBe(name));

test.each<[sql: string, names: string[], dialect?: Dialect]>([
  ['SELECT orders FROM users', ['users']],
  ['SELECT * FROM users orders WHERE orders.id = 1', ['users']],
  [
    'SELECT * FROM users u, "Order Details" d JOIN orders o ON 1 ORDER BY 1, leads',
    ['users', 'Order Details', 'orders'],
  ],
  ['SELECT * FROM (SELECT id, orders FROM users) x, sales.notes', ['users', 'sales.notes']],
  ['SELECT * FROM (users JOIN orders USING (id, leads))', ['users', 'orders']],
  ['SELECT extract(year FROM orders), 1 IS DISTINCT FROM orders FROM users', ['users'], POSTGRES],
  ["SELECT 'FROM orders' /* FROM orders */ FROM users -- JOIN orders", ['users']],
  ['WITH orders AS (SELECT * FROM users) SELECT * FROM orders', ['users']],
  ['WITH orders (id) AS (SELECT id FROM orders) SELECT * FROM orders', ['orders']],
  [
    'SELECT * FROM ONLY users WHERE id IN (SELECT user_id FROM orders)',
    ['users', 'orders'],
    POSTGRES,
  ],
  ['DESCRIBE `orders`', ['orders'], MYSQL],
  ['SELECT 1 FROM ))) (', []],
])('%s reads %j', async (...[sql, names, dialect = SQLITE]) => {
  expect((await index.tablesIn(sql, dialect)).map(({ name }) => name)).toEqual(names);
});

test('the tables at the end of a long statement are found', async () => {
  const sql = `SELECT ${'a, '.repeat(10_000)} b FROM users JOIN orders`;
  expect((await index.tablesIn(sql, SQLITE)).map(({ name }) => name)).toEqual(['users', 'orders']);
});

test('an index that is built between other work ranks as one that is built at once', async () => {
  const schema = Array.from({ length: 300 }, (_, at) => `part${at}s: id, part${at + 1}_id, size`);
  const [paced, interrupted, direct] = [1, 2, 3].map(() => sourceOf(schema.join('\n')));
  const question = 'size of part7s';
  const clock = performance.now.bind(performance);
  let now = 0;
  performance.now = () => ++now;
  try {
    let turned = false;
    setImmediate(() => (turned = true));
    const building = [paced!, interrupted!].map(async (source) => source.index.prepare(true));
    expect(chosenFor(interrupted!, question)).toEqual(chosenFor(direct!, question));
    await Promise.all(building);
    expect(turned).toBe(true);
  } finally {
    performance.now = clock;
  }
  expect(paced!.index.prepare(true)).toBeUndefined();
  expect(chosenFor(paced!, question)).toEqual(chosenFor(direct!, question));
});
