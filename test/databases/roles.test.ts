import { readFileSync } from 'node:fs';
import { serverSettings } from '@hintgate/sources/server/settings';
import { parse } from 'yaml';
import { describeWith } from '../support/programs';
import { eventually } from '../support/scratch';
import type { DatabaseServer } from '../support/servers';
import { createDatabase, failureOf, MARIADB, openDatabase, POSTGRES, urlAs } from './servers';

const SHOP = `
  CREATE TABLE users (id int PRIMARY KEY, name varchar(20), secret varchar(20) UNIQUE,
    secret_size int GENERATED ALWAYS AS (length(secret)) STORED);
  CREATE TABLE audit_log (id int PRIMARY KEY, entry text);
  CREATE TABLE orders (id int PRIMARY KEY, user_id int, log_id int,
    FOREIGN KEY (user_id) REFERENCES users (id), FOREIGN KEY (log_id) REFERENCES audit_log (id));
  CREATE VIEW names AS SELECT id, name FROM users;
  CREATE VIEW renamed AS SELECT u.secret AS word FROM users u;
  CREATE VIEW nested AS SELECT upper(word) AS loud FROM renamed;
  CREATE VIEW filtered AS SELECT id FROM users WHERE secret LIKE 'h%';
  CREATE VIEW entries AS SELECT entry FROM audit_log;
  INSERT INTO users (id, name, secret) VALUES (1, 'Ada', 'hunter2');
  INSERT INTO audit_log VALUES (1, 'hunter2')`;

const hide = ['users.secret', 'audit_*'];

const SPELLINGS = [
  'SELECT * FROM users',
  'SELECT u.* FROM users u',
  'SELECT secret AS s FROM users',
  'SELECT length(SECRET) FROM users',
  "SELECT id FROM users WHERE secret = 'hunter2'",
  'SELECT id FROM users ORDER BY secret',
  'SELECT (SELECT max(secret) FROM users)',
  'WITH u AS (SELECT secret FROM users) SELECT * FROM u',
  'SELECT secret_size FROM users',
  'SELECT word FROM renamed',
  'SELECT loud FROM nested',
  'SELECT id FROM filtered',
  'SELECT entry FROM entries',
  'SELECT count(*) FROM audit_log',
];

function examples(language: string) {
  const page = readFileSync('docs/server-databases.md', 'utf8');
  return page
    .split(`\`\`\`${language}\n`)
    .slice(1)
    .map((rest) => rest.split('```')[0]!);
}

