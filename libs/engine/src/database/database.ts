import {
  DEFAULTS,
  Deadline,
  endsWithin,
  type Call,
  type DatabaseVersion,
  type Embeddings,
  type HiddenNames,
  type HintgateError,
  type Indexing,
  type KnowledgeEntry,
  type QueryParams,
  type Recheck,
  type Rows,
  type Scope,
  Span,
} from '@hintgate/protocol';
import { LogMasks } from '@hintgate/masking/log-masks';
import { dialectOf } from '@hintgate/sql/dialects';
import type { History } from '../history/history';
import type { HistoryLog, PastQueries } from '../history/history-log';
import type { Problem } from '../knowledge/layer';
import {
  TeamKnowledge,
  type KnowledgePorts,
  type OpenKnowledge,
} from '../knowledge/team-knowledge';
import { DatabaseVectors, WITHOUT_EMBEDDINGS, type OpenVectors } from '../meaning/database-vectors';
import { hiddenNamesOf } from '../meaning/hidden-names';
import { expected, valueOf, type Outcome } from '../outcome';
import {
  derivedStep,
  inputStep,
  uncachedStep,
  type PlanStep,
  type StepContext,
  type StepRequest,
} from '../plan-step';
import { versionOf, type ReadContext, type SourceHandle } from '../sources/source-handle';
import { type RankingIndex, RankingIndexes } from './ranking-index';
import { DatabaseSnapshot, indexCatalogue, type IndexedCatalogue } from './snapshot';
import { FIRST_BURST_MS, ValueIndexer, type StoredValues } from './value-indexer';

/** The longest that a request waits for a ranking signal that it can do without. */
const SIGNAL_WAIT_MS = 3000;
/** The share of its time that a request waits for knowledge that has changed to be read. */
const KNOWLEDGE_SHARE = 0.75;
/** Past this many tables, only a request with a question waits for the value index. */
const SMALL_DATABASE = 100;
/** How long a report on the indexes waits to learn of the latest changes. */
const STATUS_WAIT_MS = 500;

/** All that a request knows of one database. */
export interface OpenDatabase {
  snapshot: DatabaseSnapshot;
  values: StoredValues;
  ranking: RankingIndex;
  history: PastQueries;
  knowledge: OpenKnowledge;
  vectors: OpenVectors;
}

/** One database's steps, and the state that they share between requests. */
export class Database {
  readonly name: string;
  readonly indexer: ValueIndexer;
  readonly #knowledge: TeamKnowledge;
  readonly #vectors: DatabaseVectors | undefined;
  readonly #rankingIndexes = new RankingIndexes();
  /** Held outside the LRU too, since indexing a large catalogue again is costly. */
  #indexed: IndexedCatalogue | undefined;
  /** From the latest catalogue that was read. Before the first, every table is unknown. */
  #logMasks: LogMasks;
  #hiddenNames: HiddenNames | undefined;

  /** For the statements that are masked by the catalogue that is known now. */
  recheck: Recheck;

  readonly catalogue: PlanStep<DatabaseSnapshot>;
  /** Brings the history and the value index up to date, as far as is worth waiting for. */
  readonly signals: PlanStep<OpenDatabase>;
  readonly query: PlanStep<Rows>;

