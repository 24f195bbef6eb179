import {
  DEFAULTS,
  Deadline,
  endsWithin,
  type Catalogue,
  type DatabaseVersion,
  type QueryParams,
  type Rows,
  type Span,
  type Table,
  type Work,
} from '@hintgate/protocol';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { readerFor } from '../hint';
import type { History } from '../history/history';
import { expected, type Outcome, type Provenance } from '../outcome';
import type { Task } from '../plan';
import type { ContextRequest } from '../request';
import type { Reader, SourceHandle } from '../sources/source-handle';
import { ValueIndexer } from './value-indexer';

/** A catalogue with what is derived from it. */
export interface Schema {
  catalogue: Catalogue;
  index: TableIndex;
  /** Each table's place in the catalogue. */
  positions: Map<Table, number>;
  /** Some view may give other rows with no write, and any other view may be built on it. */
  viewsReadClock: boolean;
}

const CLOCK =
  /\b(?:now|current_\w+|random\w*)\b|(?:date|time|epoch|day)\s*\(\s*\)|strftime\s*\([^,]*\)/i;

/** The longest that a request waits for a ranking signal that it can do without. */
const SIGNAL_WAIT_MS = 3000;
/** Past this many tables, only a request with a question waits for the value index. */
const SMALL_DATABASE = 100;

/** One database's tasks, and the state that they share between requests. */
export class Database {
  readonly name: string;
  readonly indexer: ValueIndexer;
  /** Held outside the LRU too, since indexing a large catalogue again is costly. */
  #schema: Schema | undefined;

  readonly version: Task<DatabaseVersion>;
  readonly schema: Task<Schema & Provenance>;
  /** Brings the history and the value index up to date, as far as is worth waiting for. */
  readonly signals: Task;
  readonly stamp: Task<string | null>;
  readonly query: Task<Rows>;

  constructor(
    readonly source: SourceHandle,
    readonly history: History,
    maxRows: () => number,
  ) {
    const { info } = source;
    this.name = info.name;
    this.indexer = new ValueIndexer(source, (version, span) => this.#readForIndex(version, span));
    this.version = {
      id: `version:${info.name}`,
      needs: [],
      touchesSource: true,
      run: ({ work }) => work.deadline.race(source.confirm(work.span)),
    };
    this.schema = {
      id: `catalogue:${info.name}`,
      needs: [this.version],
      touchesSource: true,
      run: (step) => {
        const provenance: Provenance = { cached: true };
        const schema = this.#read(step.outcomeOf(this.version), readerFor(step, provenance));
        return schema instanceof Promise
          ? schema.then((read) => ({ ...read, ...provenance }))
          : { ...schema, cached: true };
      },
    };
    this.signals = {
      id: `signals:${info.name}`,
      needs: [this.schema],
      touchesSource: false,
      run: ({ request, work, outcomeOf }) => {
        const schema = outcomeOf(this.schema).value;
        if (!schema) return undefined;
        const building = schema.index.prepare(Boolean(request.params.question));
        return this.#catchUp(request, work, building);
      },
    };
    this.stamp = {
      id: `stamp:${info.name}`,
      needs: [this.version],
      touchesSource: false,
      run: ({ request, work, outcomeOf }) => {
        const version = outcomeOf(this.version).value;
        if (!version || version.data === null) return null;
        const stamp = (): string =>
          `${info.revision} ${version.schema} ${version.data} ${this.indexer.stamp} ${history.known(request, info).stamp}`;
        return this.#catchUp(request, work)?.then(stamp) ?? stamp();
      },
    };
    this.query = {
      id: `query:${info.name}`,
      needs: [],
      touchesSource: true,
      run: ({ request, work }) => {
        const { query: sql, args, max_rows = DEFAULTS.maxRows } = request.params as QueryParams;
        const statement = { sql, args, maxRows: Math.min(max_rows, maxRows()) };
        return source.run('query', statement, { ...work, deadline: request.call.deadline });
      },
    };
  }

  /** Waits a while for the history and the value index, where either is behind. */
  #catchUp(
    request: ContextRequest,
    { deadline }: Work,
    building?: Promise<unknown>,
  ): Promise<unknown> | undefined {
    const isSmall = (this.#schema?.catalogue.tables.length ?? Infinity) <= SMALL_DATABASE;
    const indexing = this.indexer.use();
    const values = (isSmall || request.params.question) && indexing;
    const log = this.history.current(request, this.source.info);
    if (!(log instanceof Promise) && !values && !building) return undefined;
    const waitMs = Math.min(SIGNAL_WAIT_MS, deadline.remainingMs / 2);
    return endsWithin(waitMs, Promise.all([log, values, building])).catch(expected);
  }

  #read(version: Outcome<DatabaseVersion>, reader: Reader): Schema | Promise<Schema> {
    if (this.#schema && this.#schema.catalogue.version === version.value?.schema)
      return this.#schema;
    const read = this.source.read(
      {
        op: 'catalogue',
        input: null,
        key: '',
        version: version.error ? version : { value: version.value.schema },
        versionOf: (catalogue) => catalogue.version,
      },
      reader,
    );
    return Promise.resolve(read).then((catalogue) => {
      if (this.#schema?.catalogue.version !== catalogue.version) {
        const positions = new Map(catalogue.tables.map((table, position) => [table, position]));
        const viewsReadClock = catalogue.tables.some(
          ({ kind, ddl }) => kind === 'view' && (!ddl || CLOCK.test(ddl)),
        );
        this.#schema = {
          catalogue,
          index: new TableIndex(catalogue.tables),
          positions,
          viewsReadClock,
        };
      }
      return this.#schema;
    });
  }

  async #readForIndex(version: DatabaseVersion, span: Span): Promise<Catalogue> {
    const deadline = new Deadline(DEFAULTS.timeoutMs + this.source.info.timeoutMs);
    const work = { deadline, span, owner: '' };
    try {
      const reader = { work, allowStale: false, provenance: { cached: true } };
      return (await this.#read({ value: version }, reader)).catalogue;
    } finally {
      deadline.release();
    }
  }
}
