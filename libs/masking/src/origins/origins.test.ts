import { MYSQL, POSTGRES, SQLITE } from '@hintgate/sql/dialects';
import { auditMasks } from '../audit-masks';
import { cellMasks } from '../mask-rows';
import { maskSql, shownValues } from '../mask-sql';
import { SchemaOrigins } from './schema-origins';

const table = (name: string, columns: string, ddl?: string): any => ({
  name,
  kind: ddl === undefined ? 'table' : 'view',
  columns: columns.split(' ').map((column) => ({ name: column })),
  foreign_keys: [],
  ddl: ddl && `CREATE VIEW ${name} ${ddl}`,
});

const tables = [
  table('users', 'id name password'),
  table('staff', 'id note email phone profile'),
  table('teams', 'id name city'),
  table('settings', 'name value'),
  table('refresh_tokens', 'id token parent device'),
  table('logins', 'who p', 'AS SELECT name AS who, password AS p FROM users'),
  table('swapped', 'id password name', '(id, password, name) AS SELECT * FROM users'),
  table('unreadable', 'x', ''),
];
const routines = [
  { name: 'lookup', body: 'SELECT p FROM logins WHERE who = $1' },
  { name: 'wrapped', body: 'SELECT lookup($1)' },
  { name: 'shout', body: 'SELECT upper($1)' },
];
const schemaOf = (unmask: string[] = []) =>
  new SchemaOrigins({
    tables,
    routines,
    dialect: POSTGRES,
    masks: (name, column) => !unmask.includes(`${name}.${column}`),
  });

function maskedRows(sql: string, names: string[], rows: any[][], unmask?: string[]) {
  const columns = names.map((name) => ({ name, type: '' }));
  const origins = schemaOf(unmask).ofResult(sql, columns);
  const masks = cellMasks({ columns, rows, truncated: false }, origins);
  return rows.map((row) => masks.map((mask, at) => mask.byLabel(mask.byColumn(row[at]), row)));
}

const masked = (sql: string, value = 'plainword', unmask?: string[]) =>
  maskedRows(sql, ['out'], [[value]], unmask)[0]![0];

test.each([
  'SELECT u.password AS out FROM users u',
  'SELECT "password" out FROM users',
  "SELECT coalesce(password, '') || name AS out FROM users",
  'SELECT p AS out FROM logins',
  'SELECT name AS out FROM swapped',
  'SELECT u AS out FROM users u',
  'SELECT u.row_to_json AS out FROM users u',
  'SELECT u AS out FROM elsewhere u',
  'SELECT json_agg(l.*) AS out FROM logins l',
  'SELECT array_agg(t) AS out FROM (SELECT * FROM logins) t',
  'SELECT (SELECT max(p) FROM logins WHERE who = name) AS out FROM teams',
  'SELECT c AS out FROM users u(a, b, c)',
  'SELECT c AS out FROM elsewhere u(a, b, c)',
  'SELECT upper AS out FROM (SELECT upper(password) FROM users) t',
  'SELECT name AS out FROM teams UNION SELECT password FROM users',
  '(SELECT name AS out FROM teams) UNION ALL (SELECT password FROM users)',
  'SELECT name AS out FROM teams UNION ALL VALUES ((SELECT password FROM users))',
  'SELECT city AS out FROM (SELECT * FROM teams UNION SELECT * FROM users) t',
  'SELECT city AS out FROM (TABLE teams UNION TABLE users) t',
  'WITH a(x) AS (SELECT password FROM users), b AS (SELECT x AS out FROM a) SELECT * FROM b',
  `WITH RECURSIVE r(a, out) AS (SELECT password, '' FROM users UNION SELECT out, a FROM r) SELECT out FROM r`,
  `WITH r(a, out) AS (SELECT password, '' FROM users UNION SELECT out, a FROM r) SELECT out FROM r`,
  'SELECT x AS out FROM users, unnest(ARRAY[password]) x',
  'SELECT j.value AS out FROM users u, json_each_text(to_json(u)) j',
  'SELECT v.x AS out FROM users, LATERAL (VALUES (password)) v(x)',
  'SELECT j.p AS out FROM (logins JOIN teams ON true) j',
  'SELECT CASE WHEN id = 1 THEN password END AS out FROM users',
  "SELECT profile ->> 'password' AS out FROM staff",
  "SELECT jsonb_extract_path_text(profile, 'auth', 'pin') AS out FROM staff",
  "SELECT value AS out FROM settings WHERE name = 'smtp_password'",
  'SELECT wrapped(name) AS out FROM teams',
  "SELECT * FROM lookup('Ann') AS out",
  'SELECT x AS out FROM unreadable',
  `SELECT id AS out FROM ${'(SELECT *, * FROM '.repeat(40)} users ${') t'.repeat(40)}`,
  `SELECT p AS out FROM ${'(SELECT * FROM '.repeat(9000)} logins ${') t'.repeat(9000)}`,
])('a secret is masked: %#', (sql) => {
  expect([sql.slice(0, 200), masked(sql)]).toEqual([sql.slice(0, 200), '*********']);
});

