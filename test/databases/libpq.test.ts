import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '@hintgate/store/store';
import { sql } from 'kysely';
import { certificate } from '../support/certificate';
import { describeWith, findProgram } from '../support/programs';
import { freePort, onCleanUp, scratchFolder } from '../support/scratch';
import {
  POSTGRES_PROGRAMS,
  startPgbouncer,
  startPostgres,
  type DatabaseServer,
} from '../support/servers';
import { createDatabase, failureOf, openDatabase, POSTGRES } from './servers';

const SECRET = 'a:b+c';
const RULES = `host all postgres 127.0.0.1/32 trust
hostssl all sealed 127.0.0.1/32 scram-sha-256
hostnossl all bare 127.0.0.1/32 scram-sha-256
host all clear 127.0.0.1/32 password
host all trusted 127.0.0.1/32 trust
host all sealed,bare 127.0.0.1/32 reject
host all all 127.0.0.1/32 scram-sha-256
`;
const SET_UP = `
  ${['ada', 'sealed', 'bare', 'clear', 'trusted'].map((role) => `CREATE ROLE ${role} LOGIN PASSWORD '${SECRET}'`).join(';')};
  CREATE SCHEMA archive; CREATE SCHEMA "Old Days";
  CREATE TABLE public.place AS SELECT 'public' AS name;
  CREATE TABLE archive.place AS SELECT 'archive' AS name;
  CREATE TABLE "Old Days".place AS SELECT 'old days' AS name;
  GRANT USAGE ON SCHEMA archive, "Old Days" TO PUBLIC;
  GRANT SELECT ON ALL TABLES IN SCHEMA public, archive, "Old Days" TO PUBLIC`;
const WHERE_AM_I = `SELECT concat_ws(' ', ssl, current_user, inet_server_port(), name, current_setting('timezone'))
  FROM pg_stat_ssl, place WHERE pid = pg_backend_pid()`;

