import { jest } from '@jest/globals';
import { ValueIndexer } from './value-indexer';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const pass = (ms: number) => jest.advanceTimersByTimeAsync(ms);

beforeEach(() => void jest.useFakeTimers());
afterEach(() => void jest.useRealTimers());

/** A database on a clock that the test moves. Its workers answer in turn. */
function started({ tables = 2, readMs = 10, workers = 1, versioned = true } = {}) {
  const database = {
    tables: Array.from({ length: tables }, (_table, at) => `t${at}`),
    value: 'old',
    commits: 0,
    isBusy: false,
    isDown: false,
    unreadable: new Set<string>(),
    reads: 0,
    rows: {} as Record<string, number>,
    keys: {} as Record<string, { table: string }[]>,
    write(value: string) {
      database.value = value;
      database.commits++;
    },
  };
  let turn = 0;
  const source: any = {
    async confirm() {
      if (database.isDown) throw new Error('down');
      if (database.isBusy) database.commits++;
      return { schema: '', data: versioned ? `${turn++ % workers}:${database.commits}` : null };
    },
    async runShared(op: string, table: string) {
      if (op === 'estimates') return Array.from(table, (name) => database.rows[name] ?? 1);
      database.reads++;
      await new Promise((resolve) => setTimeout(resolve, readMs));
      if (database.isDown || database.unreadable.has(table)) throw new Error('unreadable');
      const values = [{ column: 'c', values: [database.value], complete: true }];
      return { rowsRead: 1, complete: true, columns: [], values };
    },
  };
  const catalogue = async (): Promise<any> => ({
    tables: database.tables.map((name) => ({
      name,
      kind: 'table',
      foreign_keys: database.keys[name] ?? [],
    })),
  });
  const indexer = new ValueIndexer(source, catalogue);
  indexer.start();
  const valueOf = (table: string) => indexer.values.index.fewValues(table, 'c')?.[0];
  async function inUseFor(ms: number) {
    for (let left = ms; left > 0; left -= MINUTE) {
      void indexer.use();
      await pass(Math.min(left, MINUTE));
    }
  }
  return { database, indexer, valueOf, inUseFor };
}

test('the first request waits for a mid-size database to be indexed', async () => {
  const { indexer, valueOf } = started({ tables: 250 });
  const seen = indexer.use()!.then(() => valueOf('t249'));
  await pass(3 * SECOND);
  expect(await seen).toBe('old');
  expect(indexer.use()).toBeUndefined();
});

test('requests wait only for the start of a long first pass', async () => {
  const { indexer, valueOf } = started({ tables: 100, readMs: 200 });
  await pass(8 * SECOND);
  expect([indexer.use(), valueOf('t0'), valueOf('t99')]).toEqual([undefined, 'old', undefined]);
  expect([indexer.shapes.isWhole, indexer.shapes.profiles.get('t99')?.rowEstimate]).toEqual([
    false,
    1,
  ]);
  await pass(MINUTE);
  expect(indexer.shapes.isWhole).toBe(true);
  expect(valueOf('t99')).toBe('old');
});

test('a long first pass reads tables with keys first, then large ones, and empty ones last', async () => {
  const { database, valueOf } = started({ tables: 100, readMs: 200 });
  database.keys = { t90: [{ table: 't91' }] };
  database.rows = { t99: 5000, t20: 0 };
  await pass(SECOND / 2);
  expect(['t90', 't91', 't0'].map(valueOf)).toEqual(['old', 'old', undefined]);
  await pass(7 * SECOND);
  expect(['t99', 't21', 't20'].map(valueOf)).toEqual(['old', 'old', undefined]);
});

test('a write and a dropped table show within about a second, and change the version', async () => {
  const { database, indexer, valueOf } = started();
  await pass(5 * SECOND);
  const { version } = indexer;
  expect(database.reads).toBe(2);
  database.write('new');
  database.tables.pop();
  await pass(1.1 * SECOND);
  expect([valueOf('t0'), valueOf('t1')]).toEqual(['new', undefined]);
  expect(indexer.values.version).not.toBe(version);
});

test('many workers with versions of their own do not keep it reading', async () => {
  const { database, inUseFor } = started({ workers: 40 });
  await inUseFor(MINUTE);
  const { reads } = database;
  await inUseFor(5 * MINUTE);
  expect(database.reads).toBe(reads);
});

test('a busy database is read a tenth of the time, and a hundredth when nobody asks', async () => {
  const { database, inUseFor } = started({ tables: 50, readMs: 100 });
  database.isBusy = true;
  const shareOf = async (ms: number, wait: (ms: number) => Promise<void>) => {
    database.reads = 0;
    await wait(ms);
    return (database.reads * 100) / ms;
  };
  expect(await shareOf(10 * MINUTE, inUseFor)).toBeCloseTo(0.1, 1);
  await pass(3 * MINUTE);
  expect(await shareOf(30 * MINUTE, pass)).toBeLessThan(0.015);
});

test('the first request after a quiet time sees the values of a small database', async () => {
  const { database, indexer, valueOf } = started();
  await pass(5 * MINUTE + SECOND);
  database.write('new');
  const seen = indexer.use()!.then(() => valueOf('t1'));
  await pass(100);
  expect(await seen).toBe('new');
});

test('a database with no version is read every half minute', async () => {
  const { database, valueOf } = started({ versioned: false });
  await pass(SECOND);
  database.write('new');
  await pass(20 * SECOND);
  expect(valueOf('t0')).toBe('old');
  await pass(11 * SECOND);
  expect(valueOf('t0')).toBe('new');
});

test('an unreadable table keeps its values, costs the others nothing, and is tried again', async () => {
  const { database, valueOf } = started();
  await pass(SECOND);
  database.unreadable.add('t0');
  database.write('new');
  await pass(10 * SECOND);
  expect([valueOf('t0'), valueOf('t1'), database.reads]).toEqual(['old', 'new', 4]);
  database.unreadable.clear();
  await pass(30 * SECOND);
  expect(valueOf('t0')).toBe('new');
});

test('an outage ends a pass, which starts again afterwards', async () => {
  const { database, indexer, valueOf } = started({ tables: 100 });
  await pass(55);
  database.isDown = true;
  await pass(10 * SECOND);
  expect(database.reads).toBe(6);
  database.isDown = false;
  await pass(3 * SECOND);
  expect(valueOf('t99')).toBe('old');
  indexer.close();
  database.write('new');
  await pass(MINUTE);
  expect(valueOf('t0')).toBe('old');
});
