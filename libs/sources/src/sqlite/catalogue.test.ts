import { closeSync, openSync, writeSync } from 'node:fs';
import { numbers, sourceOf } from './testing/sources';

describe('the catalogue', () => {
  const db = sourceOf(`
    CREATE TABLE Teams (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE);
    CREATE TABLE people ( -- Everyone, past and present
      id INTEGER PRIMARY KEY,
      -- As on the badge,
      -- in full
      name VARCHAR(40) NOT NULL DEFAULT '-- none', /* Their team */ team INT REFERENCES teams,
      state TEXT CHECK (state IN ('new', 'it''s over')), -- 状态
      shout TEXT AS (upper(name) || ')') STORED -- For signs
    );
    CREATE UNIQUE INDEX by_name ON people (lower(name), team) WHERE state = 'new';
    CREATE TABLE "Order Details" (a, b, c, PRIMARY KEY (b, a), FOREIGN KEY (c, a) REFERENCES PEOPLE (ID, Name)) WITHOUT ROWID;
    CREATE TABLE "order" (a); CREATE TABLE 订单 (编号); CREATE TABLE sqlitestuff (a);
    CREATE VIEW names AS /* Only names */ SELECT name FROM people;
    CREATE VIEW broken AS SELECT * FROM gone;
    CREATE VIRTUAL TABLE notes USING fts5(title, body);
    PRAGMA writable_schema = ON;
    INSERT INTO sqlite_schema VALUES ('table', 'vectors', 'vectors', 0, 'CREATE VIRTUAL TABLE vectors USING absent(a)');
  `);

  test('lists tables, views and virtual tables, and none of SQLite’s own', async () => {
    expect((await db.tables()).map(({ name, kind, sql_name }) => [name, kind, sql_name])).toEqual([
      ['Order Details', 'table', '"Order Details"'],
      ['Teams', 'table', undefined],
      ['broken', 'view', undefined],
      ['names', 'view', undefined],
      ['notes', 'virtual', undefined],
      ['order', 'table', '"order"'],
      ['people', 'table', undefined],
      ['sqlitestuff', 'table', undefined],
      ['vectors', 'virtual', undefined],
      ['订单', 'table', undefined],
    ]);
  });

  test('has comments, enums, generated columns, keys, indexes and the DDL', async () => {
    expect(await db.table('people')).toEqual({
      name: 'people',
      kind: 'table',
      comment: 'Everyone, past and present',
      columns: [
        { name: 'id', type: 'INTEGER' },
        {
          name: 'name',
          type: 'VARCHAR(40)',
          not_null: true,
          default: "'-- none'",
          comment: 'As on the badge, in full',
        },
        { name: 'team', type: 'INT', comment: 'Their team' },
        { name: 'state', type: 'TEXT', comment: '状态', values: ['new', "it's over"] },
        { name: 'shout', type: 'TEXT', comment: 'For signs', generated: "upper(name) || ')'" },
      ],
      primary_key: ['id'],
      foreign_keys: [{ columns: ['team'], table: 'Teams', references: ['id'] }],
      indexes: [
        { name: 'by_name', columns: ['lower(name)', 'team'], unique: true, where: "state = 'new'" },
      ],
      ddl: expect.stringMatching(/^CREATE TABLE people/),
    });
    expect(await db.table('Order Details')).toMatchObject({
      primary_key: ['b', 'a'],
      foreign_keys: [{ columns: ['c', 'a'], table: 'people', references: ['id', 'name'] }],
    });
    expect(await db.table('names')).toMatchObject({
      comment: 'Only names',
      columns: [{ name: 'name' }],
    });
    expect((await db.table('notes')).columns.map(({ name }) => name)).toEqual(['title', 'body']);
  });

  test('says why a view or a virtual table cannot be read', async () => {
    expect((await db.table('broken')).comment).toMatch(/no such table: main.gone/);
    expect((await db.sample('vectors')).notes).toEqual([expect.stringMatching(/no such module/)]);
  });

  test('spells each name so that SQL reads that column', async () => {
    const names = [
      'group',
      'a.b',
      'Unit "Price"',
      'current_date',
      'null',
      '2nd',
      'true',
      'key',
      '名字',
    ];
    const odd = sourceOf(
      `CREATE TABLE "order" (${names.map((name) => `[${name}]`).join()});
       INSERT INTO "order" VALUES (${names.map((_name, at) => at + 10).join()})`,
    );
    const { sql_name, columns } = await odd.table('order');
    const spelt = columns.map((column) => column.sql_name ?? column.name);
    expect(await odd.rows(`SELECT ${spelt.join()} FROM ${sql_name}`)).toEqual([
      names.map((_name, at) => at + 10),
    ]);
    expect(spelt.slice(-2)).toEqual(['key', '名字']);
  });

  test('has every one of many tables', async () => {
    const tables = Array.from({ length: 300 }, (_, i) => `CREATE TABLE t${i} (id);`);
    expect(await sourceOf(`BEGIN; ${tables.join('')} COMMIT`).tables()).toHaveLength(300);
  });

  test('include and exclude narrow it, and leave SQL alone', async () => {
    const narrowed = sourceOf('CREATE TABLE a1 (x); CREATE TABLE a2 (x); CREATE TABLE b (x)', {
      include: ['A*'],
      exclude: ['main.a2'],
    });
    expect((await narrowed.tables()).map(({ name }) => name)).toEqual(['a1']);
    await expect(narrowed.sample('b')).rejects.toMatchObject({ reason: 'unknown_table' });
    expect(await narrowed.rows('SELECT count(*) FROM b')).toEqual([[0]]);
  });
});