  constructor(
    readonly source: SourceHandle,
    private readonly history: History,
    maxRows: () => number,
    ports: KnowledgePorts & { embeddings?: Embeddings },
  ) {
    const { name } = source.info;
    this.name = name;
    this.#logMasks = new LogMasks({ tables: [] }, dialectOf(source.info));
    this.recheck = this.#recheckOf(this.#logMasks);
    this.indexer = new ValueIndexer(
      source,
      async (version, span) => (await this.#readForIndex(version, span)).catalogue,
    );
    this.#knowledge = new TeamKnowledge(source, ports);
    this.#vectors = ports.embeddings && new DatabaseVectors(source.info, ports.embeddings);
    this.catalogue = derivedStep({
      id: `catalogue:${name}`,
      needs: [source.version],
      callsSource: true,
      sources: [name],
      run: async ([versions], context) =>
        new DatabaseSnapshot(
          source,
          await this.#read(versionOf('schema', versions), context),
          versionOf('data', versions),
        ),
    });
    this.signals = inputStep({
      id: `signals:${name}`,
      needs: [this.catalogue],
      run: ([snapshot], context) => this.#catchUp(valueOf(snapshot), context),
    });
    this.query = uncachedStep({
      id: `query:${name}`,
      needs: [],
      callsSource: true,
      sources: [name],
      run: (_needs, { request, work, requestDeadline }) => {
        const { query: sql, args, max_rows = DEFAULTS.maxRows } = request.params as QueryParams;
        const statement = { sql, args, maxRows: Math.min(max_rows, maxRows()) };
        return source.run('query', statement, { ...work, deadline: requestDeadline });
      },
    });
  }

  /** Starts the work that requests would otherwise wait for. */
  start(): void {
    this.indexer.start();
    void this.#knowledge.start(() => this.currentCatalogue());
  }

  close(): void {
    this.indexer.close();
    this.#knowledge.close();
    this.#vectors?.close();
  }

  get hiddenNames(): HiddenNames {
    return (this.#hiddenNames ??= hiddenNamesOf(this.source.info, this.#indexed?.catalogue));
  }

  get knowsHiddenNames(): boolean {
    return !this.source.info.hide?.length || this.#indexed !== undefined;
  }

  /** The indexes that lack something which the database or the tenant's knowledge has. */
  async indexing(tenant: string): Promise<Indexing[]> {
    const source = this.name;
    const checks = Promise.all([this.indexer.isBehindSource(), this.followKnowledge(tenant)]);
    try {
      const isKnown = await endsWithin(STATUS_WAIT_MS, checks);
      const [lacksValues] = isKnown ? await checks : [true];
      return [
        ...(lacksValues ? [{ kind: 'values', source } as const] : []),
        ...(this.#vectors?.isBehind ? [{ kind: 'vectors', of: 'tables', source } as const] : []),
      ];
    } catch (error) {
      return [{ kind: 'values', source, problem: expected(error).message }];
    }
  }

  /** Starts to bring the vectors of a tenant's knowledge up to date. Those of deleted entries go at once. */
  async followKnowledge(tenant: string = DEFAULTS.tenant): Promise<void> {
    if (!this.#vectors) return;
    const indexed = await this.currentCatalogue();
    const scope = { tenant, scope: DEFAULTS.scope };
    const knowledge = await this.#knowledge.open(indexed, scope, DEFAULTS.timeoutMs);
    this.#vectors.open(indexed.catalogue.tables, knowledge, tenant);
  }

  get knowledgeFileFaults(): readonly string[] {
    return this.#knowledge.fileFaults;
  }

  async knowledgeProblems(
    entries: readonly KnowledgeEntry[],
    deadline?: Deadline,
  ): Promise<Problem[]> {
    return this.#knowledge.problemsOf(await this.currentCatalogue(), entries, deadline);
  }

  /** A scope's history as the store has it now, for upkeep. The catalogue must have been read. */
  currentHistory(scope: Scope): Promise<HistoryLog> {
    return this.history.current(scope, this.source.info, this.#logMasks);
  }

  /** Adds the request's statement to its scope's history. */
  record(request: StepRequest): void {
    this.history.record(request, this.source.info, request.params, this.#confirmedMasks);
  }

  /** Whether it takes the schema to mask the statement, as where it reads a view. */
  needsSchemaToMask(sql: string): boolean {
    return this.#logMasks.needsSchema(sql);
  }

  /** A view may have been made or replaced a moment ago. It never rejects. */
  confirmSchema({ span, deadline }: Call): Promise<unknown> {
    return this.#confirmedMasks(Math.min(SIGNAL_WAIT_MS, deadline.remainingMs / 2), span);
  }

  readonly #confirmedMasks = async (waitMs = SIGNAL_WAIT_MS, span?: Span): Promise<LogMasks> => {
    const reading = this.currentCatalogue(span)
      // The statement fails too, or is masked as if its tables might hold anything.
      .catch(() => {});
    await endsWithin(waitMs, reading);
    return this.#logMasks;
  };

  /** Logs are written in batches, so one check serves many statements, and none of them waits for it. */
  #recheckOf(used: LogMasks): Recheck {
    return async () => {
      const masks = await this.#confirmedMasks();
      return masks === used ? undefined : (sql) => (masks.needsSchema(sql) ? masks.mask(sql) : sql);
    };
  }

  maskedForLogs(sql: string): string {
    return this.#logMasks.mask(sql);
  }

  /** This is the one place where a request waits for the history in the store. */
  async #catchUp(
    snapshot: DatabaseSnapshot,
    { request, work }: StepContext,
  ): Promise<OpenDatabase> {
    const { catalogue, index } = snapshot.indexed;
    const hasQuestion = Boolean(request.params.question);
    const { log, refreshing } = this.history.open(request, this.source.info);
    log.masks = this.#logMasks;
    const indexing = this.indexer.use();
    let storeFault: HintgateError | undefined;
    const within = (ms: number, pending: Promise<unknown> | undefined): unknown =>
      pending && endsWithin(Math.min(ms, work.deadline.remainingMs / 2), pending);
    const isSmall = catalogue.tables.length <= SMALL_DATABASE;
    const waitMs = KNOWLEDGE_SHARE * work.deadline.remainingMs;
    const opening = this.#knowledge.open(snapshot.indexed, request, waitMs);
    const waits = [
      within(
        SIGNAL_WAIT_MS,
        refreshing?.catch((error: unknown) => (storeFault = expected(error))),
      ),
      hasQuestion ? within(FIRST_BURST_MS, indexing) : isSmall && within(SIGNAL_WAIT_MS, indexing),
    ];
    if (waits.some(Boolean)) await Promise.all([opening, ...waits]);
    const knowledge = await opening;
    const { tables = catalogue.tables, indexes = this.#rankingIndexes } = knowledge.annotated ?? {};
    const ranking = indexes.indexFor(tables, this.indexer.shapes);
    const preparing = ranking.index.prepare(hasQuestion);
    if (preparing) await preparing;
    return {
      snapshot,
      values: this.indexer.values,
      ranking,
      knowledge,
      vectors:
        (hasQuestion && this.#vectors?.open(catalogue.tables, knowledge, request.tenant)) ||
        WITHOUT_EMBEDDINGS,
      history: await log.pastQueries(index, catalogue, storeFault),
    };
  }

  async #read(version: Outcome<string | null>, context: ReadContext): Promise<IndexedCatalogue> {
    if (this.#indexed && this.#indexed.catalogue.version === version.value) return this.#indexed;
    const catalogue = await this.source.read({ op: 'catalogue', input: null }, version, context);
    if (this.#indexed?.catalogue.version !== catalogue.version) {
      this.#indexed = indexCatalogue(catalogue);
      this.#logMasks = new LogMasks(catalogue, dialectOf(this.source.info));
      this.recheck = this.#recheckOf(this.#logMasks);
      this.#hiddenNames = undefined;
      this.#vectors?.followCatalogue(catalogue.tables);
    }
    return this.#indexed;
  }

  async currentCatalogue(span = new Span('catalogue')): Promise<IndexedCatalogue> {
    return this.#readForIndex(await this.source.confirm(span), span);
  }

  async #readForIndex({ schema }: DatabaseVersion, span: Span): Promise<IndexedCatalogue> {
    const deadline = new Deadline(DEFAULTS.timeoutMs + this.source.info.timeoutMs);
    const work = { deadline, span, owner: '' };
    try {
      const context = { request: { params: {} }, work, provenance: { cached: true } };
      return await this.#read({ value: schema }, context);
    } finally {
      deadline.release();
    }
  }
}
