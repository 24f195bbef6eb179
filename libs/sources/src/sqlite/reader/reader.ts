import { basename } from 'node:path';
import type { RpcError } from '@hintgate/protocol';
import { HintgateError, messageOf } from '@hintgate/protocol/errors';
import { digest } from '@hintgate/text/digest';
import { SQLITE } from '@hintgate/sql/dialects';
import type Sqlite from 'better-sqlite3';
import { hiddenNames } from '../../database/hidden';
import { unmatchedPatterns, visibilityOf, type Visibility } from '../../database/visibility';
import { fileFault, FileTracker, LOCKED, openFile } from '../file';
import type { Operation, Operations, SqliteFile } from '../messages';
import { estimate } from './estimate';
import { addFunctions } from './functions';
import { Guard } from './guard';
import { runQuery } from './query';
import { sampleTable, sampleView, scanValues } from './sample';
import { readSchema, type Schema } from './schema';

/** Does work that is done once for each connection, and takes long where there are many tables. */
type Load = <T>(work: () => T) => T;

/** A connection for as long as the file and its schema stay the same. */
class Connection implements Operations {
  readonly db: Sqlite.Database;
  readonly #begin: Sqlite.Statement;
  readonly #commit: Sqlite.Statement;
  readonly #cookie: Sqlite.Statement;
  #seen: { stamp: string; cookie: unknown; layout: string } | undefined;
  #schema: Schema | undefined;
  #guard: Guard | undefined;

  constructor(
    path: string,
    readonly identity: string,
    readonly visibility: Visibility,
    readonly hide: string[],
    readonly load: Load,
  ) {
    this.db = openFile(path);
    addFunctions(this.db);
    this.#begin = this.db.prepare('BEGIN');
    this.#commit = this.db.prepare('COMMIT');
    this.#cookie = this.db.prepare('PRAGMA schema_version').pluck();
  }

  /** Starts a snapshot. False means that the schema changed, and this connection is of no use. */
  begin(stamp: string): boolean {
    const seen = this.#seen;
    // A copy written over the file may have the same change counter, so cached pages must go.
    if (seen && seen.stamp !== stamp) this.db.pragma('shrink_memory');
    this.#begin.run();
    const cookie = this.#cookie.get();
    if (seen?.stamp === stamp && seen.cookie === cookie) return true;
    this.#seen = { stamp, cookie, layout: this.#digestOf('rootpage, sql') };
    return !seen || (seen.layout === this.#seen.layout && seen.cookie === cookie);
  }

  end(): void {
    if (this.db.inTransaction) this.#commit.run();
  }

  #digestOf(columns: string): string {
    const all = `SELECT json_group_array(json_array(${columns}) ORDER BY name) FROM main.sqlite_schema`;
    return digest(this.db.prepare(all).pluck().get());
  }

  readonly schema = (): Schema =>
    (this.#schema ??= this.load(() => readSchema(this.db, this.visibility)));

  fingerprint: Operations['fingerprint'] = () => this.#digestOf('sql');

  catalogue: Operations['catalogue'] = () => ({
    version: this.fingerprint(null),
    tables: [...this.schema().shown.values()],
    hidden: hiddenNames(this.schema().hidden, SQLITE),
    unmatched: unmatchedPatterns(this.hide, [...this.schema().all.values()]),
  });

  estimates: Operations['estimates'] = (tables) =>
    tables.map((table) => estimate(this.db, this.schema(), table));

  sample: Operations['sample'] = (table) =>
    sampleTable(this.db, this.schema(), table, this.visibility);

  sampleView: Operations['sampleView'] = (view) =>
    sampleView(
      (sql) => this.#guarded()?.prepare(sql, []) ?? this.db.prepare(sql),
      this.schema(),
      view,
      this.visibility,
    );

  values: Operations['values'] = (table) =>
    scanValues(this.db, this.schema(), table, this.visibility);

  query: Operations['query'] = (statement) =>
    runQuery(this.db, statement, this.schema, this.#guarded());

  #guarded(): Guard | undefined {
    if (this.visibility.hidesAnything) this.#guard ??= new Guard(this.db, this.schema());
    return this.#guard;
  }
}

/** Runs operations on one file, each on a snapshot that began after it was asked for. */
export class Reader {
  readonly #visibility: Visibility;
  readonly #tracker: FileTracker;
  #connection: Connection | undefined;

  constructor(
    readonly file: SqliteFile,
    readonly load: Load,
  ) {
    this.#visibility = visibilityOf(file, 'main');
    this.#tracker = new FileTracker(file.path);
  }

  run(operation: Operation, argument: unknown): [result: unknown, error?: RpcError] {
    try {
      return [this.#inSnapshot()[operation](argument as never)];
    } catch (error) {
      const fault =
        error instanceof HintgateError
          ? error
          : (fileFault(error, basename(this.file.path)) ?? readFailed(error));
      if (fault.reason === LOCKED) this.endSnapshot();
      // An error that ended the snapshot has also undone the guard's temporary views.
      else if (fault.kind !== 'params' || !this.#connection?.db.inTransaction) this.close();
      return [null, fault.toJSON()];
    }
  }

  #inSnapshot(): Connection {
    if (this.#connection?.db.inTransaction) return this.#connection;
    const { identity, stamp } = this.#tracker.look();
    if (this.#connection?.identity === identity && this.#connection.begin(stamp)) {
      return this.#connection;
    }
    this.close();
    return this.load(() => {
      const { path, hide } = this.file;
      this.#connection = new Connection(path, identity, this.#visibility, hide, this.load);
      this.#connection.begin(stamp);
      // The first read may have created the log.
      this.#tracker.look();
      return this.#connection;
    });
  }

  endSnapshot(): void {
    this.#connection?.end();
  }

  close(): void {
    this.#connection?.db.close();
    this.#connection = undefined;
  }
}

function readFailed(error: unknown): HintgateError {
  const message = `SQLite could not read the database: ${messageOf(error)}`;
  return new HintgateError('failed', 'read_failed', message);
}
