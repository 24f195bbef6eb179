import Sqlite from 'better-sqlite3';
import fc from 'fast-check';
import { visibilityOf } from '../database/visibility';
import { PlanCheck } from './reader/plan-check';
import { readSchema } from './reader/schema';
import { newFile, openTestSource, sourceOf, write } from './testing/sources';

const hide = [
  'Users.Password_Hash',
  'audit_*',
  '*.ssn',
  'main.staff.id',
  'users.band',
  'badges.label',
];

/** Two databases from this differ only in what is hidden. */
const shop = ([a, b, c]: string[], ids: number[]) => `
  CREATE TABLE users ( -- People
    id INTEGER PRIMARY KEY,
    band AS (id * ${ids[0]}),
    name TEXT, -- Checked against password_hash
    password_hash TEXT UNIQUE,
    hint AS (substr(password_hash, 1, 8)),
    hint_size AS (length(hint)) STORED,
    bio TEXT
  );
  CREATE INDEX users_by_name ON users (name);
  CREATE INDEX users_both ON users (name, password_hash);
  CREATE INDEX users_lower ON users (lower(password_hash));
  CREATE INDEX users_some ON users (bio) WHERE password_hash > 'b';
  INSERT INTO users (id, name, password_hash, bio) VALUES (1, 'Ann', '${a}', 'x'), (2, 'Bob', '${b}', 'y'), (3, 'Bob', '${c}', 'z');
  CREATE TABLE audit_log (id INTEGER PRIMARY KEY, entry TEXT); INSERT INTO audit_log VALUES (1, '${a}');
  CREATE TABLE orders (id INTEGER PRIMARY KEY, user_id REFERENCES users, log_id REFERENCES audit_log);
  INSERT INTO orders VALUES (1, 2, 1);
  CREATE TABLE staff (id INTEGER PRIMARY KEY, name TEXT); INSERT INTO staff VALUES (${ids[0]}, 'Cy'), (${ids[1]}, 'Di');
  CREATE TABLE people (ssn TEXT, code TEXT PRIMARY KEY, town TEXT) WITHOUT ROWID;
  CREATE INDEX people_by_ssn ON people (ssn);
  INSERT INTO people VALUES ('${a}', 'p', 'Oslo'), ('${b}', 'q', 'Rome');
  CREATE VIEW ids AS SELECT id FROM main.users;
  CREATE VIEW pairs (a, b) AS WITH x AS (SELECT id, name FROM users) SELECT id, name FROM x -- all
  ;
  CREATE VIEW everyone AS SELECT * FROM users WHERE id < 3;
  CREATE VIEW badges AS SELECT id, name || ${ids[0]} AS label FROM users;
  CREATE VIEW v_alias AS SELECT id, password_hash AS p FROM users;
  CREATE VIEW v_filter AS SELECT id FROM users WHERE password_hash > 'b';
  CREATE VIEW v_nested AS SELECT p FROM v_alias;
  CREATE VIEW v_label AS SELECT label AS l FROM badges;
  CREATE VIEW v_renamed (a, b, c) AS SELECT * FROM people;
  CREATE VIEW v_least AS SELECT * FROM people ORDER BY 1 LIMIT 1;
  CREATE VIEW v_log AS SELECT entry FROM 'audit_log';
  CREATE VIEW v_schema AS SELECT sql FROM sqlite_master;
  CREATE VIRTUAL TABLE f_content USING fts5(name, password_hash, content=users);
  INSERT INTO f_content (f_content) VALUES ('rebuild');
  CREATE VIRTUAL TABLE f_words USING fts5vocab(f_content, row);
  CREATE VIRTUAL TABLE f_filled USING fts5(body); INSERT INTO f_filled VALUES ('${a}');
  CREATE TRIGGER fill AFTER INSERT ON audit_log BEGIN INSERT INTO f_filled VALUES (new.entry); END;
  CREATE VIRTUAL TABLE notes USING fts5(body); INSERT INTO notes VALUES ('hello');
  ANALYZE;
`;

const one = sourceOf(shop(['aSECRET', 'bSECRET', 'cSECRET'], [7, 8]), { hide });
const other = sourceOf(shop(['zSECRET!', 'y', 'aaSECRET'], [70, 80]), { hide });

