import { steadyNow } from '@hintgate/protocol/deadline';
import type { SetLoading } from '../../embedded/engine';
import { errorWithCode } from '../faults';
import { FileTracker, isInWalMode, lookAt, type TrackedFile } from '../file';
import { Connection, type LockMode } from './connection';
import { finishLog } from './log';

const IDLE_MS = 1000;
/** How long reads wait for a program that has just opened the database to close it again. */
const VISIT_MS = 250;
/** A connection that shares a log is closed at the next multiple of this on the wall clock. */
const SHARE_MS = 20;
/** No reader joins a log in the first part of each second, or busy ones could keep it open by turns. */
const PAUSE_MS = 15;

/** The sources that share a log in this process just now. */
const sharing = new Set<Snapshots>();

/**
 * Runs each read on a snapshot that is newer than the call, and stays out of the way of the
 * database's own program: it takes no lock that it can do without, and holds none for long.
 */
export class Snapshots {
  readonly #tracker: FileTracker;
  #connection: Connection | undefined;
  /** Since when writers have kept reads from going without locks. */
  #disturbedSince: number | undefined;
  #shareTimer: NodeJS.Timeout | undefined;
  #finishTimer: NodeJS.Timeout | undefined;
  readonly #idleTimer = setTimeout(() => {
    this.#disturbedSince = undefined;
    this.close();
  }, IDLE_MS).unref();

  constructor(
    path: string,
    private readonly setLoading: SetLoading,
  ) {
    this.#tracker = new FileTracker(path);
  }

  read<T>(use: (connection: Connection) => T, canWait: boolean): T {
    // Their timers cannot fire during this read, however long it takes.
    for (const other of sharing) if (other !== this) other.close();
    this.#idleTimer.refresh();
    const start = steadyNow();
    const connection = this.#begin(canWait);
    if (connection.lockMode !== 'none') return this.#inSnapshot(connection, use);

    // Without locks, a result or an error counts only if the file did not change meanwhile.
    const isIntact = (): boolean => lookAt(this.#tracker.path).stamp === connection.file.stamp;
    try {
      const result = this.#inSnapshot(connection, use);
      if (isIntact()) {
        this.#disturbedSince = undefined;
        return result;
      }
    } catch (error) {
      if (isIntact()) throw error;
    }
    this.close();
    if (canWait) this.#waitForVisitor(start);
    return this.#inSnapshot(this.#open(this.#tracker.look(), 'shared_log'), use);
  }

  close(): void {
    const connection = this.#connection;
    this.#connection = undefined;
    connection?.close();
    sharing.delete(this);
    clearTimeout(this.#shareTimer);
    if (connection?.lockMode !== 'shared_log' || connection.file.hasInheritedLog) return;
    // Two programs that close at the same instant may each leave the log to the other.
    this.#finishTimer = setTimeout(finishLog, 50 + Math.random() * 100, connection.file.path);
  }

  #inSnapshot<T>(connection: Connection, use: (connection: Connection) => T): T {
    try {
      return use(connection);
    } finally {
      // An error that ended the snapshot has also undone the guard's temporary views.
      if (connection.db.inTransaction) connection.db.exec('COMMIT');
      else this.close();
    }
  }

  #begin(canWait: boolean): Connection {
    try {
      const file = this.#tracker.look();
      const kept = this.#connection;
      const fits = kept?.file.stamp === file.stamp && (!file.log || kept.lockMode === 'shared_log');
      if (fits && kept.begin()) return kept;
    } catch (error) {
      this.close();
      throw error;
    }
    this.close();
    const file = this.#tracker.look();
    const lockMode = this.#lockModeFor(file, canWait);
    try {
      return this.#open(file, lockMode);
    } catch (error) {
      const isTorn = lockMode === 'none' && lookAt(file.path).stamp !== file.stamp;
      throw isTorn ? errorWithCode('SQLITE_BUSY') : error;
    }
  }

  #lockModeFor(file: TrackedFile, canWait: boolean): LockMode {
    if (!isInWalMode(file)) return 'each_read';
    if (!file.log && file.unsettledMs === 0) return 'none';
    if (canWait) {
      const isResident = file.log && Date.now() - file.log.birthtimeMs > VISIT_MS;
      if (!isResident) this.#waitForVisitor(steadyNow());
      if (Date.now() % 1000 < PAUSE_MS) throw errorWithCode('SQLITE_BUSY');
    }
    return 'shared_log';
  }

  /** A script that opens, writes and closes should never find us there. The read is tried again. */
  #waitForVisitor(since: number): void {
    this.#disturbedSince ??= since;
    if (steadyNow() - this.#disturbedSince < VISIT_MS) throw errorWithCode('SQLITE_BUSY');
  }

  #open(file: TrackedFile, lockMode: LockMode): Connection {
    this.setLoading(true);
    try {
      this.#connection = new Connection(file, lockMode);
    } finally {
      this.setLoading(false);
    }
    if (lockMode === 'shared_log') {
      sharing.add(this);
      clearTimeout(this.#finishTimer);
      this.#shareTimer = setTimeout(() => this.close(), SHARE_MS - (Date.now() % SHARE_MS));
    }
    return this.#connection;
  }
}
