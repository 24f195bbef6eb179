import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../../test/support/scratch';
import { fileOf, openData, runAsOwner } from './testing/sources';

const USERS = `SELECT 1 AS id, 'ann@example.com' AS email, 'hunter2' AS pin`;

test('SQL reads only the tables of a folder, and writes nothing', async () => {
  const folder = scratchFolder();
  const parquet = join(folder, 'users.parquet');
  await runAsOwner(':memory:', `COPY (${USERS}) TO '${parquet}'`);
  const csv = fileOf('pay.csv', 'id,pin\n1,hunter2', folder);
  const outside = fileOf('outside.csv', 'pin\nhunter2');
  const source = openData(folder, { hide: ['users.pin', 'pay'] });
  const refused = {
    unknown_column: ['SELECT pin FROM users', 'SELECT u.pin FROM users u'],
    unknown_table: [
      'FROM pay',
      'FROM loaded.t1',
      'FROM duckdb_views',
      'FROM information_schema.columns',
      ...[parquet, csv, outside].map((path) => `FROM '${path}'`),
      `WITH "${parquet}" AS (FROM '${parquet}') FROM "${parquet}"`,
      'WITH duckdb_views AS (FROM duckdb_views) FROM duckdb_views',
      'FROM (WITH pay AS (SELECT 1) FROM pay), pay',
      `DESCRIBE '${parquet}'`,
    ],
    not_allowed: [
      `SELECT (SELECT pin FROM read_parquet('${parquet}'))`,
      `FROM users, read_text('${outside}')`,
      `FROM query('FROM pay')`,
      `SELECT current_setting('allowed_paths')`,
      'SHOW ALL TABLES',
    ],
    not_read_only: [
      `COPY users TO '${csv}'`,
      `ATTACH '${folder}/new.duckdb'`,
      'CREATE TABLE x AS SELECT 1',
      'WITH gone AS (DELETE FROM users RETURNING *) FROM gone',
      'SET threads = 1',
      'LOAD json',
      'SELECT 1; DROP VIEW users',
    ],
    multiple_statements: ['SELECT 1; SELECT 2'],
  };
  for (const [reason, statements] of Object.entries(refused))
    for (const sql of statements)
      expect([sql, await source.query(sql).catch((error) => error.reason)]).toEqual([sql, reason]);
  for (const sql of ['FROM users', 'SELECT u FROM users u', 'SUMMARIZE users', 'DESCRIBE users'])
    expect(JSON.stringify(await source.query(sql))).not.toMatch(/hunter2|pin/);
  expect(
    JSON.stringify([
      await source.tables(),
      await source.sample('users'),
      await source.profile('users'),
    ]),
  ).not.toMatch(/hunter2|pin|pay|ann@/);
  expect(readdirSync(folder).sort()).toEqual(['pay.csv', 'users.parquet']);
});

test('a DuckDB file shows its keys, and nothing that leads to a hidden column', async () => {
  const path = await runAsOwner(
    join(scratchFolder(), 'shop.duckdb'),
    `CREATE TYPE pins AS ENUM ('hunter2');
     CREATE TABLE users (id INT PRIMARY KEY, pin pins, twin TEXT AS (upper(pin::TEXT)));
     INSERT INTO users VALUES (1, 'hunter2');
     CREATE TABLE orders (id INT, user_id INT REFERENCES users (id));
     CREATE SCHEMA sales; CREATE VIEW sales.counted AS SELECT count(*) AS n FROM shop.main.orders;
     CREATE MACRO peek() AS (SELECT max(pin) FROM users);
     CREATE VIEW by_macro AS SELECT peek() AS x;
     CREATE VIEW by_row AS SELECT u AS x FROM users u;
     CREATE VIEW by_place AS SELECT #2 AS x FROM users;
     CREATE VIEW on_top AS FROM by_place`,
  );
  const source = openData(path, { hide: ['users.pin'] });
  const tables = await source.tables();
  expect(tables.map(({ name }) => name)).toEqual(['orders', 'users', 'sales.counted']);
  expect(tables[0]!.foreign_keys).toEqual([
    { columns: ['user_id'], table: 'users', references: ['id'] },
  ]);
  expect(await source.rows('FROM users, sales.counted')).toEqual([[1, 0]]);
  for (const sql of [
    'FROM shop.users',
    'FROM shop.main.users',
    'FROM on_top',
    'SELECT shop.peek()',
    'SELECT peek()',
    'SELECT enum_range(NULL::shop.main.pins)',
    'SELECT enum_range(NULL::shop.pins)',
    `SELECT enum_range(json_transform('null', '"shop.pins"'))`,
    `SELECT typeof(main.FROM_JSON('{}', '{"a":"shop.' || 'pins"}'))`,
    `SELECT typeof(('{}').from_json_strict('{"a":"shop.pins"}'))`,
    `SELECT make_type('shop.pins')::TEXT`,
  ])
    expect([sql, await source.query(sql).catch((error) => error.name)]).toEqual([
      sql,
      'HintgateError',
    ]);
});

