// What can be learnt of a database without opening it in SQLite. "The log" is its -wal file.
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readSync,
  realpathSync,
  statSync,
  type Stats,
} from 'node:fs';
import { steadyNow } from '@hintgate/protocol/deadline';
import { stampOf, timeStepOf } from '../embedded/stamp';
import { errorWithCode, fileFault } from './faults';

export interface FileState {
  /** With symbolic links followed, since SQLite keeps the log beside the real file. */
  path: string;
  stats: Stats;
  /** Changes when another file is moved to the path. */
  identity: string;
  /** Also changes when the file is written to. */
  stamp: string;
  /** Undefined if there is no log, or an empty one. The file then holds every commit. */
  log: Stats | undefined;
}

export function lookAt(given: string): FileState {
  const path = realpathSync.native(given);
  // The log comes first: if its commits have just been moved to the file, the stamp then shows it.
  const log = statSync(`${path}-wal`, { throwIfNoEntry: false });
  const stats = statSync(path);
  if (!stats.isFile()) throw errorWithCode('SQLITE_NOTADB');
  const identity = `${stats.dev}:${stats.ino}`;
  return { path, stats, identity, stamp: stampOf(stats), log: log?.size ? log : undefined };
}

export const isUnchanged = ({ path, stamp }: FileState): boolean =>
  stampOf(statSync(path)) === stamp;

export interface TrackedFile extends FileState {
  /** For this much longer, a write might leave the stamp as it is. */
  unsettledMs: number;
  /** The log was first seen beside another file, which has since been replaced by this one. */
  hasInheritedLog: boolean;
}

/** Follows what is at a path. SQLite itself does not notice a file that is replaced or overwritten. */
export class FileTracker {
  #log: { identity: string; belongsTo: string } | undefined;
  #last = { stamp: '', settlesAt: 0 };

  constructor(readonly path: string) {}

  look(): TrackedFile {
    const file = lookAt(this.path);
    const { stats, stamp, log } = file;
    const identity = log && `${log.ino}:${log.birthtimeMs}`;
    if (identity !== this.#log?.identity) {
      this.#log = identity ? { identity, belongsTo: file.identity } : undefined;
    }
    const hasInheritedLog = log !== undefined && this.#log?.belongsTo !== file.identity;
    // SQLite would apply the old file's changes to the new one.
    if (hasInheritedLog && log.mtimeMs <= stats.ctimeMs) throw errorWithCode('LEFTOVER_WAL');

    if (stamp !== this.#last.stamp) {
      const step = timeStepOf(stats);
      const age = Math.max(0, Date.now() - stats.ctimeMs);
      this.#last = { stamp, settlesAt: steadyNow() + step - age };
    }
    const unsettledMs = Math.max(0, this.#last.settlesAt - steadyNow());
    return { ...file, unsettledMs, hasInheritedLog };
  }
}

/**
 * The start of the file. Closing a descriptor drops every lock that the process has on that file, so
 * call this only while no SQLite connection in this process holds one.
 */
function headerOf(path: string): Buffer {
  const header = Buffer.alloc(20);
  const descriptor = openSync(path, 'r');
  try {
    return header.subarray(0, readSync(descriptor, header));
  } finally {
    closeSync(descriptor);
  }
}

export const isInWalMode = ({ path, log }: FileState): boolean =>
  log !== undefined || headerOf(path)[19] === 2;

export function checkFile(given: string): void {
  try {
    const { path, stats } = lookAt(given);
    accessSync(path, constants.R_OK);
    // These show that it is a database, and that it may be locked by this very process.
    if (existsSync(`${path}-wal`) || existsSync(`${path}-journal`)) return;
    const isDatabase = stats.size === 0 || headerOf(path).includes('SQLite format 3\0');
    if (!isDatabase) throw errorWithCode('SQLITE_NOTADB');
  } catch (error) {
    throw fileFault(error, given) ?? error;
  }
}
