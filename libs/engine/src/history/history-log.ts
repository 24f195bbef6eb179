import {
  HintgateError,
  steadyNow,
  type Catalogue,
  type Deadline,
  type HistoryKey,
  type HistoryStore,
  type PastQuery,
  type QueryParams,
  type SourceInfo,
} from '@hintgate/protocol';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { Usage } from '@hintgate/relevance/tables/usage';
import { clip } from '@hintgate/text/clip';
import { mapPaced, Pace } from '@hintgate/text/pace';
import { maskText } from '@hintgate/masking/mask';
import type { LogMasks } from '@hintgate/masking/log-masks';
import { maskSql, shownValues } from '@hintgate/masking/mask-sql';
import type { StoredObjects } from '@hintgate/masking/origins/statement-origins';
import { skippingHarmlessShapes } from '@hintgate/masking/statement-shape';
import { dialectOf } from '@hintgate/sql/dialects';
import { randomUUID } from 'node:crypto';
import { boundValues } from './bound-values';
import { namesHiddenData } from './hidden-names';

/** Distinct queries kept for each scope and database. */
export const HISTORY_KEEP = 5000;
export const SQL_CHARS = 8000;
export const QUESTION_CHARS = 1000;
/** Bound values by which one statement is found, newest first. */
const VALUES_KEPT = 20;
/** Queries are written this many at a time. */
const SLICE = 200;
const PROCESS = randomUUID();

/** A statement that a caller ran. */
export type Ran = Partial<Pick<QueryParams, 'query' | 'question' | 'args'>>;

/** One scope's history on one database, as a request sees it. */
export interface PastQueries {
  /** Equal on gateways that hold the same history. */
  version: string;
  usage: Usage;
  /** Why the store has never been read, so that `usage` has only this gateway's own queries. */
  failure: HintgateError | undefined;
}

interface IndexedQueries {
  index: TableIndex;
  usage: Usage;
  isHidden: (sql: string) => boolean;
  /** Statements that `usage` has yet to take in, oldest first. */
  waiting: Set<string>;
}

const storeIsSlow = (): HintgateError =>
  new HintgateError(
    'timeout',
    'store_timeout',
    'The store did not give the history in time. Try again shortly.',
  );

/** Not yet masked. `bound` has the values of its latest runs. */
interface Recorded extends PastQuery {
  bound?: Map<string, string>[];
}

const latestOf = <T>(older: T[] | undefined, newer: T[] | undefined): T[] | undefined =>
  older && newer ? [...new Set([...newer, ...older])].slice(0, VALUES_KEPT) : (newer ?? older);

function combined(earlier: Recorded, later: Recorded): Recorded {
  return {
    sql: later.sql,
    question: later.question ?? earlier.question,
    count: earlier.count + later.count,
    at: later.at,
    values: latestOf(earlier.values, later.values),
    bound: latestOf(earlier.bound, later.bound),
  };
}

/** The latest distinct statements, oldest first. */
function newest(runs: Recorded[]): Recorded[] {
  const queries = new Map<string, Recorded>();
  for (const run of runs.toReversed()) {
    const later = queries.get(run.sql);
    if (later || queries.size < HISTORY_KEEP)
      queries.set(run.sql, later ? combined(run, later) : run);
  }
  return [...queries.values()].reverse();
}

/**
 * One scope's queries on one database. Recording only notes a query: it is masked, indexed and
 * written later, so that a flood of queries pays for no more than those that are kept.
 */
export class HistoryLog {
  /** As callers sent them. */
  #recorded: Recorded[] = [];
  /** Masked and counted in `#queries`, but not yet in the store. */
  #unwritten: PastQuery[] = [];
  readonly #queries = new Map<string, PastQuery>();
  #indexed: IndexedQueries | undefined;
  /** Tells which columns of views are sensitive. */
  masks: LogMasks | undefined;
  /** Gives them anew, since a view may have replaced a table since they were made. */
  confirmedMasks: (() => Promise<LogMasks>) | undefined;
  #cursor = 0;
  #changedAt = 0;
  #inStepWithStore = true;
  /** Reads and writes take turns, or a count could be taken twice. */
  #turn: Promise<unknown> = Promise.resolve();
  /** When the store was last read, if it has been. */
  readAt: number | undefined;

  constructor(
    private readonly key: HistoryKey,
    private readonly source: SourceInfo,
    private readonly store: HistoryStore,
  ) {}

  get size(): number {
    return this.#queries.size;
  }

  /** Masked, and oldest first. */
  get queries(): PastQuery[] {
    return [...this.#queries.values()];
  }

  get version(): string {
    return this.#inStepWithStore
      ? `${this.#cursor}`
      : `${this.#cursor} ${PROCESS} ${this.#changedAt}`;
  }

  record({ query: sql = '', question, args }: Ran, count = 1): void {
    const bound = boundValues(args);
    this.#changedAt = performance.now();
    this.#inStepWithStore = false;
    this.#recorded.push({
      sql: clip(sql, SQL_CHARS),
      question: question ? clip(question, QUESTION_CHARS) : null,
      count,
      at: Date.now(),
      bound: bound && [bound],
    });
    if (this.#recorded.length >= 2 * HISTORY_KEEP) this.#recorded = newest(this.#recorded);
  }