for (const engine of [POSTGRES, MARIADB]) {
  const isPostgres = engine === POSTGRES;

  describeWith(engine.programs, `the role on ${engine.title}`, () => {
    let server: DatabaseServer;
    beforeAll(async () => {
      server = await engine.start();
    });

    async function mended(statements: string, patterns = hide) {
      const database = await createDatabase(engine, server, statements);
      const source = await openDatabase({ ...database.settings, hide: patterns });
      const refusal = await failureOf(source.query('SELECT 1'));
      expect(refusal).toMatchObject({ kind: 'forbidden', reason: 'unsafe_role' });
      expect(refusal.message).toContain(refusal.details.statements[0]);
      await database.sql(refusal.details.statements.join('\n'));
      return { database, source, refusal };
    }

    test("an administrator's hints work, and the refusal of its SQL creates a role that is safe", async () => {
      const database = await createDatabase(engine, server, SHOP);
      const admin = await openDatabase({ type: engine.type, url: database.url, hide });
      expect(await admin.names()).toEqual(['names', 'orders', 'users']);
      expect((await admin.sample('users')).rows).toEqual([[1, 'Ada']]);
      expect(await admin.values('users')).toEqual([
        { column: 'name', values: ['Ada'], complete: true },
      ]);
      expect(JSON.stringify(await admin.tables())).not.toMatch(/secret|audit/);

      const refusal = await failureOf(admin.query('SELECT 1'));
      expect(refusal).toMatchObject({ kind: 'forbidden', reason: 'unsafe_role' });
      await database.sql(refusal.details.statements.join('\n'));
      const url = urlAs('hintgate_reader', database.url);
      const safe = await openDatabase({
        type: engine.type,
        url,
        password: 'choose-a-password',
        hide,
      });
      expect((await safe.query('SELECT name FROM users')).rows).toEqual([['Ada']]);
    });

    test("the docs' settings are valid, and their role can query", async () => {
      const { sources } = parse(examples('yaml')[0]!);
      expect(serverSettings.parse(sources[isPostgres ? 'warehouse' : 'shop']).type).toBe(
        engine.type,
      );
      const { sql, url } = await server.createDatabase('shop');
      await sql(`${SHOP}; ${examples('sql')[isPostgres ? 0 : 1]}`);
      const source = await openDatabase({
        type: engine.type,
        url: urlAs('reader', url),
        password: 'choose-a-password',
      });
      expect((await source.query('SELECT name FROM users')).rows).toEqual([['Ada']]);
    });

    test('a statement from the config runs under an administrator, but not past hide', async () => {
      const { url } = await createDatabase(engine, server, SHOP);
      const run = async (settings: object, sql: string) =>
        (await openDatabase({ type: engine.type, url, ...settings })).query(sql, {
          configured: true,
        });
      expect((await run({}, 'SELECT name FROM users')).rows).toEqual([['Ada']]);
      expect((await failureOf(run({}, 'DELETE FROM orders'))).reason).toBe('not_read_only');
      expect((await failureOf(run({ hide }, 'SELECT secret FROM users'))).reason).toBe(
        'unsafe_role',
      );
    });

    test('a role that gains access to files is refused at its next query, until it loses it', async () => {
      const { sql, user, settings } = await createDatabase(engine, server, SHOP);
      const source = await openDatabase(settings);
      const privileges = isPostgres
        ? ['pg_read_server_files', 'pg_write_server_files', 'pg_execute_server_program']
        : ['FILE ON *.*', 'SUPER ON *.*'];
      for (const privilege of privileges) {
        expect((await source.query('SELECT 1')).rows).toEqual([[1]]);
        await sql(`GRANT ${privilege} TO ${user}`);
        expect(await failureOf(source.query('SELECT 1'))).toMatchObject({ reason: 'unsafe_role' });
        await sql(`REVOKE ${privilege} FROM ${user}`);
      }
      await sql(
        isPostgres
          ? `GRANT EXECUTE ON FUNCTION pg_read_file(text) TO ${user}`
          : `CREATE ROLE filer; GRANT FILE ON *.* TO filer; GRANT filer TO ${user};
             SET DEFAULT ROLE filer FOR ${user}`,
      );
      const refusal = await eventually(() => failureOf(source.query('SELECT 1')));
      expect(refusal.message).toMatch(/pg_read_file|FILE/);
      if (!isPostgres) return;
      await sql(`GRANT postgres TO ${user}`);
      expect((await failureOf(source.query('SELECT 1'))).message).toContain('superuser postgres');
    });

    test('once mended, the role keeps hidden data from every spelling', async () => {
      const { source } = await mended(SHOP);
      expect((await source.query('SELECT u.id, n.name FROM users u, names n')).rows).toEqual([
        [1, 'Ada'],
      ]);
      for (const sql of SPELLINGS) {
        const { kind, reason, message } = await failureOf(source.query(sql));
        expect({ sql, kind, reason }).toEqual({
          sql,
          kind: 'params',
          // MySQL does not show the role a view that it may not read.
          reason: expect.stringMatching(/hidden_data|unknown_table/),
        });
        expect(message).not.toContain('hunter2');
      }
      expect((await failureOf(source.query('SELECT secrat FROM users'))).message).not.toContain(
        'secret',
      );
      expect(await source.names()).toEqual(['names', 'orders', 'users']);
      expect(JSON.stringify(await source.tables())).not.toMatch(/secret|audit/);
      expect(await source.table('users')).toMatchObject({ primary_key: ['id'] });
      expect((await source.table('orders'))!.foreign_keys).toEqual([
        { columns: ['user_id'], table: 'users', references: ['id'] },
      ]);
    });

    test('a hide that names nothing stops the source, wherever the role can tell', async () => {
      const { settings, sql } = await createDatabase(engine, server, SHOP);
      const typos = {
        'users.secrat': 'users.secret',
        'user.secret': 'users.secret',
        secrat: 'secret',
        audit_logs: 'audit_log',
      };
      for (const [typo, meant] of Object.entries(typos)) {
        const source = await openDatabase({ ...settings, hide: [typo] });
        for (const call of [
          source.tables,
          () => source.values('users'),
          () => source.query('SELECT 1'),
        ]) {
          expect(await failureOf(call())).toMatchObject({
            reason: 'unmatched_hide',
            message: expect.stringContaining(`Did you mean "${meant}"?`),
          });
        }
      }
      const early = await openDatabase({ ...settings, hide: ['USERS.pin', 'later_*'] });
      expect((await failureOf(early.tables())).reason).toBe('unmatched_hide');
      await sql('ALTER TABLE users ADD pin int');
      expect(JSON.stringify(await early.table('users'))).not.toContain('pin');
    });

    test('a hide of what the role may not even see does not stop the source', async () => {
      const { source } = await mended(SHOP, ['users.secret', 'secret_size', 'audit_log']);
      expect((await source.query('SELECT name FROM users')).rows).toEqual([['Ada']]);
    });

    test('a grant, a view or a function that opens a new way in stops the next query', async () => {
      const { source, database } = await mended(SHOP);
      const { user, sql } = database;
      const openings = [
        `GRANT SELECT (secret) ON users TO ${user}`,
        `CREATE TABLE audit_new (id int); GRANT SELECT ON audit_new TO ${user}`,
        `CREATE VIEW late AS SELECT secret AS s FROM users; GRANT SELECT ON late TO ${user}`,
        isPostgres
          ? `CREATE FUNCTION peek() RETURNS text SECURITY DEFINER LANGUAGE sql AS 'SELECT secret FROM users'`
          : `CREATE FUNCTION peek() RETURNS text READS SQL DATA RETURN (SELECT secret FROM users);
             GRANT EXECUTE ON FUNCTION peek TO ${user}`,
      ];
      for (const opening of openings) {
        expect((await source.query('SELECT name FROM names')).rows).toEqual([['Ada']]);
        await sql(opening);
        const refusal = await failureOf(source.query('SELECT 1'));
        expect({ opening, reason: refusal.reason }).toEqual({ opening, reason: 'unsafe_role' });
        await sql(refusal.details.statements.join('\n'));
      }
      expect(await failureOf(source.query('SELECT peek()'))).toMatchObject({
        reason: 'hidden_data',
      });
    });

    test('a view that calls a stored function is not sampled', async () => {
      const peek = isPostgres
        ? `LANGUAGE sql AS 'SELECT secret FROM users'`
        : 'READS SQL DATA RETURN (SELECT secret FROM users)';
      const { url } = await createDatabase(
        engine,
        server,
        `${SHOP}; CREATE FUNCTION peek() RETURNS text ${peek};
         CREATE VIEW peeking AS SELECT peek() AS word; CREATE VIEW further AS SELECT word FROM peeking`,
      );
      const source = await openDatabase({ type: engine.type, url, hide });
      expect((await source.sample('peeking')).rows).toEqual([]);
      expect((await source.sample('further')).rows).toEqual([]);
    });

    test("an application's own role is not told to give up its privileges", async () => {
      const { settings, sql, user } = await createDatabase(
        engine,
        server,
        SHOP,
        engine.grantWriting,
      );
      if (isPostgres) await sql(`ALTER TABLE users OWNER TO ${user}`);
      const source = await openDatabase({ ...settings, hide });
      const { statements } = (await failureOf(source.query('SELECT 1'))).details;
      expect(statements[0]).toMatch(/^CREATE (ROLE|USER)/);
      expect(statements.join()).not.toContain(user);
    });

    if (!isPostgres) return;

    test('whole rows, partitions, other schemas and materialised views lead to nothing hidden', async () => {
      const { source } = await mended(
        `CREATE TABLE users (id int, secret text) PARTITION BY RANGE (id);
         CREATE TABLE first PARTITION OF users FOR VALUES FROM (0) TO (10);
         INSERT INTO users VALUES (1, 'hunter2');
         CREATE VIEW whole AS SELECT id, to_jsonb(u) AS all_of_it FROM users u;
         CREATE MATERIALIZED VIEW kept AS SELECT secret AS s FROM first;
         CREATE SCHEMA elsewhere; CREATE VIEW elsewhere.copy AS SELECT secret AS s FROM users;
         ANALYZE`,
        ['public.users.secret'],
      );
      expect(await source.names()).toEqual(['users']);
      for (const from of ['users', 'first', 'whole', 'kept', 'elsewhere.copy']) {
        const refusal = await failureOf(source.query(`SELECT t::text FROM ${from} t`));
        expect({ from, reason: refusal.reason }).toEqual({ from, reason: 'hidden_data' });
      }
      expect((await source.query("SELECT 1 FROM pg_stats WHERE attname = 'secret'")).rows).toEqual(
        [],
      );
    });
  });
}
