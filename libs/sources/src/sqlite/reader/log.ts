// The last connection to leave a WAL database moves the log's commits into the file (a checkpoint)
// and deletes the log. A read-only connection cannot, yet while it is open it keeps the database's
// own program from doing so. A log that is left behind is missing from a copy of the file, and is
// applied to any file that replaces it. So whenever we share a log, we take on that duty too.
import { existsSync } from 'node:fs';
import Sqlite from 'better-sqlite3';
import { lookAt, type FileState, type TrackedFile } from '../file';

/** False if the file was made, replaced or overwritten after its log, which would then corrupt it. */
const logFitsFile = ({ stats, log }: FileState): boolean =>
  !log || (log.mtimeMs > stats.ctimeMs && log.birthtimeMs >= stats.birthtimeMs);

/** A connection that may write, and runs no statement of a caller's. Closing it finishes the log. */
function openWritable({ path, identity }: FileState): Sqlite.Database {
  const db = new Sqlite(path, { fileMustExist: true, timeout: 0 });
  try {
    if (lookAt(path).identity !== identity) throw new Error('The file was replaced.');
    // The first read is what joins the log.
    db.pragma('schema_version');
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

/** Where the log cannot be finished, it is left as it is for the next program that opens the file. */
function ifPossible<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** Finishes a log that nobody has open, and does nothing to one that is in use. */
export function finishLog(path: string): void {
  ifPossible(() => {
    const file = lookAt(path);
    if (existsSync(`${file.path}-wal`) && logFitsFile(file)) openWritable(file).close();
  });
}

function isCheckpointed(db: Sqlite.Database): boolean {
  const [frames] = db.pragma('wal_checkpoint(NOOP)') as [{ log: number; checkpointed: number }];
  return frames.log >= 0 && frames.log === frames.checkpointed;
}

/** Takes on the duty for a read-only connection that has joined the log. Returns how to close it. */
export function shareLog(readOnly: Sqlite.Database, opened: TrackedFile): () => void {
  const writable = ifPossible(() => openWritable(opened));

  function mayFinish(db: Sqlite.Database): boolean {
    const now = existsSync(opened.path) ? lookAt(opened.path) : undefined;
    if (now?.identity === opened.identity) {
      return (logFitsFile(now) && !opened.hasInheritedLog) || isCheckpointed(db);
    }
    // The file was moved away or replaced. Our connection still leads to it, so it can be given its
    // commits and the log can be emptied, unless the new file's program has written to the log.
    const isStillOurs = !now?.log || now.log.mtimeMs < now.stats.ctimeMs;
    if (isStillOurs && logFitsFile(opened) && !opened.hasInheritedLog) {
      db.pragma('wal_checkpoint(TRUNCATE)');
    }
    return false;
  }

  return () => {
    if (readOnly.inTransaction) readOnly.exec('COMMIT');
    // Only the one that closes last can finish the log, and only if it is the writable one.
    if (writable && ifPossible(() => mayFinish(writable))) readOnly.close();
    writable?.close();
    readOnly.close();
  };
}