const outcome = (source: typeof one, sql: string) =>
  source.query(sql).catch(({ kind, reason, message }) => ({ kind, reason, message }));

test('context holds no trace of what is hidden', async () => {
  const tables = await one.tables();
  expect(
    Object.fromEntries(
      tables.map(({ name, columns }) => [name, columns.map((c) => c.name).join()]),
    ),
  ).toEqual({
    badges: 'id',
    everyone: 'id,name,bio',
    ids: 'id',
    notes: 'body',
    orders: 'id,user_id,log_id',
    pairs: 'a,b',
    people: 'code,town',
    staff: 'name',
    users: 'id,name,bio',
  });
  const shown = await Promise.all(
    tables.flatMap(({ name }) => [one.sample(name), one.profile(name)]),
  );
  // `labels` is a key of every profile's lookup, and no trace of the hidden column `label`.
  const text = JSON.stringify([tables, shown]).replaceAll('"lookup":{"labels":', '');
  expect(text).not.toMatch(/SECRET|password|audit|ssn|hint|band|label/);
  expect(await one.table('users')).toMatchObject({
    comment: 'People',
    indexes: [{ name: 'users_by_name' }],
  });
  expect((await one.table('orders')).foreign_keys).toEqual([
    { columns: ['user_id'], table: 'users', references: ['id'] },
  ]);
  expect(await one.estimates('audit_log')).toEqual([null]);
  await expect(one.sample('audit_log')).rejects.toMatchObject({ reason: 'unknown_table' });
});

test.each([
  ['SELECT * FROM users WHERE id = 1', [[1, 'Ann', 'x']]],
  ['SELECT u.* FROM "MAIN" . [Users] u WHERE id = 1', [[1, 'Ann', 'x']]],
  ['SELECT main.users.name FROM main.users WHERE id = 1;', [['Ann']]],
  ['SELECT count(*) FROM users', [[3]]],
  ['SELECT id FROM users', [[1], [2], [3]]],
  [`SELECT id FROM users WHERE name = 'Bob'`, [[2], [3]]],
  ['SELECT * FROM ids', [[1], [2], [3]]],
  [
    'SELECT * FROM everyone',
    [
      [1, 'Ann', 'x'],
      [2, 'Bob', 'y'],
    ],
  ],
  ['SELECT * FROM badges WHERE id = 1', [[1]]],
  ['SELECT b FROM pairs WHERE a = 1', [['Ann']]],
  ['SELECT code FROM people', [['p'], ['q']]],
  ['SELECT * FROM staff', [['Cy'], ['Di']]],
  ['SELECT name FROM orders o JOIN users u ON u.id = o.user_id', [['Bob']]],
  [`SELECT count(*) FROM users NATURAL JOIN (SELECT 'aSECRET' AS password_hash)`, [[3]]],
  [`SELECT body, 'audit_log', 1 AS password_hash FROM notes('hello')`, [['hello', 'audit_log', 1]]],
  [`WITH audit_log AS (SELECT 1) SELECT * FROM audit_log, json_each('[5]') WHERE 0`, []],
])('what is shown can still be read: %s', async (sql, rows) => {
  expect(await one.rows(sql)).toEqual(rows);
});