describe('estimates, samples and values', () => {
  const ROWS = 40_000;
  const db = sourceOf(`
    CREATE TABLE dense (id INTEGER PRIMARY KEY, colour TEXT);
    ${numbers(ROWS)} INSERT INTO dense SELECT i, iif(i > ${ROWS * 0.9}, 'blue', 'red') FROM n;
    CREATE TABLE thinned AS SELECT * FROM dense; DELETE FROM thinned WHERE id % 2 = 0;
    CREATE TABLE sparse (id INTEGER PRIMARY KEY); INSERT INTO sparse SELECT id * 1000003 FROM dense;
    CREATE TABLE outlier (id INTEGER PRIMARY KEY);
    INSERT INTO outlier SELECT id FROM dense UNION ALL SELECT 9223372036854775807;
    CREATE TABLE keyed (code TEXT PRIMARY KEY COLLATE NOCASE) WITHOUT ROWID;
    INSERT INTO keyed SELECT printf('k%05d', id) FROM dense;
    CREATE TABLE odd (rowid, oid, _rowid_); INSERT INTO odd SELECT id, 0, 0 FROM dense LIMIT 100;
    CREATE TABLE empty (a);
    CREATE TABLE users (id, city TEXT, password TEXT, contact TEXT, bio TEXT, photo BLOB);
    INSERT INTO users VALUES (1, '北京', 'hunter2', 'alice@example.com', hex(zeroblob(500)), zeroblob(2000000)),
      (2, 'Oslo', 'swordfish', 'bob@example.com', 'Short', x'ff'), (3, 'Oslo', NULL, 'none', NULL, NULL);
    CREATE VIEW logins AS SELECT id, password AS p FROM users;
    CREATE VIEW endless AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT max(i) AS top FROM n;
  `);

  test('small tables are counted, and views are not', async () => {
    expect(await db.estimates('users', 'empty', 'endless', 'absent')).toEqual([3, 0, null, null]);
  });

  test.each([
    ['dense', ROWS, 0],
    ['thinned', ROWS / 2, 0.01],
    ['sparse', ROWS, 0.25],
    ['outlier', ROWS, 0.25],
    ['keyed', ROWS, 0.25],
  ])('the estimate for %s is near', async (table, rows, error) => {
    const [estimate] = await db.estimates(table);
    expect(Math.abs(estimate! / rows - 1)).toBeLessThanOrEqual(error);
  });

  test.each(['dense', 'sparse', 'outlier', 'keyed', 'odd'])(
    'the sample of %s has five different rows, the same each time',
    async (table) => {
      const sample = await db.sample(table);
      expect(new Set(sample.rows.map(String)).size).toBe(5);
      expect(await db.sample(table)).toEqual(sample);
    },
  );

  test('a sample comes from all through the table', async () => {
    expect((await db.sample('dense')).rows.map(([, colour]) => colour)).toContain('blue');
    expect((await db.sample('keyed')).rows.at(-1)![0]! > 'k20000').toBe(true);
  });

  test('neither a sample nor an estimate reads the whole table', async () => {
    const damaged = sourceOf(
      `CREATE TABLE t (a); ${numbers(100_000)} INSERT INTO t SELECT hex(zeroblob(20)) FROM n`,
    );
    const [[page]] = (await damaged.rows(
      `SELECT pageno FROM dbstat WHERE name = 't' AND pagetype = 'leaf' LIMIT 1 OFFSET 1160`,
    )) as [[number]];
    const file = openSync(damaged.path, 'r+');
    writeSync(file, Buffer.alloc(4096), 0, 4096, (page - 1) * 4096);
    closeSync(file);
    await expect(damaged.query('SELECT count(a) FROM t')).rejects.toMatchObject({
      reason: 'database_corrupt',
    });
    expect((await damaged.sample('t')).rows).toHaveLength(5);
    expect(await damaged.estimates('t')).toEqual([100_000]);
  });

  test('a sample is masked and short, also through a view that renames', async () => {
    const { rows, notes } = await db.sample('users');
    expect(rows[0]).toEqual([
      1,
      '北京',
      '*******',
      'a****@*******.com',
      `${'0'.repeat(200)}…`,
      '<BLOB 2000000 bytes>',
    ]);
    expect(notes).toHaveLength(1);
    expect((await db.sample('logins')).rows).toEqual([
      [1, '*******'],
      [2, '*********'],
      [3, null],
    ]);
  });

  test('a view that never ends has a sample with no rows, which says so', async () => {
    expect(await db.sample('endless')).toEqual({
      columns: [{ name: 'top', type: '' }],
      rows: [],
      truncated: true,
      notes: [expect.stringContaining('too long')],
    });
  });

  test('values are short text, commonest first, and never sensitive', async () => {
    expect(await db.values('users')).toEqual([
      { column: 'city', values: ['Oslo', '北京'], complete: true },
      { column: 'bio', values: ['Short'], complete: false },
    ]);
    expect(await db.values('dense')).toEqual([
      { column: 'colour', values: ['red', 'blue'], complete: false },
    ]);
    expect(await db.values('endless')).toEqual([]);
  });

  test('a value is masked by the name in its row, and by the column behind it', async () => {
    const app = sourceOf(
      `CREATE TABLE options (option_name TEXT, option_value TEXT);
       INSERT INTO options VALUES ('smtp_password', 'hunter2!'), ('site', 'Shop'), ('password_policy', 'strict');
       CREATE TABLE 配置 (配置项 TEXT, 值 TEXT); INSERT INTO 配置 VALUES ('短信密钥', 'abcdef12');
       CREATE TABLE people (name TEXT, pwd TEXT, start TEXT AS (substr(pwd, 1, 4)), loud TEXT AS (upper(name)));
       INSERT INTO people VALUES ('Ann', 'rosebud');
       CREATE VIEW pairs AS SELECT lower(name) AS who, name || ':' || pwd AS pair FROM people`,
    );
    expect((await app.sample('options')).rows.map(([, value]) => value)).toEqual([
      '********',
      'Shop',
      'strict',
    ]);
    expect((await app.values('options'))[1]).toEqual({
      column: 'option_value',
      values: ['Shop', 'strict'],
      complete: false,
    });
    expect((await app.sample('配置')).rows).toEqual([['短信密钥', '********']]);
    expect((await app.sample('people')).rows).toEqual([['Ann', '*******', '****', 'ANN']]);
    expect((await app.values('people')).map(({ column }) => column)).toEqual(['name', 'loud']);
    expect((await app.sample('pairs')).rows).toEqual([['ann', '***********']]);
  });

  test('unmask opts a column out', async () => {
    const open = sourceOf(
      `CREATE TABLE staff (email TEXT, phone TEXT); INSERT INTO staff VALUES ('ann@example.com', '555 0100')`,
      { unmask: ['Staff.EMAIL'] },
    );
    expect((await open.sample('staff')).rows).toEqual([['ann@example.com', '*** ****']]);
    expect(await open.values('staff')).toEqual([
      { column: 'email', values: ['ann@example.com'], complete: true },
    ]);
  });
});
