import { runCommand } from '../support/process';
import { startProduct, type Product } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually } from '../support/scratch';
import { REDIS_PROGRAMS } from '../support/servers';

describeWith(REDIS_PROGRAMS, '/metrics on a gateway and on a worker', () => {
  let product: Product;
  const expectStatus = (status: number, key?: string, path = 'metrics') =>
    eventually(async () => {
      const headers = key ? { authorization: `Bearer ${key}` } : undefined;
      for (const { url } of [product.first, ...product.workers])
        expect((await fetch(`${url}/${path}`, { headers })).status).toBe(status);
    });
  const keys = async (...args: string[]) =>
    (await runCommand(['keys', ...args, ...product.args])).stdout.trim();

  it('is open until there are keys, and then takes one that works', async () => {
    product = await startProduct({ mode: 'team', gateways: 1, workers: 1 });
    await expectStatus(200);

    const stored = await keys('create', 'prometheus');
    await expectStatus(401);
    await expectStatus(200, stored);
    await expectStatus(200, undefined, 'readyz');

    await keys('revoke', 'prometheus');
    const key = 'configured-key-0123456789abcdef';
    const narrow = [
      { name: 'guest', key: 'another-tenant-0123456789abcdef', tenant: 'guests' },
      { name: 'few', key: 'fewer-sources-0123456789abcdef', sources: ['demo'] },
    ];
    product.writeConfig({
      sources: { demo: { type: 'demo' } },
      keys: [{ name: 'other', key }, ...narrow],
    });
    await expectStatus(401, stored);
    await expectStatus(200, key);
    for (const other of narrow) await expectStatus(401, other.key);
  });
});
