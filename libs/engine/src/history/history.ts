import {
  messageOf,
  steadyNow,
  type HistoryStore,
  type Logger,
  type Scope,
  type SourceInfo,
} from '@hintgate/protocol';
import type { LogMasks } from '@hintgate/masking/log-masks';
import { LRUCache } from 'lru-cache';
import { HistoryLog, type Ran } from './history-log';

const WRITE_AFTER_MS = 200;
/** Under a flood, most queries are pushed out before they are written if the writer waits. */
const WRITE_AFTER_FLOOD_MS = 5000;
const FLOOD = 1000;
/** How long another gateway's written queries can take to show. */
const REFRESH_AFTER_MS = 500;
const QUERIES_IN_MEMORY = 50_000;

/** Every scope's history: in memory for requests, and written to the store in batches. */
export class History {
  readonly #logs = new LRUCache<string, HistoryLog>({ maxSize: QUERIES_IN_MEMORY });
  /** Logs with queries to write, which the LRU must not lose. */
  readonly #unwritten = new Map<string, HistoryLog>();
  readonly #refreshing = new Map<HistoryLog, Promise<HistoryLog>>();
  #timer: NodeJS.Timeout | undefined;
  #writing: Promise<void> = Promise.resolve();
  #delay = WRITE_AFTER_MS;

  constructor(
    private readonly store: HistoryStore,
    private readonly log: Logger,
  ) {}

  record(scope: Scope, source: SourceInfo, params: Ran, masks?: () => Promise<LogMasks>): void {
    const name = nameOf(scope, source);
    const log = this.#logOf(name, scope, source);
    log.confirmedMasks = masks;
    log.record(params);
    this.#unwritten.set(name, log);
    this.#schedule();
  }

  /** The log as this gateway knows it, and the read of the store that is due, if one is. */
  open(scope: Scope, source: SourceInfo): { log: HistoryLog; refreshing?: Promise<unknown> } {
    const name = nameOf(scope, source);
    const log = this.#logOf(name, scope, source);
    if (log.readAt !== undefined && steadyNow() - log.readAt < REFRESH_AFTER_MS) return { log };
    let refreshing = this.#refreshing.get(log);
    if (!refreshing) {
      refreshing = log
        .refresh()
        .then(() => this.#keep(name, log))
        .finally(() => this.#refreshing.delete(log));
      this.#refreshing.set(log, refreshing);
    }
    return { log, refreshing };
  }

  /** The log once all that this gateway has recorded is in the store, and all in the store is in it. */
  async current(scope: Scope, source: SourceInfo, masks: LogMasks): Promise<HistoryLog> {
    const name = nameOf(scope, source);
    const log = this.#logOf(name, scope, source);
    log.masks = masks;
    await log.write();
    await log.refresh();
    return this.#keep(name, log);
  }

  /** Writes and forgets the logs of a source that is no longer served, since they hold its indexes in memory. */
  async retire({ revision }: SourceInfo): Promise<void> {
    const own = [...this.#logs].filter(([name]) => name.startsWith(`${revision} `));
    // One that cannot be written stays, and is tried again with the others.
    await Promise.allSettled(
      own.map(([name, log]) => log.write().then(() => this.#logs.delete(name))),
    );
  }

  async close(): Promise<void> {
    await this.#writing;
    await this.#write();
    clearTimeout(this.#timer);
  }

  #logOf(name: string, { tenant, scope }: Scope, source: SourceInfo): HistoryLog {
    return (
      this.#logs.get(name) ??
      this.#keep(
        name,
        this.#unwritten.get(name) ??
          new HistoryLog({ tenant, scope, source: source.identity }, source, this.store),
      )
    );
  }

  #keep(name: string, log: HistoryLog): HistoryLog {
    // The LRU takes a new size only with a new entry.
    this.#logs.delete(name);
    this.#logs.set(name, log, { size: 10 + log.size });
    return log;
  }

  #schedule(): void {
    this.#timer ??= setTimeout(() => {
      this.#writing = this.#write().then(() => {
        this.#timer = undefined;
        if (this.#unwritten.size > 0) this.#schedule();
      });
    }, this.#delay).unref();
  }

  async #write(): Promise<void> {
    const logs = [...this.#unwritten];
    this.#unwritten.clear();
    let most = 0;
    let fault: unknown;
    await Promise.all(
      logs.map(async ([name, log]) => {
        try {
          const written = await log.write();
          most = Math.max(most, written);
          if (this.#logs.peek(name) === log) this.#keep(name, log);
        } catch (error) {
          fault = error;
          if (this.#logs.peek(name) === log) this.#unwritten.set(name, log);
        }
      }),
    );
    if (fault) this.log.warn({ error: messageOf(fault) }, 'Query history could not be written');
    this.#delay = fault || most >= FLOOD ? WRITE_AFTER_FLOOD_MS : WRITE_AFTER_MS;
  }
}

function nameOf({ tenant, scope }: Scope, source: SourceInfo): string {
  return `${source.revision} ${tenant.length} ${tenant}${scope}`;
}
