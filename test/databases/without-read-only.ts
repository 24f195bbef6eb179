import { once } from 'node:events';
import { connect, createServer, type AddressInfo } from 'node:net';
import { onCleanUp } from '../support/scratch';
import type { DatabaseServer } from '../support/servers';
import { createDatabase, failureOf, MARIADB, openDatabase } from './servers';

// Neither TiDB nor Vitess runs here. These rewrite statements on their way to MariaDB, so that it
// acts as their documentation says that they do.

const SETTING = /\w+_read_only = 1/;
const REFUSAL = `SIGNAL SQLSTATE '42000' SET MYSQL_ERRNO = 1235,
  MESSAGE_TEXT = 'function READ ONLY has only noop implementation in tidb now'`;
const ignoreSetting = (sql: string) => sql.replace(SETTING, '@ignored = 1');

const IMITATIONS: [string, enforces: boolean, (sql: string) => string][] = [
  ['TiDB', false, (sql) => (SETTING.test(sql) || sql.endsWith('READ ONLY') ? REFUSAL : sql)],
  [
    'TiDB with its no-op functions on',
    false,
    (sql) => ignoreSetting(sql).replace(/ READ ONLY$/, ''),
  ],
  ['Vitess', true, ignoreSetting],
];

const COM_QUERY = 3;

async function rewritingProxy(port: number, rewrite: (sql: string) => string) {
  const proxy = createServer((client) => {
    const server = connect(port, '127.0.0.1');
    server.on('error', () => client.destroy()).pipe(client);
    client.on('error', () => {}).on('close', () => server.destroy());
    let held = Buffer.alloc(0);
    client.on('data', (chunk: Buffer) => {
      held = Buffer.concat([held, chunk]);
      while (held.length >= 4 && held.length >= 4 + held.readUIntLE(0, 3)) {
        let packet = held.subarray(0, 4 + held.readUIntLE(0, 3));
        held = held.subarray(packet.length);
        if (packet[3] === 0 && packet[4] === COM_QUERY) {
          const sql = Buffer.from(rewrite(packet.subarray(5).toString()));
          packet = Buffer.concat([packet.subarray(0, 5), sql]);
          packet.writeUIntLE(sql.length + 1, 0, 3);
        }
        server.write(packet);
      }
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  onCleanUp(() => void proxy.close());
  return (proxy.address() as AddressInfo).port;
}

const NOTES = `CREATE TABLE notes (id int); INSERT INTO notes VALUES (1);
  CREATE FUNCTION scribble() RETURNS int BEGIN INSERT INTO notes VALUES (2); RETURN 1; END`;

export function withoutReadOnlySetting(serverOf: () => DatabaseServer) {
  test.each(IMITATIONS)(
    'of %s, reads work and nothing is written',
    async (_name, enforces, rewrite) => {
      const server = serverOf();
      const port = await rewritingProxy(server.port, rewrite);
      const open = async (grant: typeof MARIADB.grantReading) => {
        const database = await createDatabase(MARIADB, server, NOTES, grant);
        const url = database.settings.url.replace(`:${server.port}`, `:${port}`);
        return { database, source: await openDatabase({ ...database.settings, url, tls: false }) };
      };

      const reader = await open(MARIADB.grantReading);
      expect((await reader.source.query('SELECT id FROM notes')).rows).toEqual([[1]]);

      const { database, source } = await open(MARIADB.grantWriting);
      expect(await source.names()).toEqual(['notes']);
      expect(await failureOf(source.query('SELECT scribble()'))).toMatchObject(
        enforces
          ? { reason: 'not_read_only' }
          : {
              reason: 'unsafe_role',
              message: expect.stringContaining('does not enforce read-only'),
            },
      );
      for (const sql of ['WITH a AS (SELECT 1) DELETE FROM notes', 'SELECT NEXT VALUE FOR ids'])
        expect((await failureOf(source.query(sql))).reason).toBe('not_read_only');
      // A statement of the config runs under any role, and is rolled back.
      await source.query('SELECT scribble()', { configured: true }).catch(() => {});
      expect(await database.sql('SELECT id FROM notes')).toEqual([{ id: 1 }]);
    },
  );
}