test.each([
  'SELECT name AS out FROM users',
  'SELECT who AS out FROM logins ORDER BY p',
  'SELECT t AS out FROM teams t JOIN users USING (id)',
  'SELECT json_agg(t) AS out FROM (SELECT id, name FROM users) t',
  'SELECT count(password) || max(name) AS out FROM users',
  "SELECT CASE WHEN password = '' THEN name END AS out FROM users",
  'SELECT (password IS NOT NULL) || name AS out FROM users',
  "SELECT (SELECT name FROM users WHERE password <> '') AS out",
  'SELECT name AS out FROM (SELECT * FROM users UNION SELECT * FROM users) t',
  'WITH RECURSIVE r AS (SELECT * FROM users UNION SELECT * FROM r) SELECT name AS out FROM r',
  'SELECT shout(name) AS out FROM users',
  'SELECT note AS out FROM elsewhere',
])('what only stands near a secret is shown: %s', (sql) => {
  expect(masked(sql)).toBe('plainword');
});

test('the columns of a star keep their own origins, though USING moves them', () => {
  const sql = 'SELECT * FROM logins, users JOIN teams USING (name)';
  const names = ['who', 'p', 'name', 'id', 'password', 'id_2', 'city'];
  expect(maskedRows(sql, names, [names.map(() => 'a')])[0]).toEqual('a*aa*aa'.split(''));
});

test('text that is joined with an address or a number keeps its words', () => {
  expect(masked("SELECT note || ' ' || email AS out FROM staff", 'late ann@example.com')).toBe(
    'late a**@*******.com',
  );
  expect(masked('SELECT note || phone AS out FROM staff', 'late 555 0100')).toBe('late *** ****');
});

test('unmask applies only where the statement reads that table', () => {
  const value = 'someone@example.com';
  expect(masked('SELECT email AS out FROM staff', value, ['staff.email'])).toBe(value);
  expect(masked('SELECT email AS out FROM staff', value, ['users.email'])).not.toBe(value);
  expect(masked('SELECT x AS out FROM unreadable', value, ['unreadable.x'])).toBe(value);
});

test("a setting's value is masked by its name, and a page's text is not by its title", () => {
  const rows = ['smtp_password', 'theme', 'Password reset'].map((name) => [name, 'plainword']);
  const sql = 'SELECT name AS title, value AS text FROM settings';
  expect(maskedRows(sql, ['title', 'text'], rows).map(([, text]) => text)).toEqual([
    '*********',
    'plainword',
    'plainword',
  ]);
});

test('a whole row of settings is masked by the name inside it', () => {
  const row = (name: string) =>
    masked(
      'SELECT to_jsonb(s) AS out FROM settings s',
      `{"name": "${name}", "value": "plainword"}`,
    );
  expect(row('smtp_password')).not.toContain('plainword');
  expect(row('theme')).toContain('plainword');
});

