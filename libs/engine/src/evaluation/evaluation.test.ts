import type { Table } from '@hintgate/protocol';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { SQLITE } from '@hintgate/sql/dialects';
import { measure } from './measures';
import { needsOf } from './needs';

const tableOf = (name: string, columns: string) =>
  ({
    name,
    kind: 'table',
    columns: columns.split(' ').map((name) => ({ name, type: 'int' })),
    primary_key: [],
    foreign_keys: [],
    indexes: [],
  }) as unknown as Table;
const index = new TableIndex([tableOf('users', 'id name'), tableOf('orders', 'id buyer total')]);

test.each([
  ['SELECT count(*) FROM Orders', { orders: [] }],
  [
    'SELECT NAME, sum(total) AS spent FROM users u JOIN orders o ON o.buyer = u.id ORDER BY spent',
    { users: ['name', 'id'], orders: ['total', 'buyer'] },
  ],
  [
    'SELECT 1 FROM users WHERE EXISTS (SELECT id FROM orders WHERE buyer = name)',
    { users: ['name'], orders: ['id', 'buyer'] },
  ],
  [
    'WITH users AS (SELECT total AS name FROM orders) SELECT name FROM users',
    { orders: ['total'] },
  ],
])('%s needs %j', (sql, needs) => {
  expect(needsOf(sql, index, [], SQLITE)).toEqual(needs);
});

test('a column counts as shown by its own name in any quotes, and not in a comment or a value', () => {
  const text =
    "## schema\nsales.`order`: `it's` int, kind {'total'}, id /* buyer */\n## outline\nusers (view): id name";
  expect(measure(text, { 'sales.order': ["it's", 'kind'], users: ['name'] })).toMatchObject({
    enough: true,
    topTen: true,
    inFull: false,
  });
  expect(measure(text, { 'sales.order': ['total', 'buyer'], absent: [] }).shortfalls).toEqual([
    { table: 'sales.order', place: 1, missingColumns: ['total', 'buyer'] },
    { table: 'absent', place: undefined, missingColumns: [] },
  ]);
});

test('an eleventh table is enough, but not among the top ten', () => {
  const text = ['## outline', ...Array.from({ length: 11 }, (_, at) => `t${at}: id`)].join('\n');
  expect(measure(text, { t9: ['id'] })).toMatchObject({ enough: true, topTen: true });
  expect(measure(text, { t10: ['id'] })).toMatchObject({ enough: true, topTen: false });
});
