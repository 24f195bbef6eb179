import { unwrapStatement } from './unwrap';

const SQL = "SELECT `a`, 'b: c'\nFROM t;";

test.each([
  '```sql\n%\n```',
  '```\r\n%\r\n```',
  '```PostgreSQL\n%',
  '```sql %```',
  "Here's the query:\n\n```sql\n%\n```\nIt lists them; that's all.",
  '## Query\n```sqlite\n%\n```',
  'SQLQuery: %',
  'Question: Who?\nSQLQuery: %\nSQLResult: 7\nAnswer: Seven.',
  'SQLQuery: ```sql\n%\n```',
  '**SQL:** `%`',
  '查询：%',
  'sql\n%',
  '<sql>\n%\n</sql>',
  'SQLQuery: "%"',
])('takes the statement out of %j', (wrapper) => {
  expect(unwrapStatement(wrapper.replace('%', SQL))).toBe(SQL);
});

test.each(['SQLQuery: %', 'Query: %', 'sql\n%', '<sql>%</sql>', '`%`', '"%"'])(
  'a fence in a string of the statement in %j stays there',
  (wrapper) => {
    const sql = "SELECT id FROM posts WHERE body = '```sql SELECT 2```'";
    expect(unwrapStatement(wrapper.replace('%', sql))).toBe(sql);
  },
);

test("a fenced statement may start with MySQL's comment", () => {
  expect(unwrapStatement('```sql\n# All\nSELECT 1\n```')).toBe('# All\nSELECT 1');
});

test.each([
  '"SELECT * FROM t -- one row\\nWHERE id = 1"',
  'Question: Who?\nSQLQuery: SELECT 1\nSQLResult: wrong\nSQLQuery: SELECT 2',
  " SELECT 'see:\n```sql\nSELECT 2\n```' ",
  "# a comment\nSELECT '```SELECT 2```'",
  "-- SQLQuery: SELECT 2\nSELECT 'x\nSQLResult: y'",
  '```sql\nSELECT 1\n```\nor\n```sql\nSELECT 2\n```',
  'Note: the orders of last week',
  '',
])('leaves %j as it is', (text) => {
  expect(unwrapStatement(text)).toBe(text);
});
