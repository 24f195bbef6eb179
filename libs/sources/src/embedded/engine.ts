// An embedded engine is a database that runs inside a Node process, as SQLite does. Nothing can
// interrupt it reliably, so it runs in child processes that can be killed: the readers.
import type { Catalogue, TableProfile, Dialect, Rows, Statement } from '@hintgate/protocol';
import type { DatabaseSettings } from '../database/settings';

/** What the gateway's or worker's own process knows of an engine. It never loads the driver. */
export interface EmbeddedEngine {
  /** The source's `type` in the config. */
  type: string;
  dialect: Dialect;
  /** A SOURCE on the command line with one of these endings, such as `.db`, gets this engine. */
  extensions: string[];
  /** The NAME of the `NAME.entry.ts` that calls `serveDatabases`. */
  readerProgram: string;
  /** `costly` if a new reader may take seconds to load a source. */
  readerCost?: 'cheap' | 'costly';
  /** What a source holds, where "the database at this path" would not fit. */
  describe?(path: string): string;
  /** Throws an error that names the cause if the engine cannot read what is at the path. */
  check(path: string): void;
  /**
   * Returns a function that gives the version of the data at the path. The version must change with
   * every commit, and should stay the same otherwise, since cached results last as long as it does.
   */
  watch(path: string): () => Promise<string>;
  /** Removes what a reader may have left beside the file because it was killed. */
  cleanUpAfterKill?(path: string): Promise<void>;
}

/** What a reader needs to know of a source. */
export interface EmbeddedSettings extends DatabaseSettings {
  path: string;
}

/** What a reader does. Results are safe to show, as those of a `Database` are. */
export interface Reads {
  /** A digest of the schema, which is also the catalogue's `version`. */
  fingerprint: { input: null; output: string };
  /** With the `hide` patterns that have a wildcard and name nothing, which are logged. */
  catalogue: { input: null; output: Catalogue & { unmatched: string[] } };
  estimates: { input: string[]; output: (number | null)[] };
  /** A view may take any time to compute, so this gives only its columns. */
  sample: { input: string; output: Rows | { view: Rows['columns'] } };
  sampleView: { input: string; output: Rows };
  profile: { input: string; output: TableProfile };
  query: { input: Statement; output: Rows };
}

export type ReadName = keyof Reads;

export interface ReadContext {
  /** There is time for a short wait. To wait, throw an error whose reason is `DATABASE_LOCKED`. */
  canWait: boolean;
}

/** One source's database inside a reader. It is given one read at a time. */
export type OpenDatabase = {
  [Name in ReadName]: (
    input: Reads[Name]['input'],
    context: ReadContext,
  ) => Reads[Name]['output'] | Promise<Reads[Name]['output']>;
} & {
  /** The reads between two calls were all asked for before the first began, so may share a snapshot. */
  endRun?(): void;
  /** The reader has had no work for a while. The next read opens again what this lets go of. */
  release?(): void;
  close(): void | Promise<void>;
};

/**
 * Brackets work that each reader must do once, such as taking in a large schema. The pool does not
 * count that time against the job that happened to need it.
 */
export type SetLoading = (isLoading: boolean) => void;

/** A read that fails for this reason is tried again for up to three seconds. */
export const DATABASE_LOCKED = 'database_locked';
