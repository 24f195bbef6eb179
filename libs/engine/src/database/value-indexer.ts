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
import { mainTablesFirst } from './reading-order';
import { NO_SHAPES, profileByCount, shapesOf, type TableShapes } from './table-shapes';

const POLL_MS = 1000;
/** For a database that nobody is asking about, or where no version says that it is worth reading. */
const SLOW_POLL_MS = 30_000;
const IN_USE_MS = 120_000;
/** A pass runs flat out for this long. */
const BURST_MS = 3000;
/** So does the first for this long, and requests wait for it no longer. */
export const FIRST_BURST_MS = 7000;
const COUNTED_AT_ONCE = 50;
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
  shapes: TableShapes = NO_SHAPES;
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

  /** A pass is under way, or is due because the data has changed. */
  get isBehind(): boolean {
    return this.#changed;
  }

  /** As `isBehind`, but it asks the source first. Whoever asks is waiting, so the work is hurried. */
  async isBehindSource(): Promise<boolean> {
    const { schema, data } = await this.source.confirm(new Span('index values'));
    const isBehind = this.#changed || !this.#versionsSeen.has(`${schema} ${data}`);
    if (isBehind) this.#usedAt = steadyNow();
    return isBehind;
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
    if (!this.#last) this.#waitFor(this.#polling, FIRST_BURST_MS);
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
    // Reading a view or a foreign table can cost as much as the query behind it.
    const stored = tables.filter(({ kind }) => kind !== 'view' && kind !== 'foreign');
    const names = stored.map(({ name }) => name);
    const unread = [...names].sort(mainTablesFirst(stored, this.shapes));
    const readAhead = new Map<string, Promise<TableProfile | undefined>>();
    while (unread.length > 0) {
      if (this.#closed) return;
      if (this.shapes === NO_SHAPES && steadyNow() - started > BURST_MS) {
        await this.#publishRowCounts(names);
        unread.sort(mainTablesFirst(stored, this.shapes));
      }
      const name = unread.shift()!;
      gone.delete(name);
      const before = performance.now();
      const profile = await (readAhead.get(name) ?? this.#tryToRead(name));
      readAhead.delete(name);
      // While the first questions wait, the source reads the next table as this one is indexed.
      const [next] = unread;
      if (profile && next !== undefined && !this.#last && steadyNow() - started < BURST_MS) {
        readAhead.set(next, this.#tryToRead(next));
        await new Promise((sent) => setImmediate(sent));
      }
      whole = (await this.#indexTable(name, profile)) && whole;
      if (steadyNow() - started < (this.#last ? BURST_MS : FIRST_BURST_MS)) continue;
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
    const { index } = this.values;
    const profiles = new Map(
      [...this.#digests.keys()].map((name) => [name, index.profileOf(name)!]),
    );
    const shapes = shapesOf(profiles, true);
    if (shapes.version !== this.shapes.version) this.shapes = shapes;
  }

  /** Counting is far quicker than reading, and tells ranking the most: which tables are in use. */
  async #publishRowCounts(names: string[]): Promise<void> {
    const profiles = new Map<string, TableProfile>();
    for (let from = 0; from < names.length && !this.#closed; from += COUNTED_AT_ONCE) {
      const some = names.slice(from, from + COUNTED_AT_ONCE);
      const work = { span: new Span('index values'), owner: '' };
      const counts = await this.source.runShared('estimates', some, work).catch(() => []);
      counts.forEach((rows, at) => rows !== null && profiles.set(some[at]!, profileByCount(rows)));
    }
    this.shapes = shapesOf(profiles, false);
  }

  async #readProfile(name: string, span: Span): Promise<TableProfile> {
    const work = { span, owner: '' };
    const profile = await this.source.runShared('profile', name, work);
    if (profile.complete || profile.rowsRead === 0) return profile;
    const [estimate] = await this.source.runShared('estimates', [name], work);
    // Two digits are all that an estimate has, and more would change with every write.
    return estimate ? { ...profile, rowEstimate: Number(estimate.toPrecision(2)) } : profile;
  }

  #tryToRead(name: string): Promise<TableProfile | undefined> {
    return this.#readProfile(name, new Span('index values')).catch(() => undefined);
  }

  #setVersion(version: string): void {
    if (version !== this.values.version) this.values = { ...this.values, version };
  }

  /** A table that cannot be read now keeps the values that it had. */
  async #indexTable(name: string, profile: TableProfile | undefined): Promise<boolean> {
    if (!profile) {
      // This ends the pass if the whole source is down.
      await this.source.confirm(new Span('index values'));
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
