import { statSync } from 'node:fs';
import { join } from 'node:path';
import { sql } from 'kysely';
import { describeWith } from '../../../test/support/programs';
import { onCleanUp, scratchFolder } from '../../../test/support/scratch';
import { POSTGRES_PROGRAMS, startPostgres } from '../../../test/support/servers';
import type { Migration, Store } from './connection';
import { historyStore } from './history/history-store';
import { migrate, STORE_FORMAT } from './migrations';
import { openStore, type StoreLocation } from './store';

const log = { debug() {}, info() {}, warn() {}, error() {} };

function suite(locate: () => Promise<StoreLocation>) {
  let store: Store;
  let other: Store;
  beforeAll(async () => {
    const location = await locate();
    [store, other] = await Promise.all([openStore(location, log), openStore(location, log)]);
    onCleanUp(() => Promise.all([store.close(), other.close()]));
  });

  test('two that start together make one store', () => {
    expect(store.id).toBe(other.id);
  });

  test('writes under one lock take turns, and one that throws is undone alone', async () => {
    await store.write('test', (db) => sql`create table counter as select 0 as n`.execute(db));
    const add = (at: number) =>
      (at % 2 ? store : other).write('test', async (db) => {
        const { rows } = await sql<{ n: number }>`select n from counter`.execute(db);
        await sql`update counter set n = ${rows[0]!.n + 1}`.execute(db);
        if (at % 5 === 0) throw new Error('Undone.');
      });
    await Promise.allSettled(Array.from({ length: 20 }, (_, at) => add(at)));
    expect((await store.read((db) => sql`select n from counter`.execute(db))).rows).toEqual([
      { n: 16 },
    ]);
  });

  test('history is counted, bounded, kept apart, and followed by its cursor', async () => {
    const history = historyStore(store);
    const key = { tenant: 'a', scope: 's', source: 'x' };
    const ran = (text: string, question: string | null = null) => ({
      sql: text,
      question,
      count: 1,
      at: Date.now(),
    });
    await history.add(key, [ran('one'), ran('two', 'why\0')], 2);
    const { cursor } = await history.read(key, 0);
    await historyStore(other).add(key, [ran('three'), ran('two')], 2);
    const expected = [
      { sql: 'three', count: 1 },
      { sql: 'two', count: 2, question: 'why\uFFFD' },
    ];
    expect((await history.read(key, cursor)).queries).toMatchObject(expected);
    expect((await history.read(key, 0)).queries).toMatchObject(expected);
    expect((await history.read({ ...key, tenant: 'b' }, 0)).queries).toEqual([]);
  });

  test('a migration runs once or not at all, and an older Hintgate then refuses the store', async () => {
    const released = Array.from({ length: STORE_FORMAT }, (): Migration[] => []);
    const next: Migration = async (db) => {
      await sql`create table added (id integer)`.execute(db);
    };
    const failing: Migration = () => Promise.reject(new Error('Half done.'));
    await expect(migrate(store, [...released, [next, failing]])).rejects.toThrow('Half done.');
    expect(await migrate(store, [...released, [next]])).toBe(store.id);
    expect(await migrate(store, [...released, [next]])).toBe(store.id);
    await expect(migrate(store)).rejects.toMatchObject({ reason: 'store_too_new' });
  });
}

describe('the store on SQLite', () => {
  suite(async () => ({ file: join(scratchFolder(), 'store.db') }));

  test('its log stays short however much is written', async () => {
    const file = join(scratchFolder(), 'store.db');
    const store = await openStore({ file }, log);
    onCleanUp(() => store.close());
    await store.write('test', (db) => sql`create table bulk (data)`.execute(db));
    for (let count = 0; count < 20; count++)
      await store.write('test', (db) => sql`insert into bulk values (zeroblob(1e6))`.execute(db));
    expect(statSync(`${file}-wal`).size).toBeLessThan(6e6);
    await store.write('test', (db) => sql`insert into bulk values (zeroblob(15e6))`.execute(db));
    await store.write('test', async () => {});
    expect(statSync(file).size).toBeGreaterThan(35e6);
  });
});

describeWith(POSTGRES_PROGRAMS, 'the store on PostgreSQL', () => {
  suite(async () => ({ url: (await startPostgres()).url }));
});
