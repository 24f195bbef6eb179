import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { digest } from '@hintgate/text/digest';
import Sqlite from 'better-sqlite3';
import type { TrackedFile } from '../file';
import { addFunctions } from './functions';
import { shareLog } from './log';
import { Statements } from './statements';

export type LockMode =
  /** Outside WAL mode, SQLite holds a lock during each read and none in between. */
  | 'each_read'
  /** A WAL database with no log is read without locks, so no -wal or -shm file is made for it. */
  | 'none'
  /** The same, from a copy in memory, which no later write can disturb. */
  | 'copy'
  /** A WAL database that is in use is locked for as long as the connection is open. */
  | 'shared_log';

function openReadOnly(path: string, lockMode: LockMode): Sqlite.Database {
  if (lockMode === 'copy') {
    // These two bytes of the header say that it is not in WAL mode, which memory cannot be.
    return new Sqlite(readFileSync(path).fill(1, 18, 20), { readonly: true });
  }
  const name = lockMode === 'none' ? `${pathToFileURL(path).href}?immutable=1` : path;
  return new Sqlite(name, { readonly: true, fileMustExist: true, timeout: 0 });
}

/** A read-only connection, which is good for as long as the file's stamp and schema stay the same. */
export class Connection {
  readonly db: Sqlite.Database;
  readonly statements: Statements;
  /** A digest of the schema's text. */
  readonly fingerprint: string;
  /** A digest of the pages at which tables and indexes start, which `VACUUM` may change. */
  readonly rootPages: string;
  readonly close: () => void;
  readonly #begin: Sqlite.Statement;
  readonly #commit: Sqlite.Statement;
  readonly #schemaVersion: Sqlite.Statement;
  readonly #firstSchemaVersion: unknown;

  /** Never waits for a lock. It starts inside a snapshot. */
  constructor(
    readonly file: TrackedFile,
    readonly lockMode: LockMode,
  ) {
    const db = (this.db = openReadOnly(file.path, lockMode));
    this.statements = new Statements(db);
    try {
      addFunctions(db);
      this.#begin = db.prepare('BEGIN');
      this.#commit = db.prepare('COMMIT');
      this.#begin.run();
      this.#schemaVersion = db.prepare('PRAGMA schema_version').pluck();
      this.#firstSchemaVersion = this.#schemaVersion.get();
      this.fingerprint = this.#digestOf('sql');
      this.rootPages = this.#digestOf('rootpage');
    } catch (error) {
      db.close();
      throw error;
    }
    this.close = lockMode === 'shared_log' ? shareLog(db, file) : () => db.close();
  }

  /** Starts a snapshot. False means that the schema has changed, and this connection is of no use. */
  begin(): boolean {
    this.#begin.run();
    return this.#schemaVersion.get() === this.#firstSchemaVersion;
  }

  endSnapshot(): void {
    this.#commit.run();
  }

  #digestOf(column: string): string {
    const all = `SELECT json_group_array(${column} ORDER BY name) FROM main.sqlite_schema`;
    return digest(this.db.prepare(all).pluck().get());
  }
}
