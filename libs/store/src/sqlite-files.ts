import { once } from 'node:events';
import { open } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import type Sqlite from 'better-sqlite3';
import type { DiskReserve } from './disk-reserve';
import { isDiskFull } from './faults';

/** A scrub waits this long for readers, and is then tried again this often until it succeeds. */
const SCRUB_MS = 1000;
/** The length at which SQLite itself would move the log into the database. */
const LOG_PAGES = 1000;
/** Moving what one transaction of this size wrote would hold up requests, so a thread does it. */
const LARGE_WRITE_PAGES = 2000;
const ANY_PAGE_COUNT = 2 ** 32 - 2;

/** Looks after a SQLite store's files between transactions: it empties the log and keeps room on disk. */
export class SqliteFiles {
  /** The disk is `short` from the moment that the reserve is needed until it is refilled. */
  private disk: 'roomy' | 'short' = 'roomy';
  /** The length of the log after the last transaction. */
  private logPages = 0;

  /** Its first run finishes any scrub that an earlier process left undone. */
  private readonly retry: NodeJS.Timeout = setTimeout(() => {
    if (!this.emptyLog()) this.retry.refresh();
  }, SCRUB_MS).unref();

  constructor(
    private readonly writer: Sqlite.Database,
    private readonly reserve: DiskReserve,
  ) {
    this.pragma('wal_autocheckpoint = 0');
  }

  private pragma(text: string): number {
    return this.writer.pragma(text, { simple: true }) as number;
  }

  /** The log keeps old copies of pages, and cannot be emptied while anyone still reads from it. */
  private emptyLog(): boolean {
    if (!this.writer.open || this.writer.inTransaction) return false;
    try {
      return this.pragma('wal_checkpoint(TRUNCATE)') === 0;
    } catch (error) {
      // Moving the log into the database can take room too, which the next attempt will have.
      if (isDiskFull(error)) this.releaseReserve();
      return false;
    }
  }

  /**
   * Brings to disk, off this thread, what a long transaction has put in the log so far. Its commit
   * then has little to wait for. SQLite holds no lock on this file.
   */
  async flushLog(): Promise<void> {
    const log = await open(`${this.writer.name}-wal`, 'r+');
    await log.datasync().finally(() => log.close());
  }

  private async checkpointOnThread(): Promise<void> {
    const program = createRequire(import.meta.url).resolve('#dist/sqlite-checkpoint.js');
    await once(new Worker(program, { workerData: this.writer.name, execArgv: [] }), 'exit');
  }

  /** SQLite would do this as part of a commit, which then holds the event loop twice as long. */
  async checkpointIfDue(): Promise<void> {
    try {
      const [{ log, checkpointed }] = this.writer.pragma('wal_checkpoint(NOOP)') as [
        { log: number; checkpointed: number },
      ];
      // A log that is shorter than before has been started anew.
      const written = log < this.logPages ? log : log - this.logPages;
      this.logPages = log;
      if (written >= LARGE_WRITE_PAGES) await this.checkpointOnThread();
      else if (log >= LOG_PAGES && checkpointed < log) this.pragma('wal_checkpoint(PASSIVE)');
    } catch {
      // The log keeps what could not be moved, and the next write meets and reports the cause.
    }
  }

  async scrub(): Promise<void> {
    for (const end = performance.now() + SCRUB_MS; !this.emptyLog(); await sleep(3)) {
      if (performance.now() < end) continue;
      if (this.writer.open) this.retry.refresh();
      return;
    }
  }

  private releaseReserve(): void {
    this.disk = 'short';
    this.reserve.release();
  }

  private limitPages(count: number): void {
    this.pragma(`max_page_count = ${count}`);
  }

  /**
   * Readies the disk for one transaction. While it is short, ordinary writes may reuse the pages that
   * deletes freed, but the database may not grow: it would take the room that the next delete needs.
   */
  prepareWrite(needsReserve: boolean): void {
    if (needsReserve) {
      this.releaseReserve();
      this.limitPages(ANY_PAGE_COUNT);
      this.emptyLog();
    } else if (this.disk === 'short') {
      if (this.reserve.fill()) this.disk = 'roomy';
      this.limitPages(this.disk === 'roomy' ? ANY_PAGE_COUNT : this.pragma('page_count'));
    }
  }

  close(): void {
    clearTimeout(this.retry);
    this.emptyLog();
  }
}