test('copies of a secret are masked, whether or not the original is at hand', () => {
  const all = 'SELECT token, parent, device FROM refresh_tokens';
  const rows = [
    ['firstsecret', null, 'workstation-2'],
    ['secondsecret', 'firstsecret', 'iPhone 15 Pro'],
  ];
  expect(maskedRows(all, ['token', 'parent', 'device'], rows)).toEqual([
    ['***********', null, 'workstation-2'],
    ['************', '***********', 'iPhone 15 Pro'],
  ]);
  expect(masked('SELECT parent AS out FROM refresh_tokens', 'k4mzq7xw2bnd')).toBe('************');
  expect(masked('SELECT city AS out FROM teams', 'k4mzq7xw2bnd')).toBe('k4mzq7xw2bnd');
});

const COMPARED = [
  `SELECT password AS p FROM users WHERE p = 'hunter2'`,
  `SELECT 1 FROM (SELECT lower(password) p FROM users) t WHERE t.p LIKE 'hunter2%'`,
  `WITH a(x) AS (SELECT password FROM users), b AS (SELECT x AS y FROM a) SELECT 1 FROM b WHERE y = 'hunter2'`,
  `SELECT 1 FROM (SELECT name FROM teams UNION SELECT password FROM users) t WHERE name = 'hunter2'`,
  `SELECT 1 FROM users u(a, b, c) WHERE c = 'hunter2'`,
  `SELECT 1 FROM users, (SELECT 'hunter2' AS guess) g WHERE password = guess`,
  `WITH g(v) AS (VALUES ('hunter2')) SELECT 1 FROM users, g WHERE password = v`,
  `SELECT CASE password WHEN 'a' THEN 1 WHEN 'hunter2' THEN 2 END FROM users`,
  `SELECT 1 FROM users WHERE password IN (SELECT 'a' UNION SELECT 'hunter2')`,
  `SELECT 1 FROM users WHERE password = "hunter2"`,
  `SELECT 1 FROM users WHERE "password" = "hunter2"`,
  `SELECT 1 FROM users WHERE "password" = 'hunter2'`,
  `SELECT 1 FROM users WHERE "hunter2_secret" = password`,
];

test.each(COMPARED)('history and audit mask the literal of %s', (sql) => {
  for (const dialect of [SQLITE, MYSQL]) expect(maskSql(sql, dialect, [])).not.toContain('hunter2');
  for (const dialect of [SQLITE, MYSQL, POSTGRES]) {
    const logged = auditMasks([{ dialect }]).query(sql);
    expect([logged.includes('hunter2'), logged.includes('users')]).toEqual([false, true]);
  }
});

test.each([
  `SELECT name AS n, password AS p FROM users WHERE n = 'Ann' ORDER BY p LIMIT 100`,
  `SELECT "name", "password" FROM "users" WHERE "name" = 'Ann'`,
  `SELECT * FROM city WHERE city = 'Oslo'`,
  `SELECT 1 FROM users u JOIN staff s ON u."email" = s."note"`,
  `SELECT * FROM (SELECT * FROM a UNION SELECT * FROM b) t WHERE city = 'Oslo'`,
])('history leaves %s', (sql) => {
  for (const dialect of [SQLITE, MYSQL, POSTGRES]) expect(maskSql(sql, dialect, [])).toBe(sql);
});

test('a value that is bound to an alias, or compared with a view that renames, is not kept', () => {
  const sql = 'SELECT name AS n, password AS p FROM users WHERE p = ? AND n = ?';
  const run = new Map(Object.entries(['hunter2', 'Ann']));
  expect(shownValues(sql, SQLITE, [run])).toEqual(['Ann']);
  expect(
    maskSql(`SELECT 1 FROM logins WHERE p = 'ab' AND who = 'Ann'`, POSTGRES, [], schemaOf()),
  ).toBe(`SELECT 1 FROM logins WHERE p = '**' AND who = 'Ann'`);
});