test("a view's sample is masked however the view takes a secret", async () => {
  const path = await runAsOwner(
    join(scratchFolder(), 'shop.duckdb'),
    `CREATE TABLE users AS SELECT 1 AS id, 'hunter2' AS password;
     CREATE MACRO peek() AS (SELECT max(password) FROM users);
     CREATE VIEW by_macro AS SELECT peek() AS x;
     CREATE VIEW by_place AS SELECT #2 AS x FROM users;
     CREATE VIEW by_pattern AS SELECT COLUMNS('^p') AS x FROM users;
     CREATE VIEW by_text AS FROM query('SELECT password AS x FROM users');
     CREATE VIEW by_turning AS SELECT x FROM users UNPIVOT (x FOR k IN (password))`,
  );
  const source = openData(path);
  for (const { name } of await source.tables())
    expect([name, (await source.sampleView(name)).rows[0]!.at(-1)]).toEqual([name, '*******']);
});

test('a bad file in a folder costs only itself, and clashing names are told apart', async () => {
  const folder = scratchFolder();
  fileOf('a.csv', 'n\n1', folder);
  fileOf('a.jsonl', '{"n":2}', folder);
  fileOf('bad.parquet', 'not one', folder);
  await runAsOwner(
    ':memory:',
    `COPY (SELECT 3) TO '${folder}/b [1].parquet'; COPY (SELECT 4) TO '${folder}/b 1.parquet'`,
  );
  const source = openData(folder);
  expect(await source.rows('FROM a_csv, a_jsonl, "b [1]"')).toEqual([[1, 2, 3]]);
  expect((await source.tables()).at(-1)!.comment).toContain('bad.parquet cannot be read');
  await expect(source.query('FROM bad')).rejects.toThrow('bad.parquet cannot be read');
});

test('args are bound, values are exact, and long results are cut', async () => {
  const source = openData(fileOf('t.csv', 'n,day\n1,2024-01-31\n2,2024-02-01'));
  expect(await source.rows('SELECT n FROM t WHERE day > ? AND n > ?', ['2024-01-31', 1.5])).toEqual(
    [[2]],
  );
  expect(
    await source.rows('SELECT :a::TEXT, $b, :c, :d', { a: 5, b: null, c: 2 ** 40, d: [1, 2] }),
  ).toEqual([['5', null, 2 ** 40, '[1,2]']]);
  await expect(source.query('SELECT ?')).rejects.toMatchObject({ reason: 'bad_args' });
  expect(
    await source.rows(
      `SELECT 9007199254740993, 1.10, 0.1::FLOAT, {'a': [1::BIGINT]}, INTERVAL 2 DAY`,
    ),
  ).toEqual([['9007199254740993', '1.10', 0.1, '{"a":[1]}', '2 days']]);
  expect(await source.query('FROM range(1000000000)', { maxRows: 2 })).toMatchObject({
    rows: [[0], [1]],
    truncated: true,
  });
  expect(
    await source.rows(
      'WITH RECURSIVE r(i) AS (SELECT 1 UNION SELECT 2 FROM r) SELECT count(*) FROM r',
    ),
  ).toEqual([[2]]);
});

test('a result that cannot be read costs only its own statement', async () => {
  const source = openData(fileOf('t.csv', 'n\n1'));
  for (const sql of ['SELECT get_type(1)', `SELECT error('no') FROM t`]) {
    await expect(source.query(sql)).rejects.toMatchObject({
      reason: 'sql_error',
      message: expect.not.stringContaining('open result'),
    });
    expect(await source.rows('FROM t')).toEqual([[1]]);
  }
});

test('a statement in the config is refused where masking could not follow it', async () => {
  const source = openData(fileOf('t.csv', 'id,password\n1,hunter2'));
  const configured = (sql: string) => source.query(sql, { configured: true });
  expect((await configured('SELECT id::TEXT, password AS p FROM t')).origins![1]).toMatchObject([
    { name: 'password' },
  ]);
  for (const sql of [
    'FROM t SELECT password AS p',
    `SELECT COLUMNS('pass.*') AS p FROM t`,
    'SELECT p: password FROM t',
    'SELECT #2 AS p FROM t',
  ])
    await expect(configured(sql)).rejects.toMatchObject({ reason: 'untraceable_statement' });
});

test('a profile spreads over a large table', async () => {
  const path = join(scratchFolder(), 't.parquet');
  await runAsOwner(
    ':memory:',
    `COPY (SELECT if(range < 50000, 'early', 'late') AS part, DATE '2020-01-01' + (range // 1000)::INT AS day FROM range(100000)) TO '${path}'`,
  );
  expect(await openData(path).profile('t')).toMatchObject({
    complete: false,
    rowEstimate: 100_000,
    columns: [{}, { span: { first: '2020-01-01', last: '2020-04-09' } }],
    values: [{ values: ['early', 'late'] }],
  });
});
