import { readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCommand } from '../support/process';
import { describeProduct, MODE, sqliteFile, startProduct, type Product } from '../support/product';
import { eventually, scratchFolder } from '../support/scratch';

describeProduct('an edit of the config that cannot be applied', () => {
  const folder = scratchFolder();
  const keys = ['ann', 'bob', 'cy'].map((name) => ({ name, key: name }));
  const sources = { hr: { type: 'sqlite', path: 'hr.db' }, demo: { type: 'demo' } };
  const PAY = { source: 'hr', query: 'SELECT rémunération FROM staff' };
  let product: Product;

  const statusOf = async (key: string) => {
    const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
    const body = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'access.whoami' });
    return (await fetch(`${product.url}/mcp`, { method: 'POST', headers, body })).status;
  };
  const untilEachIs = (status: string) =>
    eventually(async () => {
      for (const { url } of [...product.gateways, ...product.workers]) {
        const health = await (await fetch(`${url}/readyz`)).json();
        expect(health.status).toBe(status);
        if (status !== 'ok') expect(health.problems.join()).toContain('config file');
      }
    });

  beforeAll(async () => {
    sqliteFile(
      join(folder, 'hr.db'),
      'CREATE TABLE staff (id, rémunération); INSERT INTO staff VALUES (1, 9)',
    );
    const workers = MODE === 'team' ? 1 : 0;
    product = await startProduct({
      folder,
      key: 'ann',
      gateways: 1,
      workers,
      config: { sources, keys },
    });
  });

  test('ends a removed key, is shown in /readyz, and is tried again until it works', async () => {
    const late = { type: 'module', path: 'late.mjs' };
    product.writeConfig({ sources: { ...sources, late }, keys: keys.slice(0, 2) });
    await untilEachIs('degraded');
    expect([await statusOf('bob'), await statusOf('cy')]).toEqual([200, 401]);
    await product.call('sql.query', PAY);
    writeFileSync(join(folder, 'late.mjs'), 'export default { resolve: () => ({ here: true }) }');
    await eventually(() => product.call('mcp.context', { required: 'late' }));
    await untilEachIs('ok');
  });

  test('kills nothing when the file cannot be looked at', async () => {
    renameSync(product.configFile, `${product.configFile}.away`);
    symlinkSync(product.configFile, product.configFile);
    await untilEachIs('degraded');
    expect(await statusOf('bob')).toBe(200);
    await product.call('sql.query', PAY);
    rmSync(product.configFile);
    renameSync(`${product.configFile}.away`, product.configFile);
    await untilEachIs('ok');
  });

  test('stops a source whose new hide was saved as Windows-1252, and doctor says why', async () => {
    const hide = '"path": "hr.db", "hide": ["staff.rémunération"]';
    const text = readFileSync(product.configFile, 'utf8').replace('"path": "hr.db"', hide);
    writeFileSync(product.configFile, text, 'latin1');
    await untilEachIs('degraded');
    expect((await product.fail('sql.query', PAY)).data.reason).toBe('unknown_source');
    await product.call('sql.query', { source: 'demo', query: 'SELECT 1' });
    const { code, stdout } = await runCommand(['doctor', ...product.args]);
    expect([code, stdout]).toEqual([1, expect.stringMatching(/not valid UTF-8.*Windows-1252/s)]);

    writeFileSync(product.configFile, text);
    await untilEachIs('ok');
    await product.call('sql.query', { source: 'hr', query: 'SELECT id FROM staff' });
    await product.fail('sql.query', PAY);
  });
});
