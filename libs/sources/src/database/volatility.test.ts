import { SQLITE } from '@hintgate/sql/dialects';
import { withVolatility } from './volatility';

const view = (name: string, select: string, more = {}) =>
  ({ name, kind: 'view', ddl: `CREATE VIEW ${name} (a) AS ${select}`, ...more }) as any;
const volatileOf = (...views: any[]) =>
  withVolatility(views, SQLITE).flatMap(({ name, volatile }) => (volatile ? name : []));

test.each([
  ["SELECT strftime('%Y %m', at), count(*) FILTER (WHERE id IN (1)) FROM t", false],
  ['SELECT date(at), CAST(n AS varchar(9)) FROM t -- random()', false],
  ["SELECT 1 FROM t WHERE at > date('now', '-1 day')", true],
  ['SELECT CURRENT_TIMESTAMP', true],
  ['SELECT unixepoch( )', true],
  ["SELECT strftime('%H, %M')", true],
  ['VALUES (randomblob(4))', true],
  ['SELECT * FROM t ORDER BY unheard_of(id)', true],
])('%s is volatile: %s', (select, expected) => {
  expect(volatileOf(view('v', select))).toEqual(expected ? ['v'] : []);
});

test('the flag passes to the views built on one, and to no other', () => {
  expect(
    volatileOf(
      view('top', 'SELECT 1 WHERE 1 IN Middle'),
      view('middle', 'SELECT * FROM dice'),
      view('dice', 'SELECT random()'),
      view('plain', 'SELECT * FROM t'),
      view('vouched_for', 'SELECT immutable(1)', { volatile: false }),
    ),
  ).toEqual(['top', 'middle', 'dice']);
});
