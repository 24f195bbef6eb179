import { POSTGRES } from '@hintgate/sql/dialects';
import { auditMasks } from './audit-masks';
import { LogMasks } from './log-masks';

const table = (name: string, columns: string[], ddl?: string): any => ({
  name,
  kind: ddl ? 'view' : 'table',
  columns: columns.map((name) => ({ name, type: '' })),
  foreign_keys: [],
  ddl,
});

const masks = new LogMasks(
  {
    tables: [
      table('users', ['name', 'password']),
      table('people', ['born']),
      table('called', ['x'], 'CREATE VIEW called AS SELECT peek() AS x'),
    ],
    routines: [
      { name: 'peek', body: 'SELECT password FROM users' },
      { name: 'reach', body: 'BEGIN RETURN (SELECT word FROM vault.words LIMIT 1); END' },
      { name: 'year_of', body: 'SELECT extract(year FROM born) FROM people' },
      { name: 'shout', body: 'SELECT upper($1)' },
    ],
  },
  POSTGRES,
);

test.each([
  `SELECT 1 FROM called WHERE x = 'rosebud'`,
  `SELECT 1 WHERE public.peek() = 'rosebud'`,
  `SELECT 1 WHERE reach() = 'rosebud'`,
  `SELECT 1 FROM elsewhere.users WHERE name = 'rosebud'`,
])('the schema masks %s', (sql) => {
  expect(masks.needsSchema(sql)).toBe(true);
  expect(masks.mask(sql)).toBe(sql.replace('rosebud', '*******'));
});

test.each([
  `SELECT 1 FROM public.users WHERE shout(name) = 'ANN'`,
  `SELECT count(*) FROM users WHERE year_of(name) = 'ANN'`,
  `SELECT 1 FROM information_schema.columns WHERE table_name = 'users'`,
])('the schema has nothing to add to %s', (sql) => {
  expect([masks.needsSchema(sql), masks.mask(sql)]).toEqual([false, sql]);
});

test('a function that the catalogue lacks may be new, so the schema is confirmed', () => {
  expect(masks.needsSchema(`SELECT 1 WHERE made_just_now() = 'rosebud'`)).toBe(true);
});

test('a statement that reached no database has every compared value masked', () => {
  const sql = `SELECT 1 FROM called WHERE x = 'rosebud'`;
  expect(auditMasks([]).unseenQuery(sql)).toBe(sql.replace('rosebud', '*******'));
});
