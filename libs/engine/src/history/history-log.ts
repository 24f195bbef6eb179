import {
  type Catalogue,
  type HistoryKey,
  type HistoryStore,
  type PastQuery,
  type QueryParams,
  type SourceInfo,
} from '@hintgate/protocol';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { Usage } from '@hintgate/relevance/tables/usage';
import { clip } from '@hintgate/text/clip';
import { maskText } from '@hintgate/masking/mask';
import { maskSql, shownValues } from '@hintgate/masking/mask-sql';
import { dialectOf } from '@hintgate/sql/dialects';
import { randomUUID } from 'node:crypto';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { boundValues } from './bound-values';
import { namesHiddenData } from './hidden-names';

/** Distinct queries kept for each scope and database. */
export const HISTORY_KEEP = 5000;
const SQL_CHARS = 8000;
const QUESTION_CHARS = 1000;
/** Bound values by which one statement is found, newest first. */
const VALUES_KEPT = 20;
/** Queries are masked and written this many at a time, with requests in between. */
const SLICE = 200;
const PROCESS = randomUUID();

/** A statement that a caller ran. */
export type Ran = Partial<Pick<QueryParams, 'query' | 'question' | 'args'>>;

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

/** Adds a run to `queries`, whose order is that of recency. */
function merge(queries: Map<string, Recorded>, run: Recorded): Recorded {
  const known = queries.get(run.sql);
  const merged = known ? combined(known, run) : run;
  queries.delete(run.sql);
  queries.set(run.sql, merged);
  return merged;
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
  #usage: { index: TableIndex; usage: Usage; isHidden(sql: string): boolean } | undefined;
  #cursor = 0;
  #changedAt = 0;
  #inStepWithStore = true;
  /** Reads and writes take turns, or a count could be taken twice. */
  #turn: Promise<unknown> = Promise.resolve();
  /** When the store was last read; 0 until it has been. */
  readAt = 0;

  constructor(
    private readonly key: HistoryKey,
    private readonly source: SourceInfo,
    private readonly store: HistoryStore,
  ) {}

  get size(): number {
    return this.#queries.size;
  }

  /** Equal on gateways that hold the same history. */
  get stamp(): string {
    return this.#inStepWithStore
      ? `${this.#cursor}`
      : `${this.#cursor} ${PROCESS} ${this.#changedAt}`;
  }

  record({ query: sql = '', question, args }: Ran): void {
    const bound = boundValues(args);
    this.#changedAt = performance.now();
    this.#inStepWithStore = false;
    this.#recorded.push({
      sql: clip(sql, SQL_CHARS),
      question: question ? clip(question, QUESTION_CHARS) : null,
      count: 1,
      at: Date.now(),
      bound: bound && [bound],
    });
    if (this.#recorded.length >= 2 * HISTORY_KEEP) this.#recorded = newest(this.#recorded);
  }

  /** The history as a ranking signal for the tables of `index`. */
  usage(index: TableIndex, catalogue: Catalogue): Usage {
    this.#absorb();
    if (this.#usage?.index !== index) {
      const usage = new Usage(index, dialectOf(this.source));
      this.#usage = { index, usage, isHidden: namesHiddenData(catalogue, this.source) };
      for (const query of this.#queries.values()) this.#index(query);
    }
    return this.#usage.usage;
  }

  /** Takes in what other gateways have written. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const { queries, cursor } = await this.store.read(this.key, this.#cursor);
      const mine = new Map(newest(this.#unwritten).map((query) => [query.sql, query]));
      for (const query of queries) {
        // It may have been written under a wider `unmask` than this source's.
        const stored = this.#queries.has(query.sql)
          ? query
          : { ...query, sql: this.#mask(query.sql) };
        this.#queries.delete(stored.sql);
        const own = mine.get(stored.sql);
        merge(this.#queries, stored);
        this.#index(own ? merge(this.#queries, own) : stored);
      }
      this.#trim();
      this.#cursor = cursor;
      this.#inStepWithStore = this.#recorded.length + this.#unwritten.length === 0;
      this.readAt = Date.now();
    });
  }

  /** Resolves to the number of queries written. They are tried again if this rejects. */
  write(): Promise<number> {
    return this.#inTurn(async () => {
      this.#recorded = newest(this.#recorded);
      for (let left = this.#recorded.length; left > 0; left -= SLICE) {
        this.#absorb(SLICE);
        if (left > SLICE) await nextTurn();
      }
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

  #inTurn<T>(job: () => Promise<T>): Promise<T> {
    const result = this.#turn.then(job);
    this.#turn = result.catch(() => {});
    return result;
  }

  #absorb(most = Infinity): void {
    if (this.#recorded.length === 0) return;
    const dialect = dialectOf(this.source);
    for (const { bound, ...run } of newest(this.#recorded.splice(0, most))) {
      const masked = {
        ...run,
        sql: this.#mask(run.sql.trim()),
        question: run.question && maskText(run.question),
        // Sources with other settings may read these, so `unmask` does not apply.
        values: bound && shownValues(run.sql, dialect, bound).slice(0, VALUES_KEPT),
      };
      this.#unwritten.push(masked);
      this.#index(merge(this.#queries, masked));
    }
    if (this.#unwritten.length >= 3 * HISTORY_KEEP) this.#unwritten = newest(this.#unwritten);
    this.#trim();
  }

  #mask(sql: string): string {
    return maskSql(sql, dialectOf(this.source), this.source.unmask ?? []);
  }

  #index(query: PastQuery): void {
    if (this.#usage && !this.#usage.isHidden(query.sql)) this.#usage.usage.add(query);
  }

  #trim(): void {
    for (const sql of this.#queries.keys()) {
      if (this.#queries.size <= HISTORY_KEEP) return;
      this.#queries.delete(sql);
      this.#usage?.usage.remove(sql);
    }
  }
}
