import fc from 'fast-check';
import { MYSQL, POSTGRES, SQLITE } from './dialects';
import { readStatement } from './read-statement';
import { nameInStatement, tablePaths } from './statement';

const dotted = ({ qualifier, name }) => [...qualifier, name].join('.');
const read = (sql: string, dialect = POSTGRES) => readStatement(sql, dialect);

test.each([
  ['SELECT 1 FROM a x, s.b AS y LEFT JOIN "C d" ON x.i = y.i, e', 'a|s.b|C d|e'],
  ['SELECT extract(year FROM a), 1 IS DISTINCT FROM b FROM ONLY c', 'c'],
  ['SELECT 1 FROM (a JOIN (b CROSS JOIN c) USING (i, j)), d ORDER BY k, l', 'a|b|c|d'],
  ['SELECT 1 FROM ((SELECT 1 FROM a) x JOIN b ON true) WHERE i IN (TABLE c)', 'a|b|c'],
  ['WITH a AS (SELECT * FROM a), b (i) AS MATERIALIZED (TABLE a) SELECT * FROM a, b', 'a'],
  ['WITH RECURSIVE r AS (SELECT 1 UNION SELECT 1 FROM r, a) SELECT * FROM r', 'a'],
  ['SELECT 1 FROM (WITH a AS (SELECT 1) SELECT * FROM a) x, a', 'a'],
  ['SELECT 1 FROM a JOIN b ON a.t = ARRAY[x, y] AND offset = 1, unnest(z) u, c', 'a|b|c'],
  ['SELECT 1 /* /* */ FROM a */ FROM b', 'b'],
  ['CREATE VIEW v (i) AS WITH c AS (SELECT 1 FROM a) SELECT t.from FROM c t;', 'a'],
])('%s reads %s', (sql, tables) => {
  const paths = tablePaths(read(sql)).map((path) => path.join('.'));
  expect(paths.join('|')).toBe(tables);
});

test('each table has its kind, its name in the statement and its column aliases', () => {
  const { tables } = read(`WITH c AS (SELECT 1) SELECT 1 FROM s.a LEFT JOIN c ON true,
    (SELECT 1) AS q (m, n), unnest(x) WITH ORDINALITY u (v), b y WHERE true`);
  expect(tables.map((it) => [it.kind, nameInStatement(it), ...it.columnAliases].join(' '))).toEqual(
    ['table a', 'common c', 'subquery q m n', 'function u v', 'table y'],
  );
});

test.each([
  ['a', undefined, 'a', ['a']],
  ['t.a b', 'b', 't.a', ['t.a']],
  ['DISTINCT ON (k) a AS "B c"', 'B c', 'a', ['a']],
  ['*', undefined, '*', ['*']],
  ['t.*', undefined, 't.*', ['t.*']],
  ['count(*) n', 'n', undefined, []],
  ['a * b', undefined, undefined, ['a', 'b']],
  ['CAST(a AS text) || b::text AS offset', 'offset', undefined, ['a', 'b']],
  ['CASE WHEN a THEN b END', undefined, undefined, ['a', 'b']],
  ['CASE WHEN a THEN b END c', 'c', undefined, ['a', 'b']],
  ['mode() WITHIN GROUP (ORDER BY a) m', 'm', undefined, ['a']],
  ['(SELECT a z FROM u) s', 's', undefined, ['a']],
])('the select item %s', (item, alias, column, columns) => {
  const statement = read(`SELECT ${item}, 1 FROM t`);
  const { items } = statement.query.selects[0];
  expect(items).toHaveLength(2);
  expect([items[0].alias, items[0].column && dotted(items[0].column)]).toEqual([alias, column]);
  expect(
    statement.columns.filter(({ range }) => range.from >= items[0].range.from).map(dotted),
  ).toEqual(columns);
});

test('the parts of a union belong to one query, and a subquery knows its outer select', () => {
  const { query, selects } = read('(SELECT a FROM t) UNION ALL (SELECT (SELECT c) FROM u)');
  expect(query.selects).toEqual(selects.slice(0, 2));
  expect(selects.map(({ outer }) => outer)).toEqual([undefined, undefined, selects[1]]);
});

test('joins and calls', () => {
  const { joins, calls } = read(
    'SELECT s.f(a) FROM t JOIN `u` ON t.i = `u`.j AND t.k >= u.k WHERE x IN (1) AND y = 2',
    MYSQL,
  );
  expect(joins.map((pair) => pair.map(dotted))).toEqual([['t.i', 'u.j']]);
  expect(calls).toEqual([['s', 'f']]);
});

test('any text is read, however deep its brackets', () => {
  const pieces = `select from with as ( ) [ ] , . * = a "b" 'c' ' on join union recursive distinct ;`;
  const text = fc.array(fc.constantFrom(...pieces.split(' ')), { maxLength: 40, size: 'max' });
  const staysInRange = (parts: string[], dialect) => {
    const { tokens, columns, selects } = read(parts.join(' '), dialect);
    return [...columns, ...selects.flatMap(({ items }) => items)].every(
      ({ range }) => range.from <= range.to && range.to <= tokens.length,
    );
  };
  const dialects = fc.constantFrom(SQLITE, POSTGRES, MYSQL);
  fc.assert(fc.property(text, dialects, staysInRange), { seed: 7, numRuns: 2000 });
  expect(tablePaths(read(`${'SELECT * FROM ('.repeat(20_000)}a`))).toEqual([['a']]);
});
