import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import type Sqlite from 'better-sqlite3';
import { fileFault, FileTracker, openFile } from './file';

/** `data` changes with every commit. `layout` changes whenever the schema may have. */
export interface FileState {
  data: string;
  layout: string;
}

interface Watch {
  db: Sqlite.Database;
  /** `data_version` means something only within one connection. */
  id: string;
  stamp: string;
  dataVersion: Sqlite.Statement;
  seen?: unknown;
  state?: FileState;
}

/** Notices changes to a file from this process. It reads no schema, and never waits for a lock. */
export class Watcher {
  #watch: Watch | undefined;

  readonly #file: FileTracker;

  constructor(readonly path: string) {
    this.#file = new FileTracker(path);
  }

  state(): FileState {
    try {
      const { stamp } = this.#file.look();
      if (this.#watch?.stamp !== stamp) this.close();
      const watch = (this.#watch ??= this.#open(stamp));
      const version = watch.dataVersion.get();
      if (!watch.state || version !== watch.seen) {
        const layout = `${watch.id}:${String(watch.db.pragma('schema_version', { simple: true }))}`;
        watch.state = { data: `${watch.id}:${String(version)}`, layout };
        watch.seen = version;
        // The first read may have created the log.
        this.#file.look();
      }
      return watch.state;
    } catch (error) {
      this.close();
      throw fileFault(error, basename(this.path)) ?? error;
    }
  }

  #open(stamp: string): Watch {
    const db = openFile(this.path);
    return { db, id: randomUUID(), stamp, dataVersion: db.prepare('PRAGMA data_version').pluck() };
  }

  close(): void {
    this.#watch?.db.close();
    this.#watch = undefined;
  }
}
