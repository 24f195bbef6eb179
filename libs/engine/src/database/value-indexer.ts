import { setTimeout as sleep } from 'node:timers/promises';
import { HintgateError, Span, type Catalogue, type DatabaseVersion } from '@hintgate/protocol';
import { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { digest } from '@hintgate/text/digest';
import type { SourceHandle } from '../sources/source-handle';

const POLL_MS = 1000;
/** For a database that nobody is asking about, or that has no version to say when it changed. */
const SLOW_POLL_MS = 30_000;
const IN_USE_MS = 120_000;
/** A pass runs flat out for this long, which is enough for a small database. */
const BURST_MS = 2000;
/** After that it rests this many times as long as it works. */
const REST = 9;

/** Keeps one database's stored values indexed, in the background and with a light touch. */
export class ValueIndexer {
  readonly values = new ValueIndex();
  /** Equal on gateways whose indexes hold the same. */
  stamp = '';
  /** The first pass, until it has succeeded. */
  firstPass: Promise<void> | undefined;
  readonly #digests = new Map<string, string>();
  #indexed: { version: DatabaseVersion; at: number; tookMs: number } | undefined;
  #usedAt = Date.now();
  #polledAt = 0;
  #passing: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly source: SourceHandle,
    private readonly catalogue: (version: DatabaseVersion, span: Span) => Promise<Catalogue>,
  ) {}

  start(): void {
    this.#timer = setInterval(() => {
      const inUse = Date.now() - this.#usedAt < IN_USE_MS;
      if (inUse || Date.now() - this.#polledAt >= SLOW_POLL_MS) this.#poll();
    }, POLL_MS).unref();
    this.#poll();
  }

  /** Called by each request that ranks this database. */
  use(): void {
    this.#usedAt = Date.now();
    if (!this.#indexed) this.#poll();
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#timer);
  }

  #poll(): void {
    if (this.#passing || this.#closed) return;
    this.#polledAt = Date.now();
    // A source that is down is reported by the requests that need it, and is polled again.
    this.#passing = this.#pass()
      .catch(() => {})
      .finally(() => (this.#passing = this.firstPass = undefined));
    if (!this.#indexed) this.firstPass = this.#passing;
  }

  #isDue({ schema, data }: DatabaseVersion): boolean {
    if (!this.#indexed) return true;
    const { version, at, tookMs } = this.#indexed;
    const age = Date.now() - at;
    if (age < Math.min(tookMs, BURST_MS) * REST) return false;
    return (
      schema !== version.schema || (data === null ? age >= SLOW_POLL_MS : !this.#seen.has(data))
    );
  }

  /** Versions that the index reflects. Each worker names its own. */
  readonly #seen = new Set<string>();

  async #pass(): Promise<void> {
    const version = await this.source.confirm(new Span('index values'));
    if (!this.#isDue(version)) return;
    const started = Date.now();
    const { tables } = await this.catalogue(version, new Span('index values'));
    const gone = new Set(this.#digests.keys());
    for (const { name, kind } of tables) {
      if (this.#closed) return;
      // Reading these can cost as much as the query behind them.
      if (kind === 'view' || kind === 'foreign') continue;
      gone.delete(name);
      const before = performance.now();
      await this.#indexTable(name);
      if (Date.now() - started < BURST_MS) continue;
      await sleep((performance.now() - before) * (this.#indexed ? REST : 1), undefined, {
        ref: false,
      });
    }
    for (const name of gone) {
      this.values.delete(name);
      this.#digests.delete(name);
    }
    this.stamp = digest([...this.#digests.values()].sort());
    if (this.#seen.size >= 16) this.#seen.clear();
    if (version.data !== null) this.#seen.add(version.data);
    this.#indexed = { version, at: Date.now(), tookMs: Date.now() - started };
  }

  async #indexTable(name: string): Promise<void> {
    const work = { span: new Span('index values'), owner: '' };
    const columns = await this.source.runShared('values', name, work).catch((error: unknown) => {
      // One unreadable table must not keep the others out of the index.
      if (error instanceof HintgateError && error.kind !== 'unavailable') return [];
      throw error;
    });
    const content = digest([name, columns]);
    if (content === this.#digests.get(name)) return;
    this.#digests.set(name, content);
    this.values.set(name, columns);
    this.stamp = digest([this.stamp, content]);
  }
}
