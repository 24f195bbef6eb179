import { readersOf } from '../../../../test/support/readers';
import { eventually } from '../../../../test/support/scratch';
import { openSqliteDatabase } from './reader/database';
import { ENDLESS, newWork, numbers, sourceOf } from './testing/sources';

const db = sourceOf('CREATE TABLE t (a)');
const readers = () => readersOf(process.pid);

function runaway(owner = 'greedy', sql = ENDLESS) {
  const work = newWork(owner);
  const ended = db.query(sql, {}, work).catch((error) => error.reason);
  return { ended, hangUp: () => work.deadline.abort() };
}

test('each of many statements at once gets its own result, with slow and bad ones among them', async () => {
  const results = await Promise.all(
    Array.from({ length: 600 }, (_, i) => {
      if (i % 100 === 7) return db.rows(`${numbers(i * 500)} SELECT max(i) / 500 FROM n`);
      return db.rows(i % 50 === 3 ? 'SELECT FROM' : `SELECT ${i}`).catch(() => [[i]]);
    }),
  );
  expect(results.flat(2)).toEqual(results.map((_, i) => i));
});

test('a long queue of one owner does not go before another owner', async () => {
  let done = 0;
  const queue = Array.from({ length: 60 }, () =>
    db.query(`${numbers(10_000)} SELECT count(*) FROM n`, {}, newWork('busy')).then(() => done++),
  );
  await db.rows('SELECT 1');
  expect(done).toBeLessThan(30);
  await Promise.all(queue);
});

test('statements behind an endless one are answered, and it dies on hang-up', async () => {
  const endless = runaway();
  expect(await Promise.all([db.rows('SELECT 1'), db.rows('SELECT 2')])).toEqual([[[1]], [[2]]]);
  await eventually(() => expect(readers().some(({ isDemoted }) => isDemoted)).toBe(true));
  endless.hangUp();
  expect(await endless.ended).toBe('cancelled');
  await eventually(() => expect(readers().some(({ isDemoted }) => isDemoted)).toBe(false));
});

test('an endless statement dies at its deadline', async () => {
  await expect(db.query(ENDLESS, {}, newWork('test', 100))).rejects.toMatchObject({
    reason: 'deadline_exceeded',
  });
  expect(await db.rows('SELECT 1')).toEqual([[1]]);
});

test('a memory-hungry statement is stopped, and only it', async () => {
  const hungry = runaway(
    'greedy',
    `${numbers(1e9)} SELECT length(group_concat(zeroblob(1000000) || i)) FROM n`,
  );
  expect(await db.rows('SELECT 1')).toEqual([[1]]);
  expect(await hungry.ended).toBe('memory_limit');
});

test('more runaways than readers starve nobody, not even their owner', async () => {
  const runaways = Array.from({ length: 10 }, (_, i) =>
    runaway('greedy', `${ENDLESS} WHERE i > ${i}`),
  );
  expect((await db.query('SELECT 1', {}, newWork('greedy'))).rows).toEqual([[1]]);
  expect(await db.rows(`${numbers(100_000)} SELECT count(*) FROM n`)).toEqual([[100_000]]);
  for (const { hangUp } of runaways) hangUp();
  expect(new Set(await Promise.all(runaways.map(({ ended }) => ended)))).toEqual(
    new Set(['cancelled']),
  );
});

test('one reader is left when idle, and another takes over if it is killed', async () => {
  await eventually(() => expect(readers()).toHaveLength(1));
  process.kill(readers()[0]!.pid, 'SIGKILL');
  expect(await db.rows('SELECT 1')).toEqual([[1]]);
});

test('a reader that took long to read a large schema is kept', async () => {
  const columns = Array.from({ length: 100 }, (_, i) => `c${i} TEXT /* ${i} */`).join();
  const tables = Array.from({ length: 300 }, (_, i) => `CREATE TABLE t${i} (${columns});`);
  const large = sourceOf(`BEGIN; ${tables.join('')} COMMIT`, { hide: ['t0.c0'] });
  const before = readers().map(({ pid }) => pid);
  expect(await large.estimates('t0')).toEqual([0]);
  await large.source.close!();
  expect(
    readers()
      .filter(({ isDemoted }) => !isDemoted)
      .map(({ pid }) => pid),
  ).toEqual(before);
});

test('a reader says when a statement waits for a schema, which happens once', async () => {
  let loads = 0;
  const file = { path: db.path, hide: ['x*'], unmask: [], include: [], exclude: [] };
  const database = openSqliteDatabase(file, (isLoading) => (loads += Number(isLoading)));
  const counts = [];
  for (let round = 0; round < 2; round++) {
    await database.query({ sql: 'SELECT 1', maxRows: 1 }, { canWait: true });
    counts.push(loads);
  }
  await database.close();
  expect(counts).toEqual([2, 2]);
});

test('closing the last source ends its work and every reader', async () => {
  const endless = runaway();
  await db.rows('SELECT 1');
  await db.source.close!();
  expect(await endless.ended).toBe('source_closed');
  expect(readers()).toEqual([]);
});
