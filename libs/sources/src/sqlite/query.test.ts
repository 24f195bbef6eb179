import { existsSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { CELL_CHARS, RESULT_CHARS } from '../database/rows';
import { newFile, numbers, sourceOf } from './testing/sources';

const shop = sourceOf(`
  CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT, code TEXT, loose);
  INSERT INTO users VALUES (1, '张三', '5', 9007199254740993), (2, 'Alice Smith', '1.10', NULL),
    (3, '张三丰', 'null', '2026-01-02 03:04:05');
  CREATE VIRTUAL TABLE notes USING fts5(body);
  INSERT INTO notes VALUES ('running late'), ('run');
  CREATE TABLE "Order Details" ("Unit Price" REAL); CREATE TABLE 订单 (编号); CREATE TABLE sqlitestuff (a);
`);

describe('values', () => {
  test('are exact, and as stored', async () => {
    expect(await shop.rows('SELECT code, loose FROM users')).toEqual([
      ['5', '9007199254740993'],
      ['1.10', null],
      ['null', '2026-01-02 03:04:05'],
    ]);
    expect(
      await shop.rows(`SELECT 9e999, -9e999, 0.1, json('{"id":1234567890123456789}')`),
    ).toEqual([['Inf', '-Inf', 0.1, '{"id":1234567890123456789}']]);
  });

  test('any integer and any text come back as they went in', () =>
    fc.assert(
      fc.asyncProperty(
        fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }),
        fc.string({ unit: 'binary' }),
        async (integer, text) => {
          const [row] = await shop.rows(`SELECT ${integer}, ?`, [text]);
          expect([BigInt(row![0] as string), row![1]]).toEqual([integer, text]);
        },
      ),
      { seed: 1 },
    ));

  test('a BLOB is its size and a short prefix', async () => {
    expect(await shop.rows(`SELECT zeroblob(100000), x'cafe', x''`)).toEqual([
      [`<BLOB 100000 bytes: ${'00'.repeat(16)}…>`, '<BLOB 2 bytes: cafe>', '<BLOB 0 bytes>'],
    ]);
  });

  test('columns named alike are all kept, and no rows still have names', async () => {
    const { columns, rows } = await shop.query('SELECT id, id, 1 AS id_2 FROM users WHERE 0');
    expect(rows).toEqual([]);
    expect(columns).toEqual([
      { name: 'id', type: 'INTEGER' },
      { name: 'id_3', type: 'INTEGER' },
      { name: 'id_2', type: '' },
    ]);
  });
});

describe('caps', () => {
  const endless = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)';

  test.each([
    `${endless} SELECT i FROM n`,
    `/* LIMIT 1 */ -- note\n${endless} SELECT i FROM n LIMIT 1000000`,
    `${endless} SELECT 0 UNION ALL SELECT i FROM (SELECT i FROM n LIMIT 1000000)`,
  ])('fetching stops at the row cap: %s', async (sql) => {
    const { rows, truncated } = await shop.query(sql, { maxRows: 7 });
    expect([rows.length, truncated]).toEqual([7, true]);
  });

  test('a result of exactly the cap is whole', async () => {
    expect(await shop.query('SELECT id FROM users', { maxRows: 3 })).toMatchObject({
      truncated: false,
    });
  });

  test('long cells and a large result are cut, and each cut is stated', async () => {
    const result = await shop.query(`${numbers(1000)} SELECT hex(zeroblob(40000)) FROM n`);
    expect(result.rows[0]).toEqual([`${'0'.repeat(CELL_CHARS)}…`]);
    expect(JSON.stringify(result.rows).length).toBeLessThan(RESULT_CHARS);
    expect(result.truncated).toBe(true);
    expect(result.notes).toEqual([
      expect.stringContaining('cut'),
      expect.stringContaining('stopped'),
    ]);
  });
});

test.each([
  ['VALUES (1)', 1],
  ['SELECT median(id) FROM users', 2],
  ['SELECT percentile_cont(id, 1) FROM users;', 3],
  ['\ufeff select 1 ;; -- done\r\n', 1],
  ['SELECT(1)', 1],
  [`SELECT 'DROP TABLE users; --'`, 'DROP TABLE users; --'],
  [`SELECT replace('a', 'a', 'b')`, 'b'],
  ['SELECT count("Unit Price") FROM "Order Details", 订单, sqlitestuff', 0],
  ['PRAGMA table_info(users)', 0],
  ['PRAGMA main.table_info("users");', 0],
  ['EXPLAIN QUERY PLAN SELECT 1', expect.any(Number)],
  [`SELECT name FROM sqlite_master`, 'users'],
])('a valid read runs: %s', async (sql, first) => {
  expect((await shop.rows(sql))[0]![0]).toEqual(first);
});

