import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { gunzipSync, gzipSync } from 'node:zlib';
import { createKey, revokeKey } from '@hintgate/access/manage-keys';
import { readKeys } from '@hintgate/store/access/key-store';
import { backUp } from '@hintgate/store/backup/backup';
import { storeLayout } from '@hintgate/store/backup/layout';
import { restore } from '@hintgate/store/backup/restore';
import type { Store } from '@hintgate/store/connection';
import { openStore, type StoreLocation } from '@hintgate/store/store';
import { openChains, sqliteLocation, user } from '../chains/kit';
import { rowsHolding } from '../chains/plain-copies';
import { mockProvider } from '../llm/mock-provider';
import { launch } from '../support/process';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually, onCleanUp, scratchFolder } from '../support/scratch';
import { POSTGRES_PROGRAMS, startPostgres } from '../support/servers';

const TEXT = '张三 \0 \u2028 \ud800 "quoted"\r\n\\ 🙂';
const silent = { debug() {}, info() {}, warn() {}, error() {} };
const newFile = () => join(scratchFolder(), 'file');

async function open(location: StoreLocation = { file: newFile() }) {
  const store = await openStore(location, silent);
  onCleanUp(() => store.close());
  return store;
}

async function contents(store: Store) {
  const tables: Record<string, string[]> = {};
  for (const { table, columns } of await storeLayout()) {
    const rows = await store.read<any, any[]>((db) =>
      db.selectFrom(table).select(columns).execute(),
    );
    tables[table] = rows.map((row) => JSON.stringify(row)).toSorted();
  }
  return tables;
}

const file = newFile();
let original: Store;
let key: string;
let served: unknown;

async function readAll(product: Awaited<ReturnType<typeof startProduct>>) {
  const search = { context_hint: 'search', question: '张三' };
  return [
    await product.call('chain.get', { chain_id: 'fork' }),
    await product.call('chain.tree', { chain_id: 'talk' }),
    (await product.call('mcp.context', search)).context,
  ];
}

beforeAll(async () => {
  const folder = scratchFolder();
  original = await open({ file: join(folder, 'data', 'store.db') });
  key = (await createKey(
    original,
    { name: 'ci', tenant: 'acme', admin: true, providers: ['gpt'] },
    {},
  ))!;
  const product = await startProduct({
    folder,
    key,
    config: { sources: { demo: { type: 'demo' } }, providers: (await mockProvider()).providers },
  });
  const messages = ['a', 'b', 'erased'].map((id) => ({
    id,
    role: 'user',
    content: TEXT,
    priority: 1,
  }));
  await product.call('chain.append', {
    chain_id: 'talk',
    create: true,
    messages,
    idempotency_key: 'k',
  });
  await product.call('chain.summarize', { chain_id: 'talk', from: 'a', to: 'a', text: 'In short' });
  await product.call('chain.fork', { chain_id: 'talk', at: 'a', new_chain_id: 'fork' });
  await product.call('chain.inject', { chain_id: 'fork', from_chain_id: 'talk', ids: ['b'] });
  await product.call('chain.rollback', { chain_id: 'talk', to: 'a' });
  await product.call('chain.erase', { chain_id: 'talk', id: 'erased' });
  const documents = Array.from({ length: 450 }, (_, id) => ({ id, text: id ? `${id}` : TEXT }));
  await product.call('documents.put', { documents });
  await product.call('knowledge.put', { terms: [{ term: 'odd', meaning: TEXT }] });
  await product.call('knowledge.put', { rules: ['Amounts are in cents'], propose: true });
  await product.call('sql.query', { query: 'SELECT 1 FROM sqlite_schema', question: TEXT });
  served = await readAll(product);
  await fetch(`${product.url}/llm/gpt/chat/completions`, {
    method: 'POST',
    headers: { authorization: `Bearer ${key}` },
    body: JSON.stringify({ messages: [user('Hi')] }),
  });
  await product.stop();
  await backUp(original, file, false);
});

test('the sample fills every table but that of unfinished deletes', async () => {
  const empty = Object.entries(await contents(original)).filter(([, rows]) => rows.length === 0);
  expect(empty).toEqual([['chain_garbage', []]]);
});

