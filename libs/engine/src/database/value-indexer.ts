import {
  Span,
  steadyNow,
  type Catalogue,
  type DatabaseVersion,
  type TableProfile,
} from '@hintgate/protocol';
import { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';
import type { SourceHandle } from '../sources/source-handle';

const POLL_MS = 1000;
/** For a database that nobody is asking about, or where no version says that it is worth reading. */
const SLOW_POLL_MS = 30_000;
const IN_USE_MS = 120_000;
/** A pass runs flat out for this long, and requests wait for it no longer. */
const BURST_MS = 3000;
/** The first request after a quiet time waits for a pass, if the last one was this quick. */
const QUICK_MS = 500;
/** It rests this many times as long as it works. */
const REST = { firstPass: 1, inUse: 9, idle: 99 };

const pause = (ms: number): Promise<void> =>
  new Promise((resolve) => void setTimeout(resolve, ms).unref());

export interface StoredValues {
  /** Equal on gateways whose indexes hold the same. */
  readonly version: string;
  readonly index: ValueIndex;
}

/** The tables' profiles as of the last pass that found their rough shape changed. */
export interface TableShapes {
  readonly version: string;
  readonly profiles: ReadonlyMap<string, TableProfile>;
}

/** What ranking reads from a profile, so rough that most writes leave it as it was. */
const shapeOf = ({ rowsRead, rowEstimate, columns }: TableProfile): unknown => [
  Math.ceil(Math.log2(1 + (rowEstimate ?? rowsRead))),
  columns.map(({ holds }) => holds),
];

interface Pass {
  endedAt: number;
  tookMs: number;
  /** Every table could be read. */
  whole: boolean;
}

/** Keeps one database's stored values indexed, in the background and with a light touch. */
export class ValueIndexer {
  /** A new object after each change. */
  values: StoredValues = { version: '', index: new ValueIndex() };
  shapes: TableShapes = { version: '', profiles: new Map() };
  readonly #digests = new Map<string, string>();
  /** Each worker names versions of its own, so only one never met before means a change. */
  readonly #versionsSeen = new LRUCache<string, true>({ max: 256 });
  #changed = true;
  #last: Pass | undefined;
  #usedAt = steadyNow();
  #polledAt = 0;
  #polling: Promise<void> | undefined;
  #worthWaitingFor: Promise<void> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #closed = false;

  constructor(
    private readonly source: Pick<SourceHandle, 'confirm' | 'runShared'>,
    private readonly catalogue: (version: DatabaseVersion, span: Span) => Promise<Catalogue>,
  ) {}

  start(): void {
    this.#timer = setInterval(() => {
      if (this.#inUse || steadyNow() - this.#polledAt >= SLOW_POLL_MS) void this.#poll();
    }, POLL_MS).unref();
    void this.#poll();
  }

  /** Called by each request that ranks this database. Returns what is worth its waiting for. */
  use(): Promise<void> | undefined {
    const now = steadyNow();
    const wasIdle = now - this.#usedAt >= IN_USE_MS;
    this.#usedAt = now;
    if (!this.#last) void this.#poll();
    else if (wasIdle && this.#last.tookMs < QUICK_MS) this.#waitFor(this.#poll(), QUICK_MS);
    return this.#worthWaitingFor;
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#timer);
  }

  get #inUse(): boolean {
    return steadyNow() - this.#usedAt < IN_USE_MS;
  }

  get #rest(): number {
    return this.#inUse ? REST.inUse : REST.idle;
  }

  #waitFor(poll: Promise<void>, ms: number): void {
    this.#worthWaitingFor = Promise.race([poll, pause(ms)]).then(
      () => (this.#worthWaitingFor = undefined),
    );
  }

  #poll(): Promise<void> {
    if (this.#polling) return this.#polling;
    this.#polledAt = steadyNow();
    // A source that is down is reported by the requests that need it, and is polled again.
    this.#polling = this.#passIfDue()
      .catch(() => {})
      .finally(() => (this.#polling = undefined));
    if (!this.#last) this.#waitFor(this.#polling, BURST_MS);
    return this.#polling;
  }

  #isDue({ schema, data }: DatabaseVersion): boolean {
    this.#changed ||= !this.#versionsSeen.get(`${schema} ${data}`);
    this.#versionsSeen.set(`${schema} ${data}`, true);
    if (!this.#last) return true;
    const { endedAt, tookMs, whole } = this.#last;
    const age = steadyNow() - endedAt;
    if (age < Math.min(tookMs, BURST_MS) * this.#rest) return false;
    return this.#changed || ((data === null || !whole) && age >= SLOW_POLL_MS);
  }

  async #passIfDue(): Promise<void> {
    if (this.#closed) return;
    const version = await this.source.confirm(new Span('index values'));
    if (!this.#isDue(version)) return;
    const started = steadyNow();
    const { tables } = await this.catalogue(version, new Span('index values'));
    const gone = new Set(this.#digests.keys());
    let whole = true;
    for (const { name, kind } of tables) {
      if (this.#closed) return;
      // Reading these can cost as much as the query behind them.
      if (kind === 'view' || kind === 'foreign') continue;
      gone.delete(name);
      const before = performance.now();
      whole = (await this.#indexTable(name)) && whole;
      if (steadyNow() - started < BURST_MS) continue;
      const rest = this.#last ? this.#rest : REST.firstPass;
      await pause(Math.min((performance.now() - before) * rest, SLOW_POLL_MS));
    }
    for (const name of gone) {
      this.values.index.delete(name);
      this.#digests.delete(name);
    }
    this.#setVersion(digest([...this.#digests.values()].sort()));
    this.#publishShapes();
    this.#changed = false;
    this.#last = { endedAt: steadyNow(), tookMs: steadyNow() - started, whole };
  }

  #publishShapes(): void {
    const names = [...this.#digests.keys()].sort();
    const profiles = new Map(names.map((name) => [name, this.values.index.profileOf(name)!]));
    const version = digest(names.map((name) => [name, shapeOf(profiles.get(name)!)]));
    if (version !== this.shapes.version) this.shapes = { version, profiles };
  }

  async #readProfile(name: string, span: Span): Promise<TableProfile> {
    const work = { span, owner: '' };
    const profile = await this.source.runShared('profile', name, work);
    if (profile.complete || profile.rowsRead === 0) return profile;
    const [estimate] = await this.source.runShared('estimates', [name], work);
    // Two digits are all that an estimate has, and more would change with every write.
    return estimate ? { ...profile, rowEstimate: Number(estimate.toPrecision(2)) } : profile;
  }

  #setVersion(version: string): void {
    if (version !== this.values.version) this.values = { ...this.values, version };
  }

  /** A table that cannot be read now keeps the values that it had. */
  async #indexTable(name: string): Promise<boolean> {
    const span = new Span('index values');
    const profile = await this.#readProfile(name, span).catch(() => {});
    if (!profile) {
      // This ends the pass if the whole source is down.
      await this.source.confirm(span);
      return false;
    }
    const content = digest([name, profile]);
    if (content !== this.#digests.get(name)) {
      this.#digests.set(name, content);
      this.values.index.setProfile(name, profile);
      this.#setVersion(digest([this.values.version, content]));
    }
    return true;
  }
}
