import type { Caller, Scope } from './caller';
import type { Deadline } from './deadline';
import type { ContextParams } from './methods/context';
import type { Section } from './section';
import type { Work } from './source';
import type { Operation, Output, Step } from './step';

/** Runs a step, here or on a worker. It rejects with a HintgateError, by the deadline at the latest. */
export interface Dispatcher {
  run<Op extends Operation>(step: Step<Op>, work: Work): Promise<Output<Op>>;
}

/**
 * The cache tier that gateways share. Keys name the versions that a value was made from, so nothing
 * is ever invalidated. It never rejects, and gives up quickly: any fault is a miss.
 */
export interface SharedCache {
  get(key: string): Promise<string | undefined>;
  set(key: string, value: string): void;
}

export interface PastQuery {
  sql: string;
  /** The question that came with it most recently. */
  question: string | null;
  /** Its latest bound values that are not sensitive. It is found by them, and they are never shown. */
  values?: string[];
  count: number;
  /** When it last ran, in milliseconds since the epoch. */
  at: number;
}

/** One scope's history on one database, which `source` names by its identity. */
export interface HistoryKey extends Scope {
  source: string;
}

export interface HistoryStore {
  /** Adds each count to that of the same SQL, then keeps the newest `keep` queries. */
  add(key: HistoryKey, queries: PastQuery[], keep: number): Promise<void>;
  /**
   * What was written after `cursor`, oldest first, with total counts. For 0, and where a query has
   * been deleted since, it is all that there is, and `isWhole`.
   */
  read(
    key: HistoryKey,
    cursor: number,
  ): Promise<{ queries: PastQuery[]; cursor: number; isWhole: boolean }>;
  /** Deletes the queries with these statements, as `read` gave them. */
  delete(key: HistoryKey, statements: string[], deadline?: Deadline): Promise<void>;
}

export interface Logger {
  debug(fields: object, message: string): void;
  info(fields: object, message: string): void;
  warn(fields: object, message: string): void;
  error(fields: object, message: string): void;
}

export interface SearchRequest extends Scope {
  caller: Pick<Caller, 'documents'>;
  /** The names of the `feed` sources that this caller may read. */
  feeds: string[];
  params: ContextParams;
  work: Work;
}

/** The index behind the `search` hint. */
export interface Searcher {
  /**
   * Names all that a search would read now, and is the same on gateways that hold the same. Every
   * acknowledged put has changed it.
   */
  version(request: SearchRequest): Promise<string>;
  /** Sees at least the `version` that was confirmed for this request. */
  search(request: SearchRequest, version: string): Promise<Section>;
}

/** Counts that all gateways add to, for rate limits. */
export interface SharedCounter {
  /** The total after adding, or undefined while it cannot be reached. A key lasts `ttlMs`. */
  add(key: string, amount: number, ttlMs: number): Promise<number | undefined>;
}

export type BreakerState = 'closed' | 'open' | 'half_open';

export interface TeamStatus {
  queue: BreakerState;
  cache: BreakerState;
  /** What keeps the team from working in full, as sentences that name no source. Empty when well. */
  problems: string[];
  workers: { id: string; sources: string[]; active: number }[];
  queues: { name: string; sources: string[]; waiting: number; active: number }[];
}