test('a damaged, foreign or newer file is refused, and the store stays as it was', async () => {
  const store = await open();
  await restore(store, file, false);
  const before = await contents(store);
  expect(before).toEqual(await contents(original));
  const good = readFileSync(file);
  const lines = gunzipSync(good).toString().split('\n');
  const flipped = Buffer.from(good);
  flipped[good.length >> 1]! ^= 1;
  for (const [bytes, reason] of [
    [good.subarray(0, -1), 'bad_backup'],
    [good.subarray(0, good.length >> 1), 'bad_backup'],
    [flipped, 'bad_backup'],
    [gzipSync(lines.slice(0, -2).join('\n')), 'bad_backup'],
    [gzipSync(lines.toSpliced(2, 1).join('\n')), 'bad_backup'],
    ['', 'bad_backup'],
    ['sources: {}\n', 'bad_backup'],
    [gzipSync(lines.with(0, '{"hintgate_backup":999}').join('\n')), 'backup_too_new'],
  ] as const) {
    const bad = newFile();
    writeFileSync(bad, bytes);
    await expect(restore(store, bad, true)).rejects.toMatchObject({ reason });
  }
  await expect(restore(store, newFile(), true)).rejects.toMatchObject({ reason: 'cannot_read' });
  await expect(restore(store, file, false)).rejects.toMatchObject({ reason: 'store_not_empty' });
  await expect(backUp(store, file, false)).rejects.toMatchObject({ reason: 'file_exists' });
  expect(await contents(store)).toEqual(before);
});

test('a restore does not bring a revoked key back to life', async () => {
  const store = await open();
  await restore(store, file, false);
  await revokeKey(store, 'ci');
  await restore(store, file, true);
  expect(await readKeys(store)).toMatchObject([{ name: 'ci', revoked_at: expect.any(Number) }]);
});

test('a backup from before the first key leaves the gateway closed', async () => {
  const [store, keyless] = [await open(), newFile()];
  await backUp(store, keyless, false);
  await createKey(store, { name: 'later' }, {});
  await restore(store, keyless, true);
  expect(await readKeys(store)).toMatchObject([{ name: 'later', revoked_at: expect.any(Number) }]);
});

async function expectErasuresToLast(location: StoreLocation) {
  const chains = await openChains(location);
  const [empty, full, later] = [newFile(), newFile(), newFile()];
  const chain = await chains.chain();
  await backUp(chains.store, empty, false);
  await chain.append([user('walrus', { id: 'secret' }), user('harmless')]);
  await chain.on('summarize', { to: 'secret', text: 'It told of a walrus.' });
  const [fork, copy] = [await chain.fork(), await chains.chain()];
  await fork.on('update', { id: 'secret', content: 'walrus, edited' });
  await copy.on('inject', { from_chain_id: chain.id, ids: ['secret'] });
  await backUp(chains.store, full, false);

  // Neither the copy nor the tombstone is left in the store to tell of the erasure.
  await copy.on('delete');
  await chain.on('erase', { id: 'secret' });
  await Promise.all([chain.on('delete'), fork.on('delete')]);
  await restore(chains.store, empty, true);
  await chain.append([user('in the same place')]);
  await backUp(chains.store, later, false);

  await restore(chains.store, full, true);
  expect([await chain.texts(), await fork.texts(), await copy.texts()]).toEqual([
    ['', 'harmless'],
    ['', 'harmless'],
    [''],
  ]);
  expect(await rowsHolding(chains, 'walrus')).toBe(0);
  await restore(chains.store, later, true);
  expect(await chain.texts()).toEqual(['in the same place']);
}

const filesHolding = (folder: string, text: string) =>
  readdirSync(folder).filter((name) => readFileSync(join(folder, name)).includes(text));

test('a restore keeps erased what was erased, and nothing else', async () => {
  const location = sqliteLocation();
  await expectErasuresToLast(location);
  expect(filesHolding(dirname(location.file), 'walrus')).toEqual([]);
});

test('an erase during a backup succeeds, and the text leaves the files when the backup ends', async () => {
  const location = sqliteLocation();
  const chain = await (await openChains(location)).chain([user('walrus', { id: 'secret' })]);
  const snapshot = new Sqlite(location.file, { readonly: true });
  snapshot.exec('BEGIN; SELECT count(*) FROM chain_objects');
  expect(await chain.on('erase', { id: 'secret' })).toEqual({ id: 'secret', copies: 0 });
  snapshot.close();
  await eventually(() => expect(filesHolding(dirname(location.file), 'walrus')).toEqual([]));
});

