import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { ENTRY, NODE } from '../support/process';
import { rpcClient } from '../support/rpc';
import { eventually, onCleanUp, scratchFolder } from '../support/scratch';

const canMount =
  spawnSync('unshare', ['-rm', 'mount', '-t', 'tmpfs', 'none', scratchFolder()]).status === 0;
const suite = canMount ? describe : describe.skip;

/** A gateway whose data folder is a small disk that only it has mounted. */
async function startOnSmallDisk() {
  const folder = scratchFolder();
  const script =
    'mount -t tmpfs -o size=64m none "$0" && exec "$1" "$2" serve --port 0 --data-dir "$0"';
  const child = spawn('unshare', ['-rm', 'sh', '-c', script, folder, NODE, ENTRY], {
    cwd: scratchFolder(),
  });
  onCleanUp(() => child.kill('SIGKILL') && once(child, 'close'));
  const logs: any[] = [];
  createInterface(child.stderr).on(
    'line',
    (line) => line.startsWith('{') && logs.push(JSON.parse(line)),
  );
  const url = await eventually(() => logs.find(({ msg }) => msg.startsWith('Ready')).url);
  return { ...rpcClient(() => url), disk: `/proc/${child.pid}/root${folder}` };
}

suite('a full disk, where the system lets a user mount a small one', () => {
  test('still allows erase and delete, whose room later writes can use, time after time', async () => {
    const gateway = await startOnSmallDisk();
    const bulk = 'incomparable '.repeat(15_000);
    const append = async (chain_id: string, fields: object = {}) => {
      const params = {
        chain_id,
        create: true,
        messages: [{ role: 'user', content: bulk, ...fields }],
      };
      return (await gateway.post({ method: 'chain.append', params })).body.error?.data.reason;
    };
    const filler = join(gateway.disk, 'filler');
    async function fillUp() {
      for (const size of [2 ** 20, 4096]) {
        expect(() => {
          for (;;) appendFileSync(filler, Buffer.alloc(size));
        }).toThrow('ENOSPC');
      }
      await eventually(async () => expect(await append('more')).toBe('store_full'));
    }

    await append('kept', { id: 'secret', content: `walrus ${bulk}` });
    for (let count = 0; count < 15; count++) await Promise.all([append('first'), append('second')]);
    await gateway.call('documents.put', { documents: [{ id: 'a', text: bulk }] });

    await fillUp();
    await gateway.call('chain.erase', { chain_id: 'kept', id: 'secret' });
    const stored = readdirSync(gateway.disk).filter((name) => name.startsWith('store.db'));
    expect(
      stored.filter((name) => readFileSync(join(gateway.disk, name)).includes('walrus')),
    ).toEqual([]);
    expect(await gateway.call('documents.delete', { ids: ['a'] })).toEqual({ deleted: 1 });
    for (const chain_id of ['first', 'second']) {
      await fillUp();
      expect(await gateway.call('chain.delete', { chain_id })).toMatchObject({ collected: 15 });
      expect(await append('kept')).toBeUndefined();
    }

    rmSync(filler);
    for (let count = 0; count < 40; count++) expect(await append('kept')).toBeUndefined();
  });
});