test.each([
  ['id = ?', [1]],
  ['code = ?', [5]],
  ['id = ?', [true]],
  ['loose = ?', ['9007199254740993']],
  ['id = ?2 AND name = ?1', ['张三', 1]],
  ['id = $1', [1]],
  ['id = :id AND name = @name', { id: 1, '@name': '张三', unused: 0 }],
  ['id IN (SELECT value FROM json_each(?))', [[1, 9]]],
  [`id = ? AND name <> ':1'`, [1]],
])('args are bound: %s', async (condition, args) => {
  expect(await shop.rows(`SELECT id FROM users WHERE ${condition}`, args)).toEqual([[1]]);
});

test.each([
  [`users WHERE name MATCH '张三'`, [1, 3]],
  [`users WHERE name MATCH 'SMITH ali*'`, [2]],
  [`users WHERE name MATCH '"smith alice"'`, []],
  [`users WHERE name MATCH '张三 NOT 丰 OR alice'`, [1, 2]],
  [`users WHERE loose NOT MATCH '2026'`, [1]],
  [`notes WHERE body MATCH 'run'`, [2]],
])('MATCH: %s', async (from, ids) => {
  expect((await shop.rows(`SELECT rowid FROM ${from}`)).flat()).toEqual(ids);
});

test.each([
  ['SELECT * FROM usres', 'unknown_table', 'Did you mean "users"?'],
  ['SELECT * FROM order_details', 'unknown_table', 'Did you mean "Order Details"?'],
  ['SELECT u.nmae FROM users u', 'unknown_column', 'Did you mean "name"?'],
  ['SELECT x.name FROM users u', 'unknown_column', 'which table or alias'],
  ['SELECT id FROM users WHERE name = "Bob"', 'unknown_column', 'single quotes'],
  ['SELECT FROM', 'sql_error', 'syntax error'],
  ['SHOW TABLES', 'sql_error', 'schema hint'],
  ['-- nothing', 'sql_error', 'empty'],
  ['SELECT 1\0 + 1', 'sql_error', 'NUL'],
  [`SELECT json('{')`, 'sql_error', 'malformed JSON'],
  ['SELECT ?', 'bad_args', 'array'],
  ['SELECT :id', 'bad_args', 'object'],
])('bad SQL is the caller’s error: %s', async (sql, reason, advice) => {
  await expect(shop.query(sql)).rejects.toMatchObject({
    kind: 'params',
    reason,
    message: expect.stringContaining(advice),
  });
});

describe('read-only', () => {
  const other = newFile('CREATE TABLE other (a)');
  const copy = `${other}.copy`;
  const writes = [
    'DELETE FROM users',
    'UPDATE users SET name = 1 RETURNING *',
    'WITH x AS (SELECT 1) DELETE FROM users RETURNING *',
    'WITH x AS (SELECT 1) INSERT INTO users (id) SELECT 9',
    'CREATE TEMP TABLE users (id)',
    'DROP TABLE users',
    `ATTACH '${other}' AS other`,
    `VACUUM INTO '${copy}'`,
    'PRAGMA case_sensitive_like = ON',
    'PRAGMA main.locking_mode = EXCLUSIVE',
    'PRAGMA table_info.case_sensitive_like = ON',
    'EXPLAIN PRAGMA case_sensitive_like = ON',
    'EXPLAIN QUERY PLAN PRAGMA case_sensitive_like = ON',
    'BEGIN EXCLUSIVE',
    'COMMIT',
  ];

  test.each(writes)('refuses %s', async (sql) => {
    await expect(shop.query(sql)).rejects.toMatchObject({ reason: 'not_read_only' });
  });

  test('no disguise changes the file, the connection or another file', async () => {
    const before = readFileSync(shop.path);
    const disguises = [
      ' ',
      '\n',
      ';',
      '\ufeff',
      '/* SELECT */',
      '-- SELECT\n',
      '/*/ */',
      'SELECT 1;',
      'EXPLAIN ',
    ];
    const sneaky = [
      ...writes,
      `SELECT load_extension('${other}')`,
      `SELECT fts3_tokenizer('simple', 'abcdefgh')`,
    ];
    await fc.assert(
      fc.asyncProperty(
        fc.array(fc.constantFrom(...disguises), { maxLength: 3 }),
        fc.constantFrom(...sneaky),
        async (prefix, sql) => {
          fc.pre(!(prefix.includes('EXPLAIN ') && sql.startsWith('SELECT')));
          await expect(shop.query(prefix.join('') + sql)).rejects.toMatchObject({ kind: 'params' });
        },
      ),
      { seed: 1, numRuns: 300 },
    );
    expect(readFileSync(shop.path).equals(before)).toBe(true);
    expect(existsSync(copy)).toBe(false);
    expect(await shop.rows(`SELECT 'a' LIKE 'A', count(*) FROM users`)).toEqual([[1, 3]]);
    await expect(shop.query('SELECT * FROM other')).rejects.toMatchObject({
      reason: 'unknown_table',
    });
  });
});
