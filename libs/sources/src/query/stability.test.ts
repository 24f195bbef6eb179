import { POSTGRES } from '@hintgate/sql/dialects';
import { dependsOnDataAlone } from './stability';

const tables = [
  { name: 'orders', kind: 'table' },
  { name: 'sales.deals', kind: 'partitioned' },
  { name: 'latest', kind: 'view' },
];
const isStable = (sql: string) => dependsOnDataAlone(sql, POSTGRES, { tables } as any);

test.each([
  'SELECT 1',
  'SELECT id, count(*) FROM public."orders" WHERE id IN (1, :id) GROUP BY id, total ORDER BY id, total',
  'SELECT * FROM orders o JOIN sales.deals d USING (id, total), (SELECT id, total FROM orders) AS x',
  'WITH big AS (SELECT id, total FROM orders) SELECT id, total FROM big',
])('%s changes only with the data', (sql) => expect(isStable(sql)).toBe(true));

test.each([
  'SELECT * FROM orders WHERE at > now()',
  "SELECT * FROM orders WHERE day = 'today'",
  'SELECT * FROM orders WHERE day = date(:day)',
  'SELECT * FROM latest',
  'SELECT * FROM excluded_view',
  'SELECT * FROM reporting.orders',
  'SELECT * FROM orders o JOIN sales.deals d ON o.id = d.id, excluded_view',
  'SELECT * FROM (excluded_view JOIN orders USING (id))',
  'SELECT id FROM orders WHERE id IN (SELECT id FROM excluded_view)',
  'TABLE excluded_view',
])('%s may change by itself', (sql) => expect(isStable(sql)).toBe(false));
