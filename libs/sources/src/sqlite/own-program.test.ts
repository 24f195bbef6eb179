// What the database's own program finds when it works beside us.
import { copyFileSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { readersOf } from '../../../../test/support/readers';
import { eventually, scratchFolder } from '../../../../test/support/scratch';
import { sqliteKind } from './kind';
import {
  ENDLESS,
  newFile,
  newWork,
  numbers,
  openTestSource,
  sourceOf,
  write,
} from './testing/sources';

const walFile = (value: string, more = '') =>
  newFile(
    `PRAGMA journal_mode = WAL; ${more}; CREATE TABLE t (a); INSERT INTO t VALUES ('${value}')`,
  );
const replacement = () => walFile('new', 'CREATE TABLE padding AS SELECT zeroblob(90000)');
const expectNoLog = (path: string) => expect(readdirSync(dirname(path))).toEqual(['test.db']);
const ADD_ROW = `INSERT INTO t VALUES ('added')`;

function contentOf(path: string) {
  const db = new Sqlite(path);
  try {
    expect(db.pragma('integrity_check', { simple: true })).toBe('ok');
    return db.prepare('SELECT a FROM t').pluck().all();
  } finally {
    db.close();
  }
}

function contentOfCopy(path: string) {
  const copy = join(scratchFolder(), 'copy.db');
  copyFileSync(path, copy);
  return contentOf(copy);
}

/** Resolves once a reader has been inside the statement for a while. */
async function startEndless(db: ReturnType<typeof openTestSource>) {
  const work = newWork();
  const ended = db.query(`${ENDLESS}, t`, {}, work).catch((error) => error.reason);
  const demoted = () => readersOf(process.pid).some(({ isDemoted }) => isDemoted);
  await eventually(() => expect(demoted()).toBe(true));
  return async () => {
    work.deadline.abort();
    await ended;
    await eventually(() => expect(demoted()).toBe(false));
  };
}

describe.each([
  ['moved', renameSync],
  ['copied', copyFileSync],
])('a WAL database is whole, and another can be %s over it', (_how, replace) => {
  async function expectUndisturbed(db: ReturnType<typeof openTestSource>) {
    expectNoLog(db.path);
    write(db.path, ADD_ROW);
    expect(contentOfCopy(db.path)).toEqual(['old', 'added']);
    replace(replacement(), db.path);
    expect(contentOf(db.path)).toEqual(['new']);
    expect(await db.rows('SELECT a FROM t')).toEqual([['new']]);
  }

  test('straight after a request', async () => {
    const db = openTestSource(walFile('old'));
    sqliteKind.check!(sqliteKind.settings.parse({ type: 'sqlite', path: db.path }));
    await Promise.all([db.version(), db.sample('t'), db.rows('SELECT a FROM t')]);
    await expectUndisturbed(db);
    await db.source.close!();
  });

  test('during a statement', async () => {
    const db = openTestSource(walFile('old'));
    await db.rows('SELECT 1');
    const stop = await startEndless(db);
    await expectUndisturbed(db);
    await stop();
    await db.source.close!();
  });
});

test.each(['idle', 'closed', 'killed', 'closed in a statement'])(
  'the log of a program that left before us is finished once our reader is %s',
  async (fate) => {
    const db = openTestSource(walFile('old'));
    const owner = new Sqlite(db.path).exec(`UPDATE t SET a = 'logged'`);
    expect(await db.rows('SELECT a FROM t')).toEqual([['logged']]);
    const stop = /killed|statement/.test(fate) ? await startEndless(db) : undefined;
    owner.exec(ADD_ROW).close();
    if (fate.startsWith('closed')) await db.source.close!();
    else {
      await stop?.();
      await eventually(() => expectNoLog(db.path));
    }
    expectNoLog(db.path);
    expect(contentOfCopy(db.path)).toEqual(['logged', 'added']);
    await db.source.close!();
  },
);

test.each([
  ['moved', renameSync],
  ['copied', copyFileSync],
])('an old log is never written into a file that was %s into place', async (_how, replace) => {
  const db = openTestSource(walFile('old'));
  const owner = new Sqlite(db.path).exec(`UPDATE t SET a = 'logged'`);
  await db.rows('SELECT 1');
  await startEndless(db);
  owner.exec(ADD_ROW).close();
  replace(replacement(), db.path);
  await db.source.close!();
  expect(contentOfCopy(db.path)).toEqual(['new']);
});

test('a statement is run again if the file changes under it, still leaving no log', async () => {
  const db = openTestSource(
    walFile('0', `CREATE TABLE u AS ${numbers(2000)} SELECT 0 AS b, zeroblob(500) FROM n`),
  );
  await db.rows('SELECT 1');
  let round = 0;
  const writing = setTimeout(() => write(db.path, `UPDATE u SET b = ${++round}`), 30);
  const slowly = `(${numbers(500)} SELECT count(*) FROM n WHERE i > -u.rowid)`;
  const rows = await db
    .rows(`SELECT count(DISTINCT b), count(*) FROM u WHERE ${slowly}`)
    .finally(() => clearTimeout(writing));
  expect(rows).toEqual([[1, 2000]]);
  expectNoLog(db.path);
});

test('a version outlasts the connections, and follows a log behind a symbolic link', async () => {
  const [path, link] = [walFile('old'), join(scratchFolder(), 'link.db')];
  symlinkSync(path, link);
  const [db, other] = [openTestSource(link), openTestSource(walFile('other'))];
  const owner = new Sqlite(path).exec(ADD_ROW);
  const before = await db.version();
  await db.rows('SELECT 1');
  // A read of another source closes the connection.
  await other.rows('SELECT 1');
  expect(await db.version()).toEqual(before);
  owner.exec(ADD_ROW);
  expect((await db.version()).data).not.toBe(before.data);
  owner.close();
});

test('every commit of a program that opens, writes and closes is seen at once', async () => {
  const db = openTestSource(walFile('0'));
  const versions = new Set();
  for (let round = 1; round <= 15; round++) {
    write(db.path, `UPDATE t SET a = ${round}`);
    versions.add((await db.version()).data);
    expect(await db.rows('SELECT a FROM t')).toEqual([[round]]);
  }
  expect(versions.size).toBe(15);
});

test('reads that came together hold no lock once answered, and later ones see a new write', async () => {
  const db = sourceOf('CREATE TABLE counter (n); INSERT INTO counter VALUES (0)');
  const owner = new Sqlite(db.path, { timeout: 0 });
  owner.pragma('synchronous = OFF');
  for (let round = 0; round < 30; round++) {
    const reads = Array.from({ length: 20 }, () => db.rows('SELECT n FROM counter'));
    expect(new Set((await Promise.all(reads)).flat(2))).toEqual(new Set([round]));
    owner.exec('UPDATE counter SET n = n + 1');
  }
  owner.close();
});
