import { HintgateError } from '@hintgate/protocol/errors';
import { DATABASE_LOCKED } from '../embedded/engine';

/** The code of an error from SQLite or from the file system. */
export const codeOf = (error: unknown): string => String((error as { code?: unknown }).code);

export const errorWithCode = (code: string): Error => Object.assign(new Error(code), { code });

const FAULTS: [code: RegExp, reason: string, advice: string][] = [
  [/^(?:ENOENT|ENOTDIR)/, 'database_missing', 'does not exist. Check its path.'],
  [
    /^SQLITE_(?:BUSY|LOCKED|PROTOCOL|READONLY_RECOVERY)/,
    DATABASE_LOCKED,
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
    'cannot be read. Check its permissions; while it has a -wal file, its folder must also be writable.',
  ],
];

/** The error for a fault of the file itself, which it calls `name`. Undefined for any other. */
export function fileFault(error: unknown, name: string): HintgateError | undefined {
  const fault = FAULTS.find(([code]) => code.test(codeOf(error)));
  return fault && new HintgateError('unavailable', fault[1], `The file ${name} ${fault[2]}`);
}
