import { startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually } from '../support/scratch';
import {
  POSTGRES_PROGRAMS,
  REDIS_PROGRAMS,
  startPostgres,
  type DatabaseServer,
} from '../support/servers';
import { untilStatus } from './probes';

describeWith([...POSTGRES_PROGRAMS, ...REDIS_PROGRAMS], 'gateways on a PostgreSQL store', () => {
  const chain = { chain_id: 'shared' };
  const saying = (content: string) => ({ ...chain, messages: [{ role: 'user', content }] });
  let postgres: DatabaseServer;
  let product: Product;

  const contents = async () =>
    (await product.call('chain.get', chain)).objects.map(({ content }: any) => content);

  beforeAll(async () => {
    postgres = await startPostgres();
    const config = { store: postgres.url };
    product = await startProduct({ mode: 'team', config, gateways: 3, workers: 0 });
  });

  it('start together on an empty database, and share one store', async () => {
    expect(await postgres.sql('SELECT id FROM hintgate_meta')).toHaveLength(1);
    await product.call('chain.create', chain);
    await Promise.all(['a', 'b', 'c'].map((text) => product.call('chain.append', saying(text))));
    expect((await contents()).sort()).toEqual(['a', 'b', 'c']);
  });

  it('keep an acknowledged write when its gateway is killed', async () => {
    const gateway = product.gateways.pop()!;
    await gateway.call('chain.append', saying('d'));
    await gateway.stop('SIGKILL');
    expect((await contents()).at(-1)).toBe('d');
  });

  it('say whether a write may have landed when its connection is lost', async () => {
    await postgres.sql(`CREATE FUNCTION hang_up() RETURNS trigger LANGUAGE plpgsql
      AS 'BEGIN PERFORM pg_terminate_backend(pg_backend_pid()); RETURN NULL; END'`);
    for (const [when, outcome] of [
      ['IMMEDIATE', 'not_written'],
      ['DEFERRED', 'unknown'],
    ]) {
      await postgres.sql(`CREATE CONSTRAINT TRIGGER hang_up AFTER INSERT ON chain_objects
        INITIALLY ${when} FOR EACH ROW EXECUTE FUNCTION hang_up()`);
      const { data } = await product.fail('chain.append', saying('cut off'));
      await postgres.sql('DROP TRIGGER hang_up ON chain_objects');
      expect(data).toMatchObject({ reason: 'store_unavailable', outcome });
    }
  });

  it('are unready while the store is frozen', async () => {
    const rows = await postgres.sql(
      'SELECT pid FROM pg_stat_activity WHERE pid <> pg_backend_pid()',
    );
    const pids = [postgres.pid, ...rows.map(({ pid }) => pid)];
    for (const pid of pids) process.kill(pid, 'SIGSTOP');
    try {
      expect(await untilStatus(product, 'unready')).toMatchObject({ code: 503 });
    } finally {
      for (const pid of pids) process.kill(pid, 'SIGCONT');
    }
    await untilStatus(product, 'ok');
  });

  it('fail writes clearly and are unready while the store is down, then recover', async () => {
    await postgres.stop('SIGQUIT');
    for (const gateway of product.gateways) {
      expect((await untilStatus(gateway, 'unready')).code).toBe(503);
      expect((await fetch(`${gateway.url}/healthz`)).status).toBe(200);
      expect(await gateway.fail('chain.append', saying('lost'))).toMatchObject({
        message: expect.stringContaining('store'),
        data: { reason: 'store_unavailable' },
      });
    }
    await postgres.start();
    await Promise.all(product.gateways.map((gateway) => untilStatus(gateway, 'ok')));
    await eventually(() => product.call('chain.append', saying('e')));
    expect((await contents()).slice(3)).toEqual(['d', 'e']);
  });
});
