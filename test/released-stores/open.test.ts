import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gunzipSync } from 'node:zlib';
import { restore } from '@hintgate/store/backup/restore';
import { openStore } from '@hintgate/store/store';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { scratchFolder } from '../support/scratch';
import { POSTGRES_PROGRAMS, startPostgres, type DatabaseServer } from '../support/servers';
import { readBack } from './sample';

const here = fileURLToPath(new URL('.', import.meta.url));
const silent = { debug() {}, info() {}, warn() {}, error() {} };

describe.each(readdirSync(here).filter((name) => name.startsWith('format-')))('%s', (format) => {
  const pathOf = (name: string) => join(here, format, name);
  const unzipped = (name: string) => gunzipSync(readFileSync(pathOf(name)));

  /** The rows of one table, as the release's own backup has them. */
  function releasedRows(dialect: string, table: string) {
    const lines = unzipped(`${dialect}.backup`)
      .toString()
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const [{ columns }, ...rest] = lines.slice(lines.findIndex((line) => line.table === table));
    return rest
      .slice(
        0,
        rest.findIndex((line) => !Array.isArray(line)),
      )
      .map((cells) =>
        Object.fromEntries(columns.map((name: string, at: number) => [name, cells[at]])),
      );
  }

  async function expectWhole(
    writtenBy: string,
    { url, folder = scratchFolder(), restored }: { url?: string; folder?: string; restored?: true },
  ) {
    const store = await openStore(
      url ? { url } : { file: join(folder, 'data', 'store.db') },
      silent,
    );
    if (restored) await restore(store, pathOf(`${writtenBy}.backup`), false);
    // These expire with time, so they are compared before a gateway can sweep them.
    for (const table of ['history', 'audit']) {
      const rows = await store.read<any, any[]>((db) => db.selectFrom(table).selectAll().execute());
      const released = releasedRows(writtenBy, table);
      expect(released).not.toEqual([]);
      expect(rows).toEqual(
        expect.arrayContaining(released.map((row) => expect.objectContaining(row))),
      );
    }
    await store.close();

    const { key, revokedKey, replies } = JSON.parse(
      unzipped(`${writtenBy}.expected.json.gz`).toString(),
    );
    const config = { store: url, sources: { demo: { type: 'demo' } } };
    const product = await startProduct({ folder, key, config });
    expect(await readBack(product)).toMatchObject(replies);
    expect((await product.call('chain.scopes')).scopes).toMatchObject([
      { scope_id: 'default' },
      { scope_id: 'other' },
    ]);
    expect((await product.post({ method: 'chain.list' }, { key: revokedKey })).status).toBe(401);
    const more = { chain_id: 'talk', messages: [{ role: 'user', content: 'More.' }] };
    expect(await product.fail('chain.append', { ...more, idempotency_key: 'first' })).toMatchObject(
      {
        data: { reason: 'idempotency_key_reused' },
      },
    );
    await product.call('chain.append', more);
    expect(await product.call('chain.erase', { chain_id: 'orphan', id: 'odd' })).toMatchObject({
      copies: 1,
    });
    await product.stop();
  }

  test('a SQLite store opens whole', async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, 'data'));
    writeFileSync(join(folder, 'data', 'store.db'), unzipped('sqlite.db.gz'));
    await expectWhole('sqlite', { folder });
  });

  test('a backup of PostgreSQL is restored whole into SQLite', () =>
    expectWhole('postgres', { restored: true }));

  describeWith(POSTGRES_PROGRAMS, 'with PostgreSQL', () => {
    let server: DatabaseServer;
    beforeAll(async () => {
      server = await startPostgres();
    });

    test('a store opens whole', async () => {
      const { url, sql } = await server.createDatabase();
      await sql(unzipped('postgres.sql.gz').toString());
      await expectWhole('postgres', { url });
    });

    test('a backup of SQLite is restored whole', async () =>
      expectWhole('sqlite', { url: (await server.createDatabase()).url, restored: true }));
  });
});