test.each([
  ['SELECT # FROM users', 'password_hash'],
  ['SELECT "#" AS x FROM main.users', 'PASSWORD_HASH'],
  ['SELECT length(u.#) FROM users u', 'password_hash'],
  [`SELECT id FROM users WHERE # = 'aSECRET'`, 'password_hash'],
  ['SELECT id FROM users ORDER BY #', 'password_hash'],
  ['SELECT count(*) FROM users GROUP BY #', 'password_hash'],
  ['SELECT rank() OVER (ORDER BY #) FROM users', 'password_hash'],
  ['SELECT (SELECT max(#) FROM users)', 'password_hash'],
  ['WITH x AS (SELECT * FROM users) SELECT # FROM x', 'password_hash'],
  ['SELECT a.id FROM users a JOIN users b USING (#)', 'password_hash'],
  ['SELECT # FROM everyone', 'password_hash'],
  ['SELECT # FROM users', 'hint_size'],
  ['SELECT # FROM users', 'band'],
  ['SELECT # FROM main.badges', 'label'],
  ['SELECT # FROM people', 'ssn'],
  ['SELECT # FROM staff', '_rowid_'],
  ['SELECT id FROM users INDEXED BY #', 'users_lower'],
  ['SELECT count(*) FROM #', 'Audit_Log'],
  [`SELECT * FROM main.'#'`, 'audit_log'],
  ['SELECT * FROM temp.#', 'audit_log'],
  ['SELECT 1 WHERE (1, 2) IN #', 'audit_log'],
  ['SELECT * FROM #(1)', 'audit_log'],
  ['SELECT * FROM # INDEXED BY x', 'audit_log'],
  ['WITH x AS (SELECT 1) DELETE FROM #', 'audit_log'],
  ...['alias', 'filter', 'nested', 'label', 'renamed', 'least', 'log', 'schema'].map((view) => [
    'SELECT * FROM #',
    `v_${view}`,
  ]),
  ...['content', 'content_data', 'words', 'filled', 'filled_content'].map((table) => [
    'SELECT * FROM #',
    `f_${table}`,
  ]),
])('a hidden name fails as a missing one does: %s, %s', async (sql, name) => {
  const missing: any = await outcome(one, sql.replace('#', 'qqq'));
  expect(missing.kind).toBe('params');
  expect(await outcome(one, sql.replace('#', name))).toEqual({
    ...missing,
    message: missing.message.replace('qqq', name),
  });
});

test('no sample depends on hidden values, even in its order', async () => {
  for (const { name } of await one.tables())
    expect(await one.sample(name)).toEqual(await other.sample(name));
});

test('a near miss is never pointed to a hidden name', async () => {
  for (const sql of ['SELECT password_has FROM users', 'SELECT * FROM audit_lo']) {
    expect(await outcome(one, sql)).toMatchObject({
      message: expect.not.stringContaining('Did you mean'),
    });
  }
});

test.each([
  'SELECT * FROM sqlite_master',
  'SELECT * FROM temp.sqlite_schema',
  `SELECT * FROM 'sqlite_stat4'`,
  `SELECT * FROM pragma_table_info('users')`,
  'SELECT * FROM "DBSTAT"',
  'PRAGMA table_info(users)',
  'EXPLAIN SELECT id FROM users',
])('SQLite’s own descriptions are closed: %s', async (sql) => {
  await expect(one.query(sql)).rejects.toMatchObject({ reason: 'hidden_data' });
});

test('no outcome depends on hidden values', async () => {
  const table = fc.constantFrom(
    ...'users staff people ids everyone badges audit_log v_alias v_filter f_content'.split(' '),
  );
  const column = fc.constantFrom(
    ...'id id name name code bio password_hash hint band ssn rowid label 1'.split(' '),
  );
  const spelling = fc.constantFrom(
    '#',
    '#',
    'main.#',
    '"main"."#"',
    "'main'/**/.`#`",
    '\ufeffmain.#',
    'temp.#',
    '(SELECT * FROM #)',
    '# NOT INDEXED',
  );
  const shape = fc.constantFrom(
    'SELECT * FROM @',
    'SELECT % FROM @',
    'SELECT group_concat(%) FROM @',
    `SELECT count(*) FROM @ WHERE % > 'b'`,
    'SELECT * FROM @ ORDER BY % DESC, 1 LIMIT 1',
    'SELECT * FROM @ UNION SELECT * FROM @',
    `SELECT count(*) FROM @ NATURAL JOIN (SELECT 'aSECRET' AS "%")`,
    'SELECT (SELECT % FROM @) FROM (SELECT 0 AS "%")',
  );
  let answered = 0;
  await fc.assert(
    fc.asyncProperty(shape, spelling, table, column, async (text, spelled, from, name) => {
      const sql = text.replaceAll('@', spelled.replace('#', from)).replaceAll('%', name);
      const [first, second] = await Promise.all([outcome(one, sql), outcome(other, sql)]);
      expect(first).toEqual(second);
      if ('rows' in first) answered++;
    }),
    { seed: 1, numRuns: 600 },
  );
  expect(answered).toBeGreaterThan(100);
});

