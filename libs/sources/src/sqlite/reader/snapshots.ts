import { steadyNow } from '@hintgate/protocol/deadline';
import type { SetLoading } from '../../embedded/engine';
import { errorWithCode } from '../faults';
import { FileTracker, isInWalMode, isUnchanged, type TrackedFile } from '../file';
import { Connection, type LockMode } from './connection';
import { finishLog } from './log';

const IDLE_MS = 1000;
/** How long reads wait for a program that has just opened the database to close it again. */
const VISIT_MS = 250;
/** A connection that shares a log is closed at the next multiple of this on the wall clock. */
const SHARE_MS = 20;
/** No reader joins a log in the first part of each second, or busy ones could keep it open by turns. */
const PAUSE_MS = 15;
/** Reads that were asked for together share a snapshot, and so its lock, for this long. */
const RUN_MS = 1;
/** The largest file that is read into memory, rather than locked. */
const COPY_BYTES = 64 * 2 ** 20;

const isAtRest = ({ log, unsettledMs }: TrackedFile): boolean => !log && unsettledMs === 0;
const tryAgainShortly = (): Error => errorWithCode('SQLITE_BUSY');
const blockFor = (ms: number): unknown =>
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);

/** The sources that share a log in this process just now. */
const sharing = new Set<Snapshots>();

/**
 * Runs each read on a snapshot that is newer than the call, and stays out of the way of the
 * database's own program: it takes no lock that it can do without, and holds none for long.
 */
export class Snapshots {
  readonly #tracker: FileTracker;
  #connection: Connection | undefined;
  /** Since when every look has found the database in use by another program. */
  #inUseSince: number | undefined;
  /** The snapshot that the last read left open. It ends by itself if no read follows at once. */
  #run: { endsAt: number; ending: NodeJS.Immediate } | undefined;
  #shareTimer: NodeJS.Timeout | undefined;
  #finishTimer: NodeJS.Timeout | undefined;
  readonly #idleTimer = setTimeout(() => {
    this.#inUseSince = undefined;
    // A connection that waits holds no lock, but Windows lets nobody replace a file that is open.
    if (process.platform === 'win32') this.close();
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
    const connection = (this.#run && this.#connection) ?? this.#begin(canWait);
    if (connection.lockMode !== 'none') return this.#inSnapshot(connection, use);

    // Without locks, a result or an error counts only if the file did not change meanwhile.
    try {
      const result = this.#inSnapshot(connection, use);
      if (isUnchanged(connection.file)) return result;
    } catch (error) {
      if (isUnchanged(connection.file)) throw error;
    }
    this.close();
    try {
      return this.#inSnapshot(this.#openForSecondTry(canWait), use);
    } finally {
      this.close();
    }
  }

  /** The next read looks at the file again. */
  endSnapshot(): void {
    if (!this.#run) return;
    this.#forgetRun();
    try {
      this.#connection?.endSnapshot();
    } catch {
      this.close();
    }
  }

  close(): void {
    this.#forgetRun();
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
    const { endsAt } = (this.#run ??= {
      endsAt: performance.now() + RUN_MS,
      ending: setImmediate(() => this.endSnapshot()),
    });
    try {
      return use(connection);
    } finally {
      // An error that ended the snapshot has also undone the guard's temporary views.
      if (!connection.db.inTransaction) this.close();
      else if (performance.now() > endsAt) this.endSnapshot();
    }
  }

  #forgetRun(): void {
    clearImmediate(this.#run?.ending);
    this.#run = undefined;
  }

  #begin(canWait: boolean): Connection {
    this.#idleTimer.refresh();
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
    const connection = this.#open(file, this.#lockModeFor(file, canWait));
    if (!connection) throw tryAgainShortly();
    return connection;
  }

  #lockModeFor(file: TrackedFile, canWait: boolean): LockMode {
    if (!isInWalMode(file)) return 'each_read';
    if (isAtRest(file)) {
      this.#inUseSince = undefined;
      return 'none';
    }
    // A script that opens the database, writes and closes should never find us there.
    this.#inUseSince ??= steadyNow();
    const logAge = file.log ? Date.now() - file.log.birthtimeMs : 0;
    const mayLeaveSoon = Math.max(logAge, steadyNow() - this.#inUseSince) < VISIT_MS;
    if (canWait && (mayLeaveSoon || Date.now() % 1000 < PAUSE_MS)) throw tryAgainShortly();
    return 'shared_log';
  }

  /** A connection that the next write cannot disturb, or a slow read might never finish. */
  #openForSecondTry(canWait: boolean): Connection {
    const end = steadyNow() + (canWait ? VISIT_MS : 0);
    for (;;) {
      const file = this.#tracker.look();
      const canCopy = file.stats.size <= COPY_BYTES;
      const copy = canCopy && isAtRest(file) && this.#open(file, 'copy');
      if (copy) return copy;
      if (!canCopy || steadyNow() >= end) return this.#open(file, 'shared_log') as Connection;
      blockFor(5);
    }
  }

  /** Undefined if the file was changed while it was being opened without locks. */
  #open(file: TrackedFile, lockMode: LockMode): Connection | undefined {
    const isTorn = (): boolean => ['none', 'copy'].includes(lockMode) && !isUnchanged(file);
    this.setLoading(true);
    try {
      this.#connection = new Connection(file, lockMode);
      if (isTorn()) this.close();
    } catch (error) {
      if (!isTorn()) throw error;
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