test('an interrupted backup removes its partial file, and the next backup that of a killed one', async () => {
  const [dataDir, folder] = [scratchFolder(), scratchFolder()];
  const store = await open({ file: join(dataDir, 'store.db') });
  const bulk = () => ({
    log: 'l',
    sql: randomBytes(8e6).toString('hex'),
    count: 1,
    at: Date.now(),
    position: 1,
  });
  await store.write<any, unknown>('test', (db) =>
    db
      .insertInto('history')
      .values(['a', 'b'].map((sql_digest) => ({ ...bulk(), sql_digest })))
      .execute(),
  );
  async function interrupt(signal: NodeJS.Signals, triesLeft = 5): Promise<string[]> {
    const running = launch(['backup', join(folder, signal), '--data-dir', dataDir]);
    await eventually(() => expect(readdirSync(folder).join()).toContain(signal));
    await running.stop(signal);
    const wasTooLate = readdirSync(folder).includes(signal);
    if (!wasTooLate || triesLeft === 0) return readdirSync(folder);
    rmSync(join(folder, signal));
    return interrupt(signal, triesLeft - 1);
  }
  expect(await interrupt('SIGINT')).toEqual([]);
  expect(await interrupt('SIGKILL')).toEqual([expect.stringMatching(/partial$/)]);
  await backUp(await open(), join(folder, 'whole'), false);
  expect(readdirSync(folder)).toEqual(['whole']);
});

/** Each write adds a row to the first table of the backup and to the last, in one transaction. */
async function expectOneSnapshot(location: StoreLocation) {
  const [store, writer] = [await open(location), await open(location)];
  const run = { over: false };
  const write = (id: number) =>
    writer.write<any, void>('test', async (db) => {
      const query = {
        log: 'l',
        sql_digest: `${id}`,
        sql: 'x'.repeat(70_000),
        count: 1,
        at: 1,
        position: id,
      };
      await db.insertInto('history').values(query).execute();
      await db
        .insertInto('api_keys')
        .values({ hash: `${id}`, name: '', grants: '', created_at: 1 })
        .execute();
    });
  let written = 0;
  while (written < 10) await write(written++);
  const writing = (async () => {
    while (!run.over) await write(written++);
  })();
  const counts = await backUp(store, newFile(), false);
  run.over = true;
  await writing;
  expect(counts.api_keys).toBe(counts.history);
  expect(written).toBeGreaterThan(counts.history!);
}

test('a backup of SQLite is one snapshot while others write', () =>
  expectOneSnapshot({ file: newFile() }));

describeWith(POSTGRES_PROGRAMS, 'PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  beforeAll(async () => {
    server = await startPostgres();
  });

  test('takes a backup of SQLite, serves it, gives it back, and leaves other tables alone', async () => {
    const { url, sql } = await server.createDatabase();
    await sql('CREATE TABLE neighbour AS SELECT 1 AS id');
    const [postgres, sqlite, second] = [await open({ url }), await open(), newFile()];
    await restore(postgres, file, false);
    await restore(postgres, file, true);
    expect(await backUp(postgres, second, false)).not.toHaveProperty('neighbour');
    await restore(sqlite, second, false);
    expect(await contents(sqlite)).toEqual(await contents(original));
    expect(await sql('SELECT id FROM neighbour')).toEqual([{ id: 1 }]);

    const product = await startProduct({ key, config: { store: url } });
    expect(await readAll(product)).toEqual(served);
    await product.call('chain.fork', { chain_id: 'fork' });
    const { entries } = await product.call(
      'audit.list',
      {},
      { key: await createKey(postgres, { name: 'root', tenant: 'acme', admin: true }, {}) },
    );
    expect(entries.filter((entry: any) => entry.method === 'chain.fork')).toHaveLength(2);
    expect(product.first.logs.filter((log) => log.level === 'error')).toEqual([]);
  });

  test('keeps erased what was erased', async () =>
    expectErasuresToLast({ url: (await server.createDatabase()).url }));

  test('gives one snapshot while others write', async () =>
    expectOneSnapshot({ url: (await server.createDatabase()).url }));
});