test('the check of the compiled program holds with no stand-ins', () => {
  const db = new Sqlite(one.path, { readonly: true });
  const visibility = visibilityOf({ hide, unmask: [], include: [], exclude: [] }, 'main');
  const check = new PlanCheck(db, readSchema(db, visibility, hide));
  const touching = [
    'SELECT * FROM users',
    'SELECT hint FROM users NOT INDEXED',
    'SELECT hint_size FROM users NOT INDEXED',
    `SELECT id FROM users WHERE password_hash = 'x'`,
    `SELECT 1 FROM people WHERE code = 'p' AND ssn = 'x'`,
    'SELECT count(*) FROM audit_log',
    'SELECT * FROM v_nested',
    'SELECT * FROM sqlite_master',
    'SELECT * FROM sqlite_stat4',
  ];
  const harmless = [
    'SELECT name, bio FROM users WHERE id = 1',
    `SELECT town FROM people WHERE code = 'p'`,
  ];
  expect([...touching, ...harmless].filter((sql) => check.touchesHidden(sql, []))).toEqual(
    touching,
  );
  db.close();
});

test('a wildcard that names nothing is logged', async () => {
  const typo = sourceOf('CREATE TABLE users (pin)', { hide: ['user.*', 'users.PIN'] });
  await typo.catalogue();
  expect(typo.warnings).toMatchObject([{ patterns: ['user.*'] }]);
});

const STAFF = `CREATE TABLE staff (id, "rémunération", "Straße", pin_code, pin_hash);
  INSERT INTO staff VALUES (1, 2, 3, 4, 5)`;

test.each([
  ['staf.id', 'staff.id'],
  ['staf', 'staff'],
  ['main.staff.pincode', 'main.staff.pin_code'],
  ['staff.remuneration', 'staff.rémunération'],
  ['staff.r\ufffdmun\ufffdration', 'staff.rémunération'],
  ['staff.STRASSE', 'staff.Straße'],
  ['ｓｔａｆｆ．ｉｄ', 'staff.id'],
])('%s names nothing, which stops the source and suggests %s', async (pattern, meant) => {
  const db = sourceOf(STAFF, { hide: [pattern] });
  const calls = [db.version, db.catalogue, () => db.sample('staff'), () => db.query('SELECT 1')];
  for (const call of [...calls, () => db.values('staff'), () => db.estimates('staff')]) {
    await expect(call()).rejects.toMatchObject({
      reason: 'unmatched_hide',
      message: expect.stringContaining(`Did you mean "${meant}"?`),
    });
  }
});

test('a name is found in any letter case and Unicode normal form', async () => {
  const hide = ['STAFF.RÉMUNÉRATION'.normalize('NFD'), '"staff"."straße"', 'PIN_CODE'];
  expect(await sourceOf(STAFF, { hide }).rows('SELECT * FROM staff')).toEqual([[1, 5]]);
});

test('a hidden name is never the suggestion', async () => {
  const db = sourceOf(STAFF, { hide: ['pin_hash', 'pin_hsh'] });
  await expect(db.catalogue()).rejects.toThrow(/^"pin_hsh" .* column\. The source is stopped/);
});

test('renaming a hidden column stops the source until it has its name again', async () => {
  const db = sourceOf(STAFF, { hide: ['staff.pin_code'] });
  await db.version();
  write(db.path, 'ALTER TABLE staff RENAME pin_code TO passcode');
  await expect(db.version()).rejects.toMatchObject({ reason: 'unmatched_hide' });
  await expect(db.rows('SELECT * FROM staff')).rejects.toMatchObject({ reason: 'unmatched_hide' });
  write(db.path, 'ALTER TABLE staff RENAME passcode TO pin_code');
  expect(await db.rows('SELECT * FROM staff')).toEqual([[1, 2, 3, 5]]);
});

test('what is added to the database later is hidden too', async () => {
  const path = newFile('CREATE TABLE t (a); INSERT INTO t VALUES (1)');
  const source = openTestSource(path, { hide: ['*.ssn'] });
  expect(await source.rows('SELECT * FROM t')).toEqual([[1]]);
  write(path, `ALTER TABLE t ADD ssn DEFAULT 'SECRET'; ALTER TABLE t ADD b DEFAULT 2`);
  expect(await source.rows('SELECT * FROM t')).toEqual([[1, 2]]);
});
