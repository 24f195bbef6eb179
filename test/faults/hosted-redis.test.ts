import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { connect, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { createServer } from 'node:tls';
import { redisFault } from '@hintgate/redis/diagnose';
import { Redis } from 'ioredis';
import { certificate } from '../support/certificate';
import { runCommand } from '../support/process';
import { startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, freePort, onCleanUp, scratchFolder } from '../support/scratch';
import { REDIS_PROGRAMS, startRedis, type RedisServer } from '../support/servers';

describeWith([...REDIS_PROGRAMS, 'openssl'], 'a Redis as hosts run it, with TLS and an ACL', () => {
  let files: { cert: string; key: string };
  let server: RedisServer;
  let admin: Redis;
  let product: Product;
  let redis: string;
  const sources = { demo: { type: 'demo' } };
  const count = () => product.call('sql.query', { query: 'SELECT 1 AS one' });

  async function doctor(settings: object) {
    const file = join(scratchFolder(), 'doctor.yaml');
    writeFileSync(file, JSON.stringify({ redis, ...settings }));
    const { stdout } = await runCommand(['doctor', '-c', file, '--data-dir', product.dataDir]);
    expect(stdout).not.toContain('hunter2');
    return stdout;
  }

  beforeAll(async () => {
    files = certificate('DNS:localhost');
    const port = await freePort();
    const tls = {
      port,
      'cert-file': files.cert,
      'key-file': files.key,
      'ca-cert-file': files.cert,
    };
    server = await startRedis(
      Object.entries(tls).flatMap(([name, value]) => [`--tls-${name}`, String(value)]),
    );
    admin = new Redis(server.url);
    onCleanUp(() => admin.disconnect());
    await admin.call(
      'ACL',
      'SETUSER',
      'team',
      'on',
      '>hunter2',
      '~*',
      '&*',
      '+@all',
      '-@dangerous',
    );
    redis = `rediss://team:hunter2@localhost:${port}`;
    const config = { redis, redis_tls: { ca: files.cert, ...files }, sources };
    product = await startProduct({ mode: 'team', gateways: 1, workers: 1, config });
  });

  test('serves with an authority and a client certificate, and doctor says what TLS lacks', async () => {
    expect((await count()).data).toEqual([{ one: 1 }]);
    const [unknown, unverified] = await Promise.all([
      doctor({ redis_tls: files }),
      doctor({ redis_tls: { ...files, verify: false } }),
    ]);
    expect(unknown).toMatch(/FAIL +redis: .*certificate.*redis_tls\.ca/);
    expect(unverified).toMatch(/redis: it answers.*not verified/);
  });

  test('sends the host name in the handshake', async () => {
    const names: unknown[] = [];
    const [cert, key] = [readFileSync(files.cert, 'utf8'), readFileSync(files.key)];
    const front = createServer({ cert, key }, (socket) => {
      names.push(socket.servername);
      const back = connect(server.port, '127.0.0.1').on('error', () => {});
      socket
        .on('error', () => {})
        .pipe(back)
        .pipe(socket);
    }).listen(0, '127.0.0.1');
    onCleanUp(() => void front.close());
    await once(front, 'listening');
    const url = `rediss://localhost:${(front.address() as AddressInfo).port}`;
    expect(await redisFault({ url, tls: { ca: cert, rejectUnauthorized: true } })).toBeUndefined();
    expect(names).toEqual(['localhost']);
  });

  test('a refused command is logged and not sent again and again, and doctor names it', async () => {
    await admin.call('ACL', 'SETUSER', 'team', '-@blocking');
    await product.workers[0]!.logged((log) => /NOPERM.*bzpopmin/.test(log.error));
    expect(await doctor({ redis_tls: { ca: files.cert, ...files } })).toMatch(
      /FAIL +redis: NOPERM.*bzpopmin.*ACL/,
    );
    const refused = /cmdstat_bzpopmin:.*rejected_calls=(\d+)/.exec(
      await admin.info('commandstats'),
    );
    expect(Number(refused![1])).toBeLessThan(200);
    await admin.call('ACL', 'SETUSER', 'team', '+@blocking');
    expect((await eventually(count)).data).toEqual([{ one: 1 }]);
  });
});
