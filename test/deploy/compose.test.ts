import { execFileSync, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join, resolve } from 'node:path';
import { parse } from 'yaml';
import { sqliteFile } from '../support/product';
import { describeWith, findProgram } from '../support/programs';
import { rpcClient } from '../support/rpc';
import { onCleanUp, scratchFolder } from '../support/scratch';
import { POSTGRES_PROGRAMS, REDIS_PROGRAMS, startPostgres } from '../support/servers';
import { composeConfig, startService } from './compose';
import { replayDockerfile, type Image } from './image';

/** What Compose makes of the manual's command for a task, with some more variables. */
function asDocumented(task: string, more: Record<string, string> = {}) {
  const row = new RegExp(`\\| ${task} +\\| \`(.*?)=(.*?) docker compose (.*?)up `);
  const [, name, value, options] = row.exec(readFileSync('docs/operations.md', 'utf8'))!;
  return composeConfig({ [name!]: value!, ...more }, ...options!.split(' ').filter(Boolean));
}

describeWith(['actionlint'], 'the workflow', () => {
  it('passes actionlint', () => {
    const report = execFileSync(findProgram('actionlint')!, ['.github/workflows/ci.yml']);
    expect(report.toString()).toBe('');
  });
});

describeWith(['docker-compose'], 'the compose file', () => {
  let services: Record<string, any>;
  beforeAll(async () => ({ services } = await composeConfig({}, '--profile', 'postgres')));

  it('publishes ports on loopback only, and none of Redis or PostgreSQL', () => {
    const published = Object.entries(services).flatMap(([name, { ports = [] }]) =>
      ports.map(({ host_ip }: any) => `${name} ${host_ip}`),
    );
    const names = ['gateway', 'grafana', 'jaeger', 'prometheus'];
    expect(published).toEqual(names.map((name) => `${name} 127.0.0.1`));
  });

  it('holds no secret, and lets only Hintgate reach the servers that have no password', () => {
    for (const { environment = {} } of Object.values(services))
      expect(Object.keys(environment).join()).not.toMatch(/PASSWORD|SECRET|TOKEN|KEY/);
    const neighbours = (of: string) =>
      Object.keys(services).filter((name) =>
        Object.keys(services[of].networks).some((network) => network in services[name].networks),
      );
    expect(neighbours('redis')).toEqual(['gateway', 'redis', 'worker']);
    expect(neighbours('postgres')).toEqual(['gateway', 'key', 'postgres']);
  });

  it('has Prometheus look for gateways and workers on the ports that they listen on', () => {
    const { scrape_configs } = parse(readFileSync('deploy/prometheus/prometheus.yml', 'utf8'));
    const targets = scrape_configs.flatMap(({ dns_sd_configs }: any) => dns_sd_configs);
    expect(targets.map(({ names, port }: any) => `${names} ${port}`)).toEqual(
      ['gateway', 'worker'].map((name) => `${name} ${services[name].command.at(-1)}`),
    );
  });

  it('gives Prometheus the key that the gateway makes and the workers check', () => {
    const { scrape_configs } = parse(readFileSync('deploy/prometheus/prometheus.yml', 'utf8'));
    const files = scrape_configs.map(({ authorization }: any) => authorization.credentials_file);
    expect(files).toEqual(['gateway', 'worker'].map((name) => services[name].command[2]));
    for (const name of ['gateway', 'worker', 'prometheus'])
      expect(services[name].volumes.at(-1)).toMatchObject({
        source: 'metrics',
        target: '/metrics',
      });
  });

  it('scales the workers, and takes a folder of your own, as the manual says', async () => {
    expect((await asDocumented('Scale the workers')).services.worker.deploy.replicas).toBe(4);
    const own = (await asDocumented('Serve your own config')).services;
    for (const name of ['key', 'gateway', 'worker'])
      expect(own[name].volumes[0]).toMatchObject({ source: resolve('ours'), target: '/config' });
  });

  it('says how to choose PostgreSQL when the profile came by a flag, which sets no store', () => {
    const { entrypoint, environment } = services.postgres;
    const { status, stderr } = spawnSync('/bin/sh', ['-c', entrypoint[2].replace('$$', '$')], {
      env: environment,
    });
    expect(status).not.toBe(0);
    expect(stderr.toString()).toContain('Use COMPOSE_PROFILES=postgres');
  });

  it('mounts only folders that exist', () => {
    const mounts = Object.values(services).flatMap(({ volumes = [] }) => volumes);
    expect(mounts.filter(({ type, source }) => type === 'bind' && !existsSync(source))).toEqual([]);
  });
});

