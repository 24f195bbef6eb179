// The version of a database's data, from its files alone. `PRAGMA data_version` would need a
// connection that stays open, and that keeps the database's own program from finishing its log.
import { randomUUID } from 'node:crypto';
import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { TIME_STEP_MS } from '../embedded/stamp';
import { fileFault } from './faults';
import { FileTracker } from './file';

/**
 * Open -shm files, by path. A descriptor takes no lock, but closing it would drop the locks of any
 * SQLite connection in this process. So each stays open until another file has taken its path.
 */
const logIndexes = new Map<string, { inode: number; descriptor: number }>();

/**
 * The number of committed frames in the log, their checksum and the log's salt, which SQLite
 * publishes as the last step of a commit: https://sqlite.org/walformat.html#the_wal_index_header
 */
function lastCommitIn(indexPath: string): string {
  const inode = statSync(indexPath, { throwIfNoEntry: false })?.ino;
  if (inode === undefined) return '';
  let index = logIndexes.get(indexPath);
  if (index?.inode !== inode) {
    const descriptor = openSync(indexPath, 'r');
    if (index) closeSync(index.descriptor);
    logIndexes.set(indexPath, (index = { inode, descriptor }));
  }
  const fields = Buffer.alloc(24);
  readSync(index.descriptor, fields, { position: 16 });
  return fields.toString('base64');
}

export function watchFile(path: string): () => Promise<string> {
  const tracker = new FileTracker(path);
  /** The file is written so often that waiting for its stamp to settle is of no use. */
  let isRestless = false;

  async function version(): Promise<string> {
    const { path: realPath, stamp, log, unsettledMs } = tracker.look();
    if (log) return `${stamp} ${log.size}:${log.mtimeMs} ${lastCommitIn(`${realPath}-shm`)}`;
    if (unsettledMs === 0) {
      isRestless = false;
      return stamp;
    }
    // A version that never comes again is always safe: nothing cached under it is served.
    if (isRestless || unsettledMs > TIME_STEP_MS) return randomUUID();
    // What is read after this wait includes every write that could share the stamp.
    await sleep(Math.ceil(unsettledMs));
    isRestless = tracker.look().stamp !== stamp;
    return stamp;
  }

  return () =>
    version().catch((error: unknown) => {
      // The -shm file is deleted when its last user closes, which may be just as it is opened here.
      if ((error as NodeJS.ErrnoException).syscall === 'open') return randomUUID();
      throw fileFault(error, basename(path)) ?? error;
    });
}
