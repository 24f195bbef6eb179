import { statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { HintgateError } from '@hintgate/protocol/errors';
import type Sqlite from 'better-sqlite3';

export const LOCKED = 'database_locked';

export const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

/** Never waits for a lock, and never creates a file. */
export function openFile(path: string): Sqlite.Database {
  const Driver = createRequire(import.meta.url)('better-sqlite3') as typeof Sqlite;
  return new Driver(path, { readonly: true, fileMustExist: true, timeout: 0 });
}

const errorWith = (code: string): Error => Object.assign(new Error(code), { code });

/** Follows what is at a path. SQLite itself does not notice a file that is replaced or overwritten. */
export class FileTracker {
  /** The write-ahead log that was last seen, and the file that it belongs to. */
  #log: { inode: number; owner: string } | undefined;

  constructor(readonly path: string) {}

  /** `identity` changes when the file is replaced, and `stamp` also when it is written to. */
  look(): { identity: string; stamp: string } {
    const file = statSync(this.path);
    if (!file.isFile()) throw errorWith('SQLITE_NOTADB');
    const identity = `${file.dev}:${file.ino}`;
    const log = statSync(`${this.path}-wal`, { throwIfNoEntry: false });
    const isLeftOver = log && log.ino === this.#log?.inode && identity !== this.#log.owner;
    // SQLite would apply the old file's changes to the new one.
    if (isLeftOver && log.size > 0 && log.mtimeMs <= file.ctimeMs) throw errorWith('LEFTOVER_WAL');
    this.#log = log && { inode: log.ino, owner: identity };
    return { identity, stamp: `${identity}:${file.size}:${file.mtimeMs}:${file.ctimeMs}` };
  }
}

const FAULTS: [code: RegExp, reason: string, advice: string][] = [
  [/^(?:ENOENT|ENOTDIR)/, 'database_missing', 'does not exist. Check its path.'],
  [
    /^SQLITE_(?:BUSY|LOCKED|PROTOCOL|READONLY_RECOVERY)/,
    LOCKED,
    'is locked by a writer. Try again; in WAL mode, writers never block readers.',
  ],
  [
    /^SQLITE_NOTADB/,
    'not_a_database',
    'is not a SQLite database, or is encrypted. Check its path; load an SQL dump with sqlite3 first.',
  ],
  [
    /^LEFTOVER_WAL/,
    'leftover_wal',
    'was replaced, but the -wal file of the old one is still beside it. Delete its -wal and -shm files.',
  ],
  [/^SQLITE_CORRUPT/, 'database_corrupt', 'is damaged. Restore it, or try .recover in sqlite3.'],
  [
    /^SQLITE_READONLY_ROLLBACK/,
    'database_unreadable',
    'has an unfinished write. Open it once with its own program, or with sqlite3.',
  ],
  [
    /^(?:EACCES|EPERM|ELOOP|EIO|SQLITE_(?:CANTOPEN|IOERR|PERM|READONLY_))/,
    'database_unreadable',
    'cannot be read. Check its permissions; in WAL mode its folder must also be writable.',
  ],
];

/** The error for a fault of the file itself, which it calls `name`. Undefined for any other. */
export function fileFault(error: unknown, name: string): HintgateError | undefined {
  const fault = FAULTS.find(([code]) => code.test(codeOf(error)));
  return fault && new HintgateError('unavailable', fault[1], `The file ${name} ${fault[2]}`);
}

export function checkFile(path: string): void {
  try {
    new FileTracker(path).look();
    // Through SQLite, since closing a plain descriptor would drop this process's locks on the file.
    const db = openFile(path);
    try {
      db.pragma('schema_version');
    } finally {
      db.close();
    }
  } catch (error) {
    const fault = fileFault(error, path);
    if (fault?.reason !== LOCKED) throw fault ?? error;
  }
}
