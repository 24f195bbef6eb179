import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { steadyNow } from '@hintgate/protocol';
import Sqlite from 'better-sqlite3';

/** The index of one collection or one feed. Each has a file, so none can affect another. */
export interface IndexState {
  /** Changes when the file is made anew or emptied. */
  generation: string;
  /** Set by the last write. The next must quote it, so that no two processes undo each other. */
  mark: string;
  /** The sum of the entries' positions. */
  checksum: string;
  /** The last number given to a part. */
  serial: number;
  parts: number;
  /** The total length of all parts, in terms. */
  length: number;
}

const SCHEMA = `
  CREATE TABLE state (json TEXT NOT NULL);
  CREATE TABLE entries (key TEXT PRIMARY KEY, stamp TEXT NOT NULL, position INTEGER NOT NULL,
    first INTEGER NOT NULL, last INTEGER NOT NULL, unread TEXT) WITHOUT ROWID;
  CREATE INDEX unread_entries ON entries (key) WHERE unread IS NOT NULL;
  CREATE TABLE documents (id INTEGER PRIMARY KEY, heading TEXT NOT NULL);
  CREATE TABLE parts (id INTEGER PRIMARY KEY, document INTEGER NOT NULL, start INTEGER NOT NULL,
    text TEXT NOT NULL);
  CREATE VIRTUAL TABLE postings USING fts5(tokens, content = '', columnsize = 0, detail = none,
    tokenize = "ascii tokenchars '_'");
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(postings, row);
  INSERT INTO postings (postings, rank) VALUES ('hashsize', 16000000);
  INSERT INTO state VALUES ('');
`;

const LOCK_WAIT_MS = 30_000;

const codeOf = (error: unknown): string => (error as { code?: string }).code ?? '';

const inodeOf = (path: string): number | undefined =>
  statSync(path, { throwIfNoEntry: false })?.ino;

/** When two processes make a file at once, SQLite refuses one of them without waiting. */
function useWal(db: Sqlite.Database): void {
  for (const end = steadyNow() + LOCK_WAIT_MS; ;) {
    try {
      db.pragma('journal_mode = WAL');
      return;
    } catch (error) {
      if (!codeOf(error).startsWith('SQLITE_BUSY') || steadyNow() > end) throw error;
    }
  }
}

export class IndexFile {
  readonly db: Sqlite.Database;
  readonly inode: number | undefined;
  readonly #statements = new Map<string, Sqlite.Statement>();

  constructor(path: string) {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.db = new Sqlite(path, { timeout: LOCK_WAIT_MS });
    this.inode = inodeOf(path);
    try {
      useWal(this.db);
      this.db.exec(
        'PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA cache_size = -8000',
      );
      const isNew = (): boolean => this.db.pragma('schema_version', { simple: true }) === 0;
      if (!isNew()) return;
      this.write(() => {
        if (!isNew()) return;
        this.db.exec(SCHEMA);
        this.clear();
      });
    } catch (error) {
      this.db.close();
      throw error;
    }
  }

  statement<Row>(sql: string): Sqlite.Statement<unknown[], Row> {
    let statement = this.#statements.get(sql);
    if (!statement) this.#statements.set(sql, (statement = this.db.prepare(sql)));
    return statement as Sqlite.Statement<unknown[], Row>;
  }

  /** The result of a statement that gives one JSON text. */
  json<T>(sql: string, ...args: unknown[]): T {
    return JSON.parse(
      this.statement<string>(sql)
        .pluck()
        .get(...args) as string,
    ) as T;
  }

  get state(): IndexState {
    return this.json('SELECT json FROM state');
  }

  set state(state: IndexState) {
    this.statement('UPDATE state SET json = ?').run(JSON.stringify(state));
  }

  write<T>(change: () => T): T {
    return this.db.transaction(change).immediate();
  }

  clear(): void {
    this.db.exec(`DELETE FROM entries; DELETE FROM documents; DELETE FROM parts;
      INSERT INTO postings (postings) VALUES ('delete-all')`);
    this.state = {
      generation: randomUUID(),
      mark: '',
      checksum: '0',
      serial: 0,
      parts: 0,
      length: 0,
    };
  }
}

const OPEN_FILES = 32;
/** The least recently used first. */
const open = new Map<string, IndexFile>();

function closeIndex(path: string): void {
  open.get(path)?.db.close();
  open.delete(path);
}

/** Anyone may delete an index at any time, and it is then made anew. */
export function openIndex(path: string): IndexFile {
  if (open.get(path)?.inode !== inodeOf(path)) closeIndex(path);
  const file = open.get(path) ?? new IndexFile(path);
  open.delete(path);
  open.set(path, file);
  return file;
}

/** For the time between jobs, since one search may use any number of files. */
export function closeIndexes(keep = OPEN_FILES): void {
  for (const path of open.keys()) if (open.size > keep) closeIndex(path);
}

export function removeIndex(path: string): void {
  closeIndex(path);
  for (const suffix of ['-wal', '-shm', '']) rmSync(path + suffix, { force: true });
}

/** An index holds nothing that cannot be made again, so a damaged one is removed. */
export function removeIfDamaged(path: string, error: unknown): boolean {
  const damaged = /^SQLITE_(CORRUPT|NOTADB)/.test(codeOf(error));
  if (damaged) removeIndex(path);
  return damaged;
}