describeWith(
  ['docker-compose', 'redis-cli', ...REDIS_PROGRAMS, ...POSTGRES_PROGRAMS],
  "the image's build and the compose file's commands, as local processes",
  () => {
    let image: Image;
    let jaeger: string;
    let traces = '';

    beforeAll(async () => {
      image = await replayDockerfile();
      const collector = createServer((request, response) =>
        request.on('data', (chunk) => (traces += chunk)).on('end', () => response.end()),
      );
      await once(collector.listen(0, '127.0.0.1'), 'listening');
      onCleanUp(() => collector.close().closeAllConnections());
      jaeger = `127.0.0.1:${(collector.address() as AddressInfo).port}`;
    }, 900_000);

    async function up({ services }: any, more: Record<string, string> = {}) {
      const addresses: Record<string, string> = { 'jaeger:4318': jaeger, ...more };
      const around = { image, volumes: scratchFolder(), addresses };
      const start = (name: string) => startService(services[name], around);
      const [redis, maker] = await Promise.all([start('redis'), start('key')]);
      addresses['redis:6379'] = `127.0.0.1:${redis.port}`;
      const workers = Array<string>(services.worker.deploy.replicas).fill('worker');
      const servers = await Promise.all(['gateway', ...workers].map(start));
      const keyFile = servers[0]!.local('/data/admin.key');
      const key = readFileSync(keyFile, 'utf8').trim();
      for (const { output } of [maker, ...servers]) expect(output()).not.toContain(key);
      const client = rpcClient(() => `http://127.0.0.1:${servers[0]!.port}`, { key });
      return { ...client, start, servers, key, keyFile };
    }

    it('gives a non-root image with no source code and no development package', () => {
      expect(image.user).toBe('node');
      for (const path of ['libs', 'node_modules/jest', 'node_modules/esbuild'])
        expect(existsSync(join(image.root, 'app', path))).toBe(false);
    });

    it('serves the demo from two workers, to the key that the first start made', async () => {
      const stack = await up(await composeConfig());
      expect(stack.servers).toHaveLength(3);
      expect(statSync(stack.keyFile).mode & 0o777).toBe(0o600);
      expect((await stack.post({ method: 'context.hints' }, { key: '' })).status).toBe(401);
      const params = { query: 'SELECT 1 AS one', context_hint: 'schema' };
      const { data, hints } = await stack.call('sql.query', params);
      expect([data, hints.schema.status]).toEqual([[{ one: 1 }], 'ok']);
      const metricsKey = readFileSync(stack.servers[0]!.local('/metrics/key'), 'utf8').trim();
      for (const { port } of stack.servers) {
        const scrape = async (key: string) => {
          const headers = { authorization: `Bearer ${key}` };
          return (await fetch(`http://127.0.0.1:${port}/metrics`, { headers })).status;
        };
        expect([await scrape(metricsKey), await scrape('')]).toEqual([200, 401]);
      }
      expect((await stack.post({ method: 'context.hints' }, { key: metricsKey })).status).toBe(401);

      await stack.start('key');
      expect(readFileSync(stack.keyFile, 'utf8').trim()).toBe(stack.key);
      expect(await Promise.all(stack.servers.map(({ stop }) => stop()))).toEqual([0, 0, 0]);
      expect(traces).toMatch(/^(?=.*hintgate-gateway).*hintgate-worker/s);
    });

    it("serves a team's own folder, with its variables and the store in PostgreSQL", async () => {
      const folder = scratchFolder();
      sqliteFile(join(folder, 'shop.db'), "CREATE TABLE t (a); INSERT INTO t VALUES ('ours')");
      writeFileSync(join(folder, '.env'), 'SHOP_FILE=./shop.db\n');
      writeFileSync(
        join(folder, 'hintgate.yaml'),
        'sources:\n  shop: { type: sqlite, path: "${SHOP_FILE}" }\n',
      );
      const postgres = await startPostgres();
      await postgres.sql("CREATE ROLE hintgate LOGIN PASSWORD 'replay'");
      await postgres.sql('CREATE DATABASE hintgate OWNER hintgate');
      const variables = { HINTGATE_CONFIG_DIR: folder, HINTGATE_WORKERS: '1' };
      const config = await asDocumented('Keep the store in PostgreSQL', variables);
      expect(config.services.postgres.environment.POSTGRES_USER).toBe('hintgate');
      const stack = await up(config, { '@postgres/': `:replay@127.0.0.1:${postgres.port}/` });

      expect(stack.servers).toHaveLength(2);
      const { data } = await stack.call('sql.query', { query: 'SELECT a FROM t' });
      expect(data).toEqual([{ a: 'ours' }]);
      expect(await postgres.sql('SELECT id FROM hintgate_meta', 'hintgate')).toHaveLength(1);
      expect(existsSync(stack.servers[0]!.local('/data/store.db'))).toBe(false);
    });
  },
);
