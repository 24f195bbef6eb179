import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { ENTRY, runCommand } from '../support/process';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { scratchFolder } from '../support/scratch';

test('containers that start together make one key, in a file that only its owner reads', async () => {
  const folder = scratchFolder();
  const out = join(folder, 'secrets', 'admin.key');
  const create = ['keys', 'create', 'admin', '--admin', '--if-none', '--out', out];
  const run = (...args: string[]) => runCommand([...args, '--data-dir', join(folder, 'data')]);
  const runs = await Promise.all([run(...create), run(...create), run(...create)]);
  expect(runs.map(({ code, stdout }) => [code, stdout])).toEqual(runs.map(() => [0, '']));
  expect(runs.filter(({ stderr }) => stderr.includes(out))).toHaveLength(1);
  expect(statSync(out).mode & 0o777).toBe(0o600);

  const key = readFileSync(out, 'utf8').trim();
  const product = await startProduct({ folder, key, config: {} });
  expect(await product.call('access.whoami')).toMatchObject({ name: 'admin', admin: true });
});

test('with no keys, a gateway does not start on an address beyond loopback', async () => {
  const { code, stderr } = await runCommand(['serve', '--host', '192.0.2.1', '--port', '0']);
  expect([code, stderr]).toEqual([1, expect.stringMatching(/only on loopback.*keys create/)]);
});

test('a backup of a folder with no store is refused', async () => {
  expect((await runCommand(['backup'])).stderr).toMatch(/There is no store in/);
});

describeWith(['prlimit'], 'a full disk', () => {
  const LIMIT = '--fsize=1000000:unlimited';
  const noise = () => randomBytes(150_000).toString('base64').replace(/.{20}/g, '$& ');
  const limited = (...args: string[]) =>
    spawnSync('prlimit', [LIMIT, process.execPath, ENTRY, ...args], { encoding: 'utf8' });
  function inspect(dataDir: string) {
    const database = new Sqlite(join(dataDir, 'store.db'));
    const state = {
      integrity: database.pragma('integrity_check', { simple: true }),
      objects: database.prepare('SELECT count(*) FROM chain_objects').pluck().get(),
    };
    database.close();
    return state;
  }

  test('fails a write, a backup and a restore clearly, and corrupts nothing', async () => {
    const product = await startProduct({ config: {} });
    const limit = (size: string) => spawnSync('prlimit', [`--pid=${product.first.pid}`, size]);
    const append = async () => {
      const params = {
        chain_id: 'big',
        create: true,
        messages: [{ role: 'user', content: noise() }],
      };
      return (await product.post({ method: 'chain.append', params })).body.error;
    };
    let acknowledged = 0;
    let error;
    limit(LIMIT);
    while (acknowledged < 20 && !(error = await append())) acknowledged++;
    expect(error).toMatchObject({ data: { reason: 'store_full' } });
    const { length } = await product.call('chain.get', { chain_id: 'big', limit: 1 });
    expect(length).toBe(acknowledged);
    limit('--fsize=unlimited');
    for (; acknowledged < 8; acknowledged++) expect(await append()).toBeUndefined();
    await product.stop();
    expect(inspect(product.dataDir)).toEqual({ integrity: 'ok', objects: 8 });

    const folder = scratchFolder();
    const file = join(folder, 'backup');
    await runCommand(['backup', file, ...product.args]);
    const good = readFileSync(file);
    const backup = limited('backup', file, '--force', ...product.args);
    expect([backup.status, backup.stderr]).toEqual([1, expect.stringMatching(/disk is full/)]);
    expect([readdirSync(folder), readFileSync(file).equals(good)]).toEqual([['backup'], true]);

    const target = scratchFolder();
    const restore = limited('restore', file, '--config', product.configFile, '--data-dir', target);
    expect([restore.status, restore.stderr]).toEqual([1, expect.stringMatching(/disk is full/)]);
    expect(inspect(target)).toEqual({ integrity: 'ok', objects: 0 });
  });
});
