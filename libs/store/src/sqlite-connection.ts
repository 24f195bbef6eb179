import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { steadyNow } from '@hintgate/protocol';
import type { WriteOptions } from '@hintgate/protocol';
import Sqlite from 'better-sqlite3';
import type { Kysely } from 'kysely';
import { LRUCache } from 'lru-cache';
import { kyselyOver } from './sqlite-dialect';
import type { Connection, Job } from './connection';
import { DiskReserve } from './disk-reserve';
import { isDiskFull } from './faults';
import { SqliteFiles } from './sqlite-files';

const LOCK_WAIT_MS = 10_000;
/** A group of writes takes no more jobs after this long, so that requests get a turn. */
const GROUP_MS = 20;
/** What a transaction writes beyond this goes to the log as it runs, and not all at its commit. */
const WRITER_CACHE_KIB = 4000;

interface Write {
  job: Job<never, unknown>;
  /** It met a full disk once, and may use the room that was set aside. */
  needsReserve: boolean;
  resolve(value: unknown): void;
  reject(error: unknown): void;
}

/** SQLite's own busy wait would stop the event loop while another process writes. */
async function whenUnlocked(attempt: () => unknown): Promise<void> {
  for (const end = steadyNow() + LOCK_WAIT_MS; ; await sleep(1 + Math.random() * 3)) {
    try {
      attempt();
      return;
    } catch (error) {
      const busy = (error as { code?: string }).code?.startsWith('SQLITE_BUSY');
      if (!busy || steadyNow() > end) throw error;
    }
  }
}

/** Writes that arrive together share one transaction, and so one flush to disk. */
export async function connectSqlite(file: string): Promise<Connection> {
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Closing a second descriptor of an open database would drop this process's locks on it.
  if (!existsSync(file)) closeSync(openSync(file, 'a', 0o600));
  const writer = new Sqlite(file, { timeout: 0 });
  const reserve = new DiskReserve(file);
  const openLog = (): Promise<void> => whenUnlocked(() => writer.pragma('journal_mode = WAL'));
  await openLog().catch((error: unknown) => {
    if (!isDiskFull(error)) throw error;
    reserve.release();
    return openLog();
  });
  await whenUnlocked(() => writer.exec('PRAGMA synchronous = FULL; PRAGMA secure_delete = ON'));
  writer.pragma(`cache_size = -${WRITER_CACHE_KIB}`);
  // Reads have a connection of their own, so that they never see a group that is not yet durable.
  const reader = new Sqlite(file, { readonly: true });
  const reads = kyselyOver<never>(reader);
  const writes = kyselyOver<never>(writer);
  const [savepoint, release] = [writer.prepare('SAVEPOINT job'), writer.prepare('RELEASE job')];
  const files = new SqliteFiles(writer, reserve);
  const statements = new LRUCache<string, Sqlite.Statement>({
    max: 10,
    memoMethod: (text) => reader.prepare(text),
  });
  const waiting: Write[] = [];
  let draining: Promise<void> | undefined;

  async function commitGroup(): Promise<void> {
    const group: Write[] = [];
    const replies: (() => void)[] = [];
    try {
      const onReserve = waiting[0]!.needsReserve;
      files.prepareWrite(onReserve);
      await whenUnlocked(() => writer.exec('BEGIN IMMEDIATE'));
      const end = performance.now() + GROUP_MS;
      while (performance.now() < end) {
        if (waiting[0]?.needsReserve !== onReserve) break;
        const write = waiting.shift()!;
        group.push(write);
        savepoint.run();
        try {
          const value = await write.job(writes);
          replies.push(() => write.resolve(value));
        } catch (error) {
          // A full disk or an I/O error ends the whole transaction.
          if (!writer.inTransaction) throw error;
          writer.exec('ROLLBACK TO job');
          replies.push(() => write.reject(error));
        }
        release.run();
      }
      if (performance.now() > end + GROUP_MS) await files.flushLog();
      writer.exec('COMMIT');
      for (const reply of replies) reply();
    } catch (error) {
      if (writer.inTransaction) writer.exec('ROLLBACK');
      for (const write of group.length > 0 ? group : waiting.splice(0)) write.reject(error);
    }
  }

  async function drain(): Promise<void> {
    await nextTurn();
    while (waiting.length > 0) {
      await commitGroup();
      await nextTurn();
      await files.checkpointIfDue();
      await reserve.fillInSteps();
    }
    draining = undefined;
  }

  const enqueue = <Tables, T>(job: Job<Tables, T>, needsReserve: boolean): Promise<T> =>
    new Promise<T>((resolve, reject) => {
      waiting.push({ job: job as unknown as Write['job'], needsReserve, resolve, reject });
      draining ??= drain();
    });

  return {
    dialect: 'sqlite',
    read: async <Tables, T>(job: Job<Tables, T>) => job(reads as unknown as Kysely<Tables>),
    readAtOnce: <Row>(text: string, value: string) => statements.memo(text).get(value) as Row,
    write: <Tables, T>(_lock: string, job: Job<Tables, T>, options?: WriteOptions) =>
      enqueue(job, false).catch((error: unknown) => {
        if (options?.removes && isDiskFull(error)) return enqueue(job, true);
        throw error;
      }),
    scrub: () => files.scrub(),
    async close() {
      await draining;
      reader.close();
      files.close();
      writer.close();
    },
  };
}
