import {
  matchesPattern,
  type HistoryKey,
  type HistoryStore,
  type PastQuery,
  type SourceInfo,
} from '@hintgate/protocol';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { Usage } from '@hintgate/relevance/tables/usage';
import { clip } from '@hintgate/text/clip';
import { maskText } from '@hintgate/text/mask';
import { maskSql } from '@hintgate/text/mask-sql';
import { sqlTokens, unquote } from '@hintgate/text/sql-tokens';
import { randomUUID } from 'node:crypto';

/** Distinct queries kept for each scope and database. */
export const HISTORY_KEEP = 5000;
const SQL_CHARS = 8000;
const QUESTION_CHARS = 1000;
const PROCESS = randomUUID();

/** Adds a run to `queries`, whose order is that of recency. */
function merge(queries: Map<string, PastQuery>, run: PastQuery): PastQuery {
  const known = queries.get(run.sql);
  const merged = known
    ? { ...run, count: known.count + run.count, question: run.question ?? known.question }
    : run;
  queries.delete(run.sql);
  queries.set(run.sql, merged);
  return merged;
}

function newest(runs: PastQuery[]): PastQuery[] {
  const queries = new Map<string, PastQuery>();
  for (const run of runs) merge(queries, run);
  return [...queries.values()].slice(-HISTORY_KEEP);
}

/**
 * One scope's queries on one database. Recording only notes a query: it is masked, indexed and
 * written later, so that a flood of queries pays for no more than those that are kept.
 */
export class HistoryLog {
  /** As callers sent them. */
  #recorded: PastQuery[] = [];
  /** Masked and counted in `#queries`, but not yet in the store. */
  #unwritten: PastQuery[] = [];
  readonly #queries = new Map<string, PastQuery>();
  #usage: { index: TableIndex; usage: Usage } | undefined;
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

  record(sql: string, question: string | undefined): void {
    this.#changedAt = performance.now();
    this.#inStepWithStore = false;
    this.#recorded.push({
      sql: clip(sql, SQL_CHARS),
      question: question ? clip(question, QUESTION_CHARS) : null,
      count: 1,
      at: Date.now(),
    });
    if (this.#recorded.length >= 3 * HISTORY_KEEP) this.#recorded = newest(this.#recorded);
  }

  /** The history as a ranking signal for the tables of `index`. */
  usage(index: TableIndex): Usage {
    this.#absorb();
    if (this.#usage?.index !== index) {
      this.#usage = { index, usage: new Usage(index, this.source.dialect ?? 'sqlite') };
      for (const query of this.#queries.values()) this.#index(query);
    }
    return this.#usage.usage;
  }

  /** Takes in what other gateways have written. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const { queries, cursor } = await this.store.read(this.key, this.#cursor);
      const mine = new Map(newest(this.#unwritten).map((query) => [query.sql, query]));
      for (const stored of queries) {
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
      this.#absorb();
      const batch = newest(this.#unwritten.splice(0));
      const count = batch.length;
      try {
        while (batch.length > 0) {
          await this.store.add(this.key, batch.slice(0, 200), HISTORY_KEEP);
          batch.splice(0, 200);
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

  #absorb(): void {
    if (this.#recorded.length === 0) return;
    const { dialect = 'sqlite', unmask = [] } = this.source;
    for (const run of newest(this.#recorded.splice(0))) {
      const sql = maskSql(run.sql.trim(), dialect, unmask);
      const masked = { ...run, sql, question: run.question && maskText(run.question) };
      this.#unwritten.push(masked);
      this.#index(merge(this.#queries, masked));
    }
    if (this.#unwritten.length >= 3 * HISTORY_KEEP) this.#unwritten = newest(this.#unwritten);
    this.#trim();
  }

  #index(query: PastQuery): void {
    if (this.#usage && !this.#namesHiddenData(query.sql)) this.#usage.usage.add(query);
  }

  #trim(): void {
    for (const sql of this.#queries.keys()) {
      if (this.#queries.size <= HISTORY_KEEP) return;
      this.#queries.delete(sql);
      this.#usage?.usage.remove(sql);
    }
  }

  /** Such a query ran before the data was hidden. */
  #namesHiddenData(sql: string): boolean {
    const { hide = [], dialect = 'sqlite' } = this.source;
    if (hide.length === 0) return false;
    const names = ['main', 'public'];
    for (const token of sqlTokens(sql, dialect)) {
      if (token.kind === 'word' || token.kind === 'name') names.push(unquote(token).toLowerCase());
    }
    return hide.some((pattern) =>
      pattern
        .toLowerCase()
        .split('.')
        .slice(-2)
        .every((part) => names.some((name) => matchesPattern(part, name))),
    );
  }
}
