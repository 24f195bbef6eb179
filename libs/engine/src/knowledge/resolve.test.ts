import { sourceOf } from '@hintgate/relevance/testing/sources';
import { MYSQL, POSTGRES, SQLITE } from '@hintgate/sql/dialects';
import { Resolver } from './resolve';
import { withStandIns } from './stand-ins';

const { index } = sourceOf(`
orders: id, buyer, Tax and Duty
orders_v1: id
order_lines: id, order_id
users: id, boss
audit: id`);
const resolver = new Resolver({ version: '', tables: index.tables }, index, SQLITE);

test.each([
  ['orders_v1 gave way to orders', ['orders']],
  ['Use orders and order_lines', ['orders', 'order_lines']],
  ['Kept for audit. Do not use; see orders.', ['orders']],
  ['It is retired on 2030-01-01', []],
])('the deprecation "%s" points to %j', (deprecated, replacements) => {
  const { tables } = resolver.resolve({ kind: 'table', table: 'orders_v1', deprecated });
  expect(tables.slice(1)).toEqual(replacements);
});

test('a join may quote a name that holds AND', () => {
  const join = '"orders"."Tax and Duty"=[users].`id` and users.boss == orders.buyer';
  expect(resolver.resolve({ kind: 'join', join }).columns.map(String)).toEqual([
    'orders,Tax and Duty',
    'users,id',
    'users,boss',
    'orders,buyer',
  ]);
});

test.each([
  ['users.boss = users.id AND orders.buyer = users.id', /between two tables/],
  ['buyer = id', /Write a join/],
  [`${'[a].'.repeat(1000)}"`, /Write a join/],
])('a join of another form is refused (%#)', (join, message) => {
  expect(() => resolver.resolve({ kind: 'join', join })).toThrow(message);
});

test('SQL with unmatched brackets is refused', () => {
  expect(() => resolver.resolve({ kind: 'query', question: 'q', sql: 'SELECT 1) OR (1' })).toThrow(
    /brackets/,
  );
  expect(() => resolver.resolve({ kind: 'term', term: 't', sql: 'avg(id' })).toThrow(/brackets/);
});

test.each([
  [
    MYSQL,
    'a IN (...) AND b > ? - INTERVAL ? DAY LIMIT ?, ?;',
    "a IN (NULL) AND b > NULL - INTERVAL '1' DAY LIMIT 1, 1",
  ],
  [
    POSTGRES,
    "a > '?' AND b BETWEEN ? AND ? AND c ? 'k' -- end",
    "a > NULL AND b BETWEEN NULL AND NULL AND c ? 'k'",
  ],
  [POSTGRES, 'extract($1 from date $2) = t[1:n]', "extract(year from date '2000-01-01') = t[1:n]"],
])('placeholders get values that compile (%#)', (dialect, sql, expected) => {
  expect(withStandIns(sql, dialect)).toBe(expected);
});