  /** The history, indexed for the tables of `index`. It does not ask the store. */
  async pastQueries(
    index: TableIndex,
    catalogue: Catalogue,
    storeFault?: HintgateError,
  ): Promise<PastQueries> {
    const { version } = this;
    const failure = this.readAt === undefined ? (storeFault ?? storeIsSlow()) : undefined;
    if (this.#recorded.length > 0) await this.#maskRecorded();
    if (this.#indexed?.index !== index) {
      this.#indexed = {
        index,
        usage: new Usage(index, dialectOf(this.source)),
        isHidden: namesHiddenData(catalogue, this.source),
        waiting: new Set(this.#queries.keys()),
      };
    }
    const { usage, isHidden, waiting } = this.#indexed;
    const pace = new Pace();
    for (const sql of waiting) {
      waiting.delete(sql);
      const query = this.#queries.get(sql);
      if (query && !isHidden(sql)) usage.add(query);
      if (pace.due) await pace.pause();
    }
    return { version, usage, failure };
  }

  /** Takes in what other gateways have written. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const { queries, cursor, isWhole } = await this.store.read(this.key, this.#cursor);
      // A query may have been written under a wider `unmask` than this source's.
      const mask = this.#maskBy(this.masks?.known);
      const masked = await mapPaced(queries, (query) => ({ ...query, sql: mask(query.sql) }));
      const mine = new Map(newest(this.#unwritten).map((query) => [query.sql, query]));
      if (isWhole) {
        const kept = new Set(masked.map(({ sql }) => sql));
        for (const sql of this.#queries.keys())
          if (!kept.has(sql) && !mine.has(sql)) this.#forget(sql);
      }
      for (const stored of masked) {
        this.#queries.delete(stored.sql);
        this.#add(stored);
        const own = mine.get(stored.sql);
        if (own) this.#add(own);
      }
      this.#trim();
      this.#cursor = cursor;
      this.#inStepWithStore = this.#recorded.length + this.#unwritten.length === 0;
      this.readAt = steadyNow();
    });
  }

  /** Resolves to the number of queries written. They are tried again if this rejects. */
  write(): Promise<number> {
    return this.#inTurn(async () => {
      await this.#maskRecorded(this.confirmedMasks);
      const batch = newest(this.#unwritten.splice(0));
      const count = batch.length;
      try {
        while (batch.length > 0) {
          // The store replaces a statement's values, so it gets all that are known.
          const queries = batch
            .slice(0, SLICE)
            .map((query) => ({ ...query, values: this.#queries.get(query.sql)?.values }));
          await this.store.add(this.key, queries, HISTORY_KEEP);
          batch.splice(0, SLICE);
        }
      } finally {
        this.#unwritten = [...batch, ...this.#unwritten];
      }
      return count;
    });
  }

  /** The text under which a statement would be kept. */
  recordedForm(sql: string): string {
    return this.#maskBy(this.masks)(clip(sql, SQL_CHARS).trim());
  }

  /** Deletes statements of `queries` from the store, which other gateways see at their next refresh. */
  async delete(statements: string[], deadline: Deadline): Promise<void> {
    if (statements.length === 0) return;
    await this.#inTurn(async () => {
      const doomed = new Set(statements);
      // The store may have one in another form, under a wider `unmask` than this source's.
      const { queries } = await this.store.read(this.key, 0);
      const mask = this.#maskBy(this.masks?.known);
      const stored = await mapPaced(queries, ({ sql }) => (doomed.has(mask(sql)) ? [sql] : []));
      await this.store.delete(this.key, stored.flat(), deadline);
    });
    await this.refresh();
  }

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(job);
    this.#turn = result.catch(() => {});
    return result;
  }

  /** Masks and counts what has been recorded so far. Several requests may share the work. */
  async #maskRecorded(confirm?: () => Promise<LogMasks>): Promise<void> {
    const dialect = dialectOf(this.source);
    const pace = new Pace();
    if (this.#recorded.length > 1) this.#recorded = newest(this.#recorded);
    let left = this.#recorded.length;
    if (left > 0 && confirm) this.masks = await confirm();
    const mask = this.#maskBy(this.masks);
    for (; left > 0 && this.#recorded.length > 0; left--) {
      const { bound, ...run } = this.#recorded.shift()!;
      const masked = {
        ...run,
        sql: mask(run.sql.trim()),
        question: run.question && maskText(run.question),
        // Sources with other settings may read these, so `unmask` does not apply.
        values: bound && shownValues(run.sql, dialect, bound, this.masks).slice(0, VALUES_KEPT),
      };
      this.#unwritten.push(masked);
      this.#add(masked);
      if (pace.due) await pace.pause();
    }
    if (this.#unwritten.length >= 3 * HISTORY_KEEP) this.#unwritten = newest(this.#unwritten);
    this.#trim();
  }

  #maskBy(stored: StoredObjects | undefined): (sql: string) => string {
    const [dialect, unmask] = [dialectOf(this.source), this.source.unmask ?? []];
    const mask = skippingHarmlessShapes((sql) => maskSql(sql, dialect, unmask, stored));
    // A text that the history already shows, letter for letter, has nothing left to mask.
    return (sql) => (this.#queries.has(sql) ? sql : mask(sql));
  }

  /** Counts a run in `#queries`, whose order is that of recency. */
  #add(run: PastQuery): void {
    const known = this.#queries.get(run.sql);
    this.#queries.delete(run.sql);
    this.#queries.set(run.sql, known ? combined(known, run) : run);
    this.#indexed?.waiting.delete(run.sql);
    this.#indexed?.waiting.add(run.sql);
  }

  #trim(): void {
    for (const sql of this.#queries.keys()) {
      if (this.#queries.size <= HISTORY_KEEP) return;
      this.#forget(sql);
    }
  }

  #forget(sql: string): void {
    this.#queries.delete(sql);
    this.#indexed?.waiting.delete(sql);
    this.#indexed?.usage.remove(sql);
  }
}
