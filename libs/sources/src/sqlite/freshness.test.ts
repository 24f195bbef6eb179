import { copyFileSync, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { scratchFolder } from '../../../../test/support/scratch';
import { sqliteKind } from './kind';
import { newFile, newWork, openTestSource, sourceOf, write } from './testing/sources';

const holding = (value: string, column = 'a') =>
  `CREATE TABLE t (${column}); INSERT INTO t VALUES ('${value}')`;

test.each(['DELETE', 'WAL'])('every commit is seen at once, in journal mode %s', async (mode) => {
  const db = sourceOf(`PRAGMA journal_mode = ${mode}; ${holding('0')}`);
  const writer = new Sqlite(db.path);
  writer.pragma('synchronous = OFF');
  let last = await db.version();
  for (let round = 1; round <= 30; round++) {
    expect(await db.version()).toEqual(last);
    writer.exec(`UPDATE t SET a = ${round}`);
    const version = await db.version();
    expect(version.data).not.toBe(last.data);
    expect(version.schema).toBe(last.schema);
    expect(await db.rows('SELECT a FROM t')).toEqual([[round]]);
    last = version;
  }
  writer.exec('CREATE TABLE p (id PRIMARY KEY); ALTER TABLE t ADD p_id REFERENCES p');
  const { schema } = await db.version();
  expect(schema).not.toBe(last.schema);
  expect((await db.catalogue()).version).toBe(schema);
  expect((await db.table('t')).foreign_keys).toEqual([
    { columns: ['p_id'], table: 'p', references: ['id'] },
  ]);
  writer.close();
});

test.each([
  ['moved', renameSync],
  ['copied', copyFileSync],
])('a file that is %s into its place is seen at once', async (_how, replace) => {
  const db = sourceOf(holding('old'));
  for (const [value, column] of [
    ['new', 'a'],
    ['end', 'b'],
  ] as const) {
    const before = await db.version();
    await db.rows('SELECT * FROM t');
    replace(newFile(holding(value, column)), db.path);
    expect(await db.query('SELECT * FROM t')).toMatchObject({
      columns: [{ name: column }],
      rows: [[value]],
    });
    const after = await db.version();
    expect([after.data === before.data, after.schema === before.schema]).toEqual([
      false,
      column === 'a',
    ]);
  }
});

test('the log that a replaced file left behind is never applied to the new one', async () => {
  const db = sourceOf(`PRAGMA journal_mode = WAL; ${holding('old')}`);
  const owner = new Sqlite(db.path).exec(`UPDATE t SET a = 'logged'`);
  await db.version();
  // This closes our connection. One that is still open would empty the log into the old file.
  await sourceOf(holding('other')).rows('SELECT 1');
  renameSync(newFile(`PRAGMA journal_mode = WAL; ${holding('new')}`), db.path);
  await expect(db.version()).rejects.toMatchObject({ reason: 'leftover_wal' });
  await expect(db.rows('SELECT a FROM t')).rejects.toMatchObject({ reason: 'leftover_wal' });
  owner.close();
  for (const suffix of ['-wal', '-shm']) rmSync(db.path + suffix);
  expect(await db.rows('SELECT a FROM t')).toEqual([['new']]);
});

test('equal schemas have equal versions', async () => {
  const [one, other] = await Promise.all(
    ['x', 'y'].map((value) => sourceOf(holding(value)).version()),
  );
  expect(one!.schema).toBe(other!.schema);
  expect(one!.data).not.toBe(other!.data);
});

test('a lock is waited for without holding up other sources, and reported if it stays', async () => {
  const [db, other] = [sourceOf(holding('old')), sourceOf(holding('other'))];
  const writer = new Sqlite(db.path).exec(`BEGIN EXCLUSIVE; UPDATE t SET a = 'new'`);
  const waiting = Promise.all([db.rows('SELECT a FROM t'), db.version()]);
  expect(await other.rows('SELECT a FROM t')).toEqual([['other']]);
  const hurried = newWork();
  Object.defineProperty(hurried.deadline, 'remainingMs', { value: 20 });
  await expect(db.query('SELECT a FROM t', {}, hurried)).rejects.toMatchObject({
    kind: 'unavailable',
    reason: 'database_locked',
  });
  writer.exec('COMMIT').close();
  expect((await waiting)[0]).toEqual([['new']]);
});

test('a missing or broken file is unavailable until it is back', async () => {
  const db = sourceOf(holding('old'));
  const expectFault = async (reason: string) => {
    for (const call of [db.version, db.catalogue, () => db.query('SELECT 1')]) {
      await expect(call()).rejects.toMatchObject({ kind: 'unavailable', reason });
    }
  };
  await db.rows('SELECT 1');
  rmSync(db.path);
  await expectFault('database_missing');
  expect(existsSync(db.path)).toBe(false);
  writeFileSync(db.path, 'id,name\n'.repeat(100));
  await expectFault('not_a_database');
  rmSync(db.path);
  write(db.path, holding('back'));
  expect(await db.rows('SELECT a FROM t')).toEqual([['back']]);
});

test('check names a path that is no database, and creates nothing', async () => {
  const folder = scratchFolder();
  const check = (path: string) => () =>
    sqliteKind.check!(sqliteKind.settings.parse({ type: 'sqlite', path }));
  const [missing, dump] = [join(folder, 'shpo.db'), join(folder, 'dump.sql')];
  writeFileSync(dump, holding('x').repeat(20));
  expect(check(missing)).toThrow(`${missing} does not exist`);
  expect(existsSync(missing)).toBe(false);
  expect(check(dump)).toThrow('is not a SQLite database');
  expect(check(folder)).toThrow('is not a SQLite database');
  const odd = write(join(folder, '商店 #1?%20.db'), holding('x'));
  expect(check(odd)).not.toThrow();
  expect(await openTestSource(odd).rows('SELECT a FROM t')).toEqual([['x']]);
});
