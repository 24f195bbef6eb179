import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import type { DatabaseServer } from '../support/servers';
import { createDatabase, failureOf, MARIADB, openDatabase, POSTGRES } from './servers';

const AWKWARD = `it's "C:\\new\\" \\' -- ? :a`;

describeWith(MARIADB.programs, "MariaDB's modes", () => {
  let server: DatabaseServer;
  let database: Awaited<ReturnType<typeof createDatabase>>;
  let source: Awaited<ReturnType<typeof openDatabase>>;
  const setMode = (mode: string) => database.sql(`SET GLOBAL sql_mode = '${mode}'`);

  beforeAll(async () => {
    server = await MARIADB.start();
    database = await createDatabase(
      MARIADB,
      server,
      String.raw`CREATE TABLE paths (id int PRIMARY KEY, v text, password text, kind enum('a\\b'));
        INSERT INTO paths VALUES (1, 'C:\\new', 'x', 1), (2, 'C:\\', 'hunter2', 1);
        CREATE VIEW secrets AS SELECT password AS word FROM paths WHERE v <> 'it\'s'`,
    );
    source = await openDatabase(database.settings);
  });
  afterEach(() => setMode(''));

  // One source serves every case, so its pooled sessions have to follow each change.
  test.each([
    ['', String.raw`SELECT count(*), 'it\'s', "a", 1 || 0 FROM paths WHERE v = 'C:\new'`],
    ['NO_BACKSLASH_ESCAPES', String.raw`SELECT count(*) FROM paths WHERE v = 'C:\new'`],
    ['NO_BACKSLASH_ESCAPES', String.raw`SELECT id FROM paths WHERE v = 'C:\' AND ':a?' <> ''`],
    ['ANSI_QUOTES', String.raw`SELECT "v" AS "a\", 'it\'s' FROM "paths" LIMIT 1`],
    ['ANSI,NO_BACKSLASH_ESCAPES', String.raw`SELECT "v" || '\' FROM paths LIMIT 1`],
    ['ORACLE,EMPTY_STRING_IS_NULL', `SELECT '' IS NULL, 'a' || NULL`],
    ['MSSQL', `SELECT [v] AS [it's ?] FROM paths LIMIT 1`],
  ])('in mode "%s", %s means what it does on the server', async (mode, sql) => {
    await setMode(mode);
    const expected = (await database.sql(sql)).map(Object.values);
    expect((await source.query(sql)).rows).toEqual(expected);
    const bound = await source.query('SELECT ?, @@sql_mode = @@global.sql_mode', {
      args: [`${AWKWARD}\0`],
    });
    expect(bound.rows).toEqual([[`${AWKWARD}\0`, 1]]);

    const hiding = await openDatabase({ ...database.settings, hide: ['paths.password'] });
    expect(await hiding.names()).toEqual(['paths']);
    expect((await hiding.sample('paths')).rows[0]).toEqual([1, 'C:\\new', 'a\\b']);
    expect((await failureOf(hiding.query('SELECT 1'))).message).toContain('an administrator run');
  });

  test('a quoted name is checked as a name', async () => {
    await setMode('ANSI_QUOTES');
    const { message } = await failureOf(source.query('SELECT * FROM "mysql"."user"'));
    expect(message).toContain('mysql.user reaches beyond');
  });

  test('what init_connect sets holds for every statement', async () => {
    await database.sql(
      `SET GLOBAL init_connect = 'SET time_zone = "+05:00", sql_mode = "PIPES_AS_CONCAT", div_precision_increment = 1'`,
    );
    const fresh = await openDatabase(database.settings);
    for (let run = 0; run < 2; run++) {
      const { rows } = await fresh.query("SELECT from_unixtime(0) || '', 1 / 3");
      expect(rows).toEqual([['1970-01-01 05:00:00', '0.3']]);
    }
    await database.sql("SET GLOBAL init_connect = ''");
  });

  test('history masks a literal that follows a string ending in a backslash', async () => {
    await setMode('NO_BACKSLASH_ESCAPES');
    const product = await startProduct({ config: { sources: { shop: database.settings } } });
    const query = String.raw`SELECT id FROM paths WHERE v = 'C:\' AND password = 'hunter2'`;
    expect((await product.call('sql.query', { query, scope_id: 's' })).data).toEqual([{ id: 2 }]);
    const reply = await product.call('mcp.context', { context_hint: 'history', scope_id: 's' });
    expect(reply.context.history[0].query).toMatch(/v = 'C:\\' AND password = '\*+'$/);
    await product.stop();
  });
});

describeWith(POSTGRES.programs, "PostgreSQL's settings", () => {
  test('strings and bytes are written as the role has chosen', async () => {
    const { user, sql, settings } = await createDatabase(
      POSTGRES,
      await POSTGRES.start(),
      String.raw`CREATE TABLE files (body bytea); INSERT INTO files VALUES ('\x6100');
        CREATE VIEW paths AS SELECT 'C:\'::text AS v, body FROM files`,
    );
    await sql(`ALTER ROLE ${user} SET standard_conforming_strings = off;
      ALTER ROLE ${user} SET bytea_output = escape`);
    const source = await openDatabase(settings);
    const query = String.raw`SELECT 'a\nb', 'it\'s :a', :a::text, body::text, body FROM files`;
    for (let run = 0; run < 2; run++) {
      expect((await source.query(query, { args: { a: AWKWARD } })).rows).toEqual([
        ['a\nb', "it's :a", AWKWARD, 'a\\000', expect.stringContaining('2 bytes: 6100')],
      ]);
      expect((await source.table('paths'))!.ddl).toContain(String.raw`'C:\'::text`);
    }
  });
});