describeWith(
  [...POSTGRES_PROGRAMS, 'psql', 'pgbouncer', 'openssl'],
  'as teams run PostgreSQL',
  () => {
    const home = scratchFolder();
    let server: DatabaseServer;
    let words: Record<string, string>;
    const filled = (text: string) => text.replace(/\{(\w+)\}/g, (_all, name) => words[name]!);

    beforeAll(async () => {
      const { cert, key } = certificate('DNS:localhost');
      const tls = ['--ssl=on', `--ssl_cert_file=${cert}`, `--ssl_key_file=${key}`];
      const servers = await Promise.all([startPostgres(tls), startPostgres()]);
      for (const each of servers) {
        writeFileSync(join(each.folder, 'hba.conf'), RULES);
        await each.sql(`${SET_UP}; SELECT pg_reload_conf()`);
      }
      [server] = servers;
      await servers[1].sql('ALTER ROLE ada SET default_transaction_read_only = on');
      words = {
        home,
        ca: cert,
        stranger: certificate('DNS:localhost').cert,
        port: String(server.port),
        tls: `127.0.0.1:${server.port}`,
        plain: `127.0.0.1:${servers[1].port}`,
        closed: `127.0.0.1:${await freePort()}`,
        secret: encodeURIComponent(SECRET),
      };
      const passwords = filled(
        '# comment\n*:1:*:ada:wrong\n127.0.0.1:{port}:postgres:ada:a\\:b+c\r\n*:*:*:*:wrong\n',
      );
      writeFileSync(join(home, 'passwords'), passwords, { mode: 0o600 });
      writeFileSync(join(home, 'open-passwords'), passwords, { mode: 0o644 });
      writeFileSync(
        join(home, 'services'),
        filled(
          '[shop]\nhost=127.0.0.1\nport={port}\ndbname=postgres\nuser=ada\n[other]\nuser=bare\n',
        ),
      );
    });

    async function whereAmI(url: string, variables: Record<string, string> = {}) {
      Object.assign(process.env, variables);
      try {
        const source = await openDatabase({ type: 'postgres', url });
        return (await source.query(WHERE_AM_I).finally(source.close)).rows[0]![0];
      } finally {
        for (const name in variables) delete process.env[name];
      }
    }

    const as = (user: string, hosts: string, query = '') =>
      `postgresql://${user}:{secret}@${hosts}/postgres?${query}`;
    const MODES = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
    const CASES: [string, Record<string, string>?][] = [
      ...['', ...MODES.map((mode) => `sslmode=${mode}`)].flatMap((query): [string][] => [
        [as('ada', '{tls}', query)],
        [as('ada', '{plain}', query)],
        [as('sealed', '{tls}', query)],
        [as('bare', '{tls}', query)],
        [as('ada', '{tls}', `sslrootcert={ca}&${query}`)],
        [as('ada', '{tls}', `sslrootcert={stranger}&${query}`)],
      ]),
      [as('ada', 'localhost:{port}', 'sslmode=verify-full&sslrootcert={ca}')],
      ...['ada', 'clear', 'trusted', 'bare'].map((user): [string] => [
        as(user, '{tls}', 'channel_binding=require'),
      ]),
      [as('ada', '{plain}', 'channel_binding=require')],
      [as('ada', '{tls}', 'channel_binding=disable')],
      [as('ada', '{tls}', 'sslmode=requir')],
      [as('ada', '{tls}', 'shema=archive')],
      [as('ada', '{tls}', 'options=-csearch_path%3Darchive')],
      [
        as(
          'ada',
          '{tls}',
          'options=-c%20search_path%3D%22Old%5C%20Days%22%20-c%20timezone%3DAsia/Tokyo',
        ),
      ],
      [as('ada', '{closed},{plain},{tls}')],
      [as('ada', '{plain},{tls}', 'target_session_attrs=read-write')],
      [as('ada', '{tls},{plain}', 'target_session_attrs=read-only')],
      [as('ada', '{tls},{plain}', 'target_session_attrs=standby')],
      [as('ada', '{tls},{plain}', 'target_session_attrs=prefer-standby')],
      ['postgresql://{tls}/other?dbname=postgres&user=ada&password=a:b+c'],
      ["host=127.0.0.1 port = {port} dbname=postgres user=ada password='a:b+c'"],
      [
        'postgresql://',
        { PGHOST: '127.0.0.1', PGDATABASE: 'postgres', PGUSER: 'ada', PGPASSWORD: SECRET },
      ],
      [
        as('ada', '{tls}'),
        { PGSSLMODE: 'disable', PGOPTIONS: '--search_path=archive', PGTZ: 'Asia/Tokyo' },
      ],
      [as('ada', '{tls}', 'sslmode=require'), { PGSSLMODE: 'disable', PGUSER: 'bare' }],
      ['postgresql://ada@{tls}/postgres', { PGPASSFILE: '{home}/passwords' }],
      ['postgresql://ada@{tls}/postgres?passfile={home}/open-passwords'],
      ['postgresql://?service=shop', { PGSERVICEFILE: '{home}/services', PGPASSWORD: SECRET }],
    ];

    test.each(CASES.map(([url, variables = {}]) => [url, variables] as const))(
      '%s %j means what it does to psql',
      async (url, given) => {
        const entries = Object.entries({ PGPORT: '{port}', ...given });
        const variables = Object.fromEntries(entries.map(([name, value]) => [name, filled(value)]));
        const psql = spawnSync(findProgram('psql')!, ['-XAtw', '-c', WHERE_AM_I, filled(url)], {
          env: { HOME: home, ...variables },
          encoding: 'utf8',
        });
        const ours = await whereAmI(filled(url), variables).catch((error: Error) =>
          error.message.includes(SECRET) ? error.message : 'refused',
        );
        expect(ours).toBe(psql.status === 0 ? psql.stdout.trim() : 'refused');
      },
    );

    test.each([
      [as('ada', '{tls}', 'schema=archive&connection_limit=1&pgbouncer=true'), 'archive'],
      [as('ada', '{tls}', 'schema=Old%20Days'), 'old days'],
      [as('ada', '{tls}', 'search_path=archive'), 'archive'],
      [
        'jdbc:postgresql://{tls}/postgres?user=ada&password={secret}&currentSchema=archive,public',
        'archive',
      ],
      [
        'postgresql+psycopg2://ada:{secret}@/postgres?host={closed}&host={tls}&options=-c+search_path%3Darchive',
        'archive',
      ],
    ])('%s reads from %s', async (url, place) => {
      expect(await whereAmI(filled(url))).toContain(place);
      const source = await openDatabase({ type: 'postgres', url: filled(url) });
      expect((await source.sample('place')).rows).toEqual([[place]]);
    });

    test('through PgBouncer, sources that share connections each keep their own schema', async () => {
      const { port } = await startPgbouncer(server.port, { ada: SECRET });
      const queries = ['schema=archive', '', 'options=-csearch_path%3Darchive', 'schema=public'];
      const places = queries.map(async (query) => {
        const url = filled(as('ada', `127.0.0.1:${port}`, query));
        const source = await openDatabase({ type: 'postgres', url });
        const reads = Array.from({ length: 6 }, () => source.query('SELECT name FROM place'));
        return [...new Set((await Promise.all(reads)).map(({ rows }) => rows[0]![0]))];
      });
      expect(await Promise.all(places)).toEqual([['archive'], ['public'], ['archive'], ['public']]);
    });

    describe('the store', () => {
      async function storeAt(hosts: string, database: string, query = '') {
        const url = filled(`postgresql://ada:{secret}@${hosts}/${database}?${query}`);
        const store = await openStore({ url }, { warn() {} } as never);
        onCleanUp(() => store.close());
        return store;
      }
      async function emptyDatabase() {
        const { name, sql: run } = await server.createDatabase();
        await run(`ALTER DATABASE ${name} OWNER TO ada; CREATE SCHEMA own AUTHORIZATION ada`);
        return { name, run };
      }

      test('works through PgBouncer, with its limit on an idle transaction', async () => {
        const { port } = await startPgbouncer(server.port, { ada: SECRET });
        const { name } = await emptyDatabase();
        const store = await storeAt(`127.0.0.1:${port}`, name, 'schema=public');
        const { rows } = await store.write('lock', (db) =>
          sql`SELECT current_setting('idle_in_transaction_session_timeout') AS idle`.execute(db),
        );
        expect(rows).toEqual([{ idle: '5s' }]);
        expect((await storeAt('{closed},{tls}', name)).id).toBe(store.id);
      });

      test.each(['', 'ignore_startup_parameters = options'])(
        'is never made in another schema than its url names, behind a pooler with "%s"',
        async (setting) => {
          const { port } = await startPgbouncer(server.port, { ada: SECRET }, setting);
          const { name } = await emptyDatabase();
          const refusal = await failureOf(storeAt(`127.0.0.1:${port}`, name, 'schema=own'));
          expect(refusal.message).toContain('ALTER ROLE "ada" SET search_path = "own"');
        },
      );

      test('lives in the schema that its url names, and one in public is not left behind', async () => {
        const [fresh, used] = [await emptyDatabase(), await emptyDatabase()];
        await storeAt('{tls}', fresh.name, 'schema=own');
        expect(await fresh.run('SELECT count(*)::int FROM own.hintgate_meta')).toEqual([
          { count: 1 },
        ]);
        const { id } = await storeAt('{tls}', used.name);
        expect((await failureOf(storeAt('{tls}', used.name, 'schema=own'))).message).toContain(
          'is in the schema "public"',
        );
        expect((await storeAt('{tls}', used.name, 'options=-csearch_path%3Down')).id).not.toBe(id);
      });
    });

    test('a table under row security is flagged, and has no estimate', async () => {
      const { settings, user } = await createDatabase(
        POSTGRES,
        server,
        'CREATE TABLE notes AS SELECT generate_series(1, 50) AS id; ALTER TABLE notes ENABLE ROW LEVEL SECURITY',
      );
      const source = await openDatabase(settings);
      expect((await source.table('notes'))!.row_security).toBe(true);
      expect(await source.estimates(['notes'])).toEqual([null]);
      expect((await source.profile('notes')).complete).toBe(false);
      expect((await source.sample('notes')).notes).toEqual([
        expect.stringContaining('Row security'),
      ]);
      await server.sql(`ALTER ROLE ${user} BYPASSRLS`);
      expect((await source.table('notes'))!.row_security).toBeUndefined();
      expect(await source.estimates(['notes'])).toEqual([50]);
    });

    test("a platform's own schemas are neither shown nor granted, unless listed", async () => {
      const { url } = await createDatabase(
        POSTGRES,
        server,
        `CREATE SCHEMA auth; CREATE SCHEMA sales; CREATE TABLE auth.users (id int);
       CREATE TABLE sales.orders (id int); CREATE TABLE notes (id int)`,
      );
      const open = (more = {}) => openDatabase({ type: 'postgres', url, ...more });
      expect(await (await open()).names()).toContain('auth.users');
      await server.sql('CREATE ROLE supabase_auth_admin');
      const source = await open();
      expect(await source.names()).toEqual(['notes', 'sales.orders']);
      expect((await source.review()).refusal).toContain('IN SCHEMA "public", "sales" TO');
      expect(await (await open({ schemas: ['auth'] })).names()).toEqual(['auth.users']);
    });
  },
);
