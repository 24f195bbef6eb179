import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Sqlite from 'better-sqlite3';

/**
 * `vectors` has one row for each text and model, by the text's digest. `passages` says where in a
 * search index each text is, and `note` holds what the file's owner needs to find its texts again.
 */
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS vectors (id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL,
    model TEXT NOT NULL, vector BLOB NOT NULL, UNIQUE (digest, model));
  CREATE TABLE IF NOT EXISTS passages (part INTEGER NOT NULL, start INTEGER NOT NULL,
    end INTEGER NOT NULL, digest TEXT NOT NULL, PRIMARY KEY (part, start)) WITHOUT ROWID;
  CREATE INDEX IF NOT EXISTS passages_by_digest ON passages (digest);
  CREATE TABLE IF NOT EXISTS note (id INTEGER PRIMARY KEY, json TEXT NOT NULL);
`;

export type VectorFile = Sqlite.Database;

/**
 * Opens a file of vectors for one job. What is deleted from it is overwritten. It holds nothing
 * that cannot be made again, so writes are not flushed, and a damaged file is removed.
 */
export function withVectorFile<T>(
  path: string,
  lockWaitMs: number,
  job: (file: VectorFile) => T,
): T {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const file = new Sqlite(path, { timeout: lockWaitMs });
  try {
    file.exec(`PRAGMA synchronous = OFF; PRAGMA secure_delete = ON; ${SCHEMA}`);
    return job(file);
  } catch (error) {
    const isDamaged = /^SQLITE_(CORRUPT|NOTADB)/.test((error as { code?: string }).code ?? '');
    file.close();
    if (isDamaged) rmSync(path, { force: true });
    throw error;
  } finally {
    file.close();
  }
}

export function readNote<Note>(file: VectorFile): Note | undefined {
  const json = file.prepare<[], string>('SELECT json FROM note').pluck().get();
  return json === undefined ? undefined : (JSON.parse(json) as Note);
}

export function writeNote(file: VectorFile, note: object): void {
  file.prepare('INSERT OR REPLACE INTO note VALUES (1, ?)').run(JSON.stringify(note));
}

export const vectorIn = ({ buffer, byteOffset, length }: Buffer): Int8Array =>
  new Int8Array(buffer, byteOffset, length);
