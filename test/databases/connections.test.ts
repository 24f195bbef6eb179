import { certificate } from '../support/certificate';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, freePort } from '../support/scratch';
import type { DatabaseServer } from '../support/servers';
import { createDatabase, failureOf, MARIADB, openDatabase, PASSWORD, POSTGRES } from './servers';
import { withoutReadOnlySetting } from './without-read-only';

const TABLE = 'CREATE TABLE users (id int PRIMARY KEY); INSERT INTO users VALUES (1)';

for (const engine of [POSTGRES, MARIADB]) {
  const isPostgres = engine === POSTGRES;
  const startWithTls = ({ cert, key }: { cert: string; key: string }) =>
    engine.start(
      isPostgres
        ? ['--ssl=on', `--ssl_cert_file=${cert}`, `--ssl_key_file=${key}`]
        : [`--ssl-cert=${cert}`, `--ssl-key=${key}`],
    );

  describeWith([...engine.programs, 'openssl'], `connections to ${engine.title}`, () => {
    let server: DatabaseServer;
    let database: Awaited<ReturnType<typeof createDatabase>>;
    let ca: string;

    beforeAll(async () => {
      const files = certificate('IP:127.0.0.1');
      ca = files.cert;
      server = await startWithTls(files);
      database = await createDatabase(engine, server, TABLE);
    });

    async function isEncrypted(settings: object) {
      const source = await openDatabase({ ...database.settings, ...settings });
      const { rows } = await source.query(
        isPostgres
          ? 'SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()'
          : "SELECT variable_value <> '' FROM information_schema.session_status WHERE variable_name = 'SSL_CIPHER'",
      );
      return Boolean(rows[0]![0]);
    }

    test('TLS is used where the server has it, and the tls setting verifies unless told not to', async () => {
      const { url } = database.settings;
      expect(await isEncrypted({})).toBe(true);
      expect(await isEncrypted({ tls: false })).toBe(false);
      const modes = isPostgres ? ['disable', 'require'] : ['DISABLED', 'REQUIRED'];
      expect(await isEncrypted({ url: `${url}?sslMode=${modes[0]}` })).toBe(false);
      expect(await isEncrypted({ url: `${url}?sslMode=${modes[1]}` })).toBe(true);
      expect(await isEncrypted({ tls: { ca } })).toBe(true);
      expect(await isEncrypted({ url: `${url}?sslmode=require&sslrootcert=${ca}` })).toBe(true);
      expect(await isEncrypted({ tls: { verify: false } })).toBe(true);
      const stranger = certificate('IP:127.0.0.1').cert;
      for (const settings of [
        { tls: true },
        { url: `${url}?sslmode=require`, tls: true },
        { url: `${url}?sslmode=verify-full` },
        { url: `${url}?sslmode=verify_ca&sslrootcert=${stranger}` },
        { tls: { ca: stranger } },
      ]) {
        expect(await failureOf(isEncrypted(settings))).toMatchObject({
          kind: 'unavailable',
          message: expect.stringContaining('tls.ca'),
        });
      }
      expect((await failureOf(isEncrypted({ tls: { ca: 'missing.pem' } }))).message).toContain(
        'missing.pem',
      );
    });

    test("a trusted certificate for another host's name is refused", async () => {
      const files = certificate('DNS:localhost');
      const { url } = await startWithTls(files);
      const source = await openDatabase({ type: engine.type, url, tls: { ca: files.cert } });
      expect((await failureOf(source.version())).message).toMatch(/altnames/);
      const signed = `${url}?sslmode=verify_ca&sslrootcert=${files.cert}`;
      const lenient = await openDatabase({ type: engine.type, url: signed });
      expect((await lenient.review()).weakness).toEqual({
        lacks: 'host_verification',
        local: true,
      });
    });

    test('the timeout holds on the server too, and a cancel works over TLS', async () => {
      const pause = `SELECT ${isPostgres ? 'pg_sleep' : 'SLEEP'}(600) AS paused FROM users`;
      const hasty = await openDatabase({ ...database.settings, timeout_ms: 300 });
      await eventually(async () =>
        expect((await failureOf(hasty.query(pause))).reason).toBe('statement_timeout'),
      );

      const patient = await openDatabase({
        ...database.settings,
        tls: { ca },
        timeout_ms: 600_000,
      });
      const paused = async () =>
        (await server.sql(engine.running)).filter(({ statement }) => statement.includes('paused'));
      const failure = failureOf(patient.query(pause));
      await eventually(async () => expect(await paused()).toHaveLength(1));
      patient.hangUp();
      expect((await failure).kind).toBe('cancelled');
      await eventually(async () => expect(await paused()).toEqual([]));
    });

    test('a source that is down at start is reported and recovers, and no password is ever shown', async () => {
      const { type, url } = database.settings;
      const withPassword = (password: string) =>
        url.replace('@', `:${encodeURIComponent(password)}@`);
      await server.stop();
      const sources = {
        shop: database.settings,
        inline: { type, url: withPassword(PASSWORD) },
        wrong: { type, url: withPassword('wrong-p@ss') },
      };
      const product = await startProduct({ config: { sources } });
      const ask = (source: string) =>
        product.call('mcp.context', { source, context_hint: 'schema' });
      const count = (source: string) =>
        product.call('sql.query', { source, query: 'SELECT id FROM users' });
      const replies = [await ask('shop'), await product.call('context.hints')];
      expect(replies[0].hints.schema.status).toBe('unavailable');

      await server.start();
      for (const source of ['shop', 'inline']) {
        expect((await eventually(() => count(source))).data).toEqual([{ id: 1 }]);
      }
      replies.push(
        await eventually(async () => {
          const reply = await ask('wrong');
          expect(reply.hints.schema.message).toContain('refused the login');
          return reply;
        }),
      );

      await server.stop();
      await server.start();
      await database.sql('CREATE TABLE later (id int)');
      await eventually(async () => expect((await ask('shop')).context.schema).toHaveLength(2));
      expect(JSON.stringify(replies) + product.first.stderr).not.toMatch(/p(@|%40)ss/);
    });

    test('of several hosts, the first that answers is used', async () => {
      const url = database.settings.url.replace('@', `@127.0.0.1:${await freePort()},`);
      const source = await openDatabase({ ...database.settings, url });
      expect((await source.query('SELECT id FROM users')).rows).toEqual([[1]]);
    });

    test('every suggestion runs when it is pasted in', async () => {
      const quoted = (name: string) => (isPostgres ? `"${name}"` : `\`${name}\``);
      const { url } = await server.createDatabase();
      await server.sql(
        `CREATE SCHEMA sales; CREATE TABLE sales.items (amount int); INSERT INTO sales.items VALUES (7);
         CREATE TABLE sales.${quoted('OrderLines')} AS SELECT 7 AS ${quoted('Unit Price')}, 7 AS ${quoted('order')}`,
        url.split('/').at(-1),
      );
      const source = await openDatabase({ type: engine.type, url, schemas: ['sales'] });
      const lines = `sales.${quoted('OrderLines')}`;
      for (const [statement, slip] of [
        ['SELECT 7 FROM %', 'sales.orderlines'],
        ['SELECT 7 FROM %', 'order_lines'],
        ['SELECT 7 FROM %', 'itmes'],
        ['SELECT % FROM sales.items', 'amuont'],
        [`SELECT l.% FROM ${lines} l`, 'unit_price'],
        [`SELECT % FROM ${lines}`, 'orders'],
      ]) {
        const run = (name: string) =>
          source.query(statement!.replace('%', name), { configured: true });
        const { message } = await failureOf(run(slip!));
        expect((await run(/Did you mean (.*)\?/.exec(message)?.[1] ?? message)).rows).toEqual([
          [7],
        ]);
      }
    });

    test('a closed source connects no more', async () => {
      const source = await openDatabase(database.settings);
      await source.close();
      expect((await failureOf(source.version())).message).toContain('has been closed');
    });

    if (!isPostgres) {
      test('a url with no database shows every one that the role may read', async () => {
        const url = database.settings.url.replace(/\/\w+$/, '');
        const source = await openDatabase({ ...database.settings, url });
        const name = `${database.name}.users`;
        expect(await source.names()).toContain(name);
        expect((await source.sample(name)).rows).toEqual([[1]]);
        expect((await source.query(`SELECT id FROM ${name}`)).rows).toEqual([[1]]);
        expect((await failureOf(source.query('SELECT id FROM users'))).message).toContain(
          'with its database',
        );
      });
      describe('behind an imitation', () => {
        withoutReadOnlySetting(() => server);
      });
      return;
    }

    test('a server that forgets prepared statements, as a pooler does, still answers', async () => {
      await database.sql(`CREATE FUNCTION forget() RETURNS int LANGUAGE plpgsql
        AS $$ BEGIN EXECUTE 'DEALLOCATE ALL'; RETURN 1; END $$`);
      const source = await openDatabase(database.settings);
      expect((await source.query('SELECT forget()')).rows).toEqual([[1]]);
      expect((await failureOf(source.query('SELECT 1 / 0'))).reason).toBe('sql_error');
      expect((await source.query('SELECT id FROM users')).rows).toEqual([[1]]);
    });
  });
}
