import type { LinkWeakness, WriteOptions } from '@hintgate/protocol';
import type { Kysely } from 'kysely';

export type StoreDialect = 'sqlite' | 'postgres';

/** It may await only its own queries: on SQLite, other writers wait for it. */
export type Job<Tables, T> = (db: Kysely<Tables>) => Promise<T>;

/** What each dialect provides. All logic above it is written once. */
export interface Connection {
  readonly dialect: StoreDialect;
  /** Each statement sees every write that was acknowledged before it, by any process. */
  read<Tables, T>(job: Job<Tables, T>): Promise<T>;
  /** As `read`, for one statement's first row. Only a store that answers on this thread has it. */
  readAtOnce?: <Row>(statement: string, value: string) => Row | undefined;
  /**
   * One transaction, durable when it resolves and undone if it throws. Writes that name the same
   * `lock` run one after another, across all processes.
   */
  write<Tables, T>(lock: string, job: Job<Tables, T>, options?: WriteOptions): Promise<T>;
  /**
   * Removes what deleted rows left in the store's own files, where the dialect allows that. It never
   * fails: if a backup is in the way, it returns, and the work is done when the backup ends.
   */
  scrub(): Promise<void>;
  /** What the link to a server lacks. */
  weakness?(): LinkWeakness | undefined;
  close(): Promise<void>;
}

export interface Store extends Connection {
  /** Made when the store was created. Gateways compare it to learn whether they share a store. */
  readonly id: string;
}

export type Migration = (db: Kysely<unknown>, dialect: StoreDialect) => Promise<void>;
