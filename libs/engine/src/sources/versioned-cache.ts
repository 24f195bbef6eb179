import type { SharedCache, Span } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';

export interface CacheEntry<T> {
  value: T;
  /** What it was made from; null where the source has no version. */
  version: string | null;
  /** When it was last known to be current. */
  at: number;
  bytes: number;
}

/** Each worker names versions of its own, so a few can be current at once. */
const VERSIONS_KEPT = 4;
/** Parsed values and what is derived from them take more room than their JSON. */
const OVERHEAD = 3;

/**
 * The cache: an LRU bounded by bytes, then the tier that gateways share. A value is found only by
 * the version that it was made from, so nothing is invalidated and nothing stale is served.
 */
export class VersionedCache {
  readonly lookups = { memory: { hit: 0, miss: 0 }, redis: { hit: 0, miss: 0 } };
  readonly #memory: LRUCache<string, CacheEntry<unknown>[]>;

  constructor(
    maxBytes: number,
    readonly shared: SharedCache | undefined,
  ) {
    this.#memory = new LRUCache({
      maxSize: maxBytes,
      sizeCalculation: (versions, key) =>
        versions.reduce((sum, { bytes }) => sum + bytes * OVERHEAD, 200 + key.length * 2),
    });
  }

  /** With no version, a value is current for `maxAgeMs`. */
  current<T>(key: string, version: string | null, maxAgeMs = 0): CacheEntry<T> | undefined {
    const found = this.#memory.get(key)?.find((entry) => entry.version === version);
    if (!found || (version === null && ageOf(found) >= maxAgeMs)) {
      if (version !== null || maxAgeMs > 0) this.lookups.memory.miss++;
      return undefined;
    }
    this.lookups.memory.hit++;
    if (version !== null) found.at = Date.now();
    return found as CacheEntry<T>;
  }

  async currentShared<T>(
    key: string,
    version: string | null,
    maxAgeMs: number,
    span: Span,
  ): Promise<CacheEntry<T> | undefined> {
    if (!this.shared || (version === null && maxAgeMs === 0)) return undefined;
    const lookup = span.child('cache', { tier: 'redis' });
    const found = await this.#readShared<T>(digest([key, version]));
    const hit = found && (version !== null || ageOf(found) < maxAgeMs);
    lookup.attributes.hit = Boolean(hit);
    lookup.end();
    this.lookups.redis[hit ? 'hit' : 'miss']++;
    if (!hit) return undefined;
    this.remember(key, found);
    return found;
  }

  /** The last good value, of any version, for `allow_stale`. */
  async latest<T>(key: string): Promise<CacheEntry<T> | undefined> {
    const local = this.#memory.get(key)?.reduce((a, b) => (b.at > a.at ? b : a));
    const name = await this.shared?.get(digest([key]));
    const shared = name === undefined ? undefined : await this.#readShared<T>(name);
    return shared && (!local || shared.at > local.at)
      ? shared
      : (local as CacheEntry<T> | undefined);
  }

  remember(key: string, entry: CacheEntry<unknown>): void {
    const others = this.#memory.peek(key)?.filter(({ version }) => version !== entry.version);
    this.#memory.set(key, [entry, ...(others ?? []).slice(0, this.shared ? VERSIONS_KEPT - 1 : 0)]);
  }

  /** Drops from memory each value whose key starts so. */
  forget(prefix: string): void {
    const keys = [...this.#memory.keys()].filter((key) => key.startsWith(prefix));
    for (const key of keys) this.#memory.delete(key);
  }

  /** Gives other gateways a value. With `asLatest`, it is also what `latest` finds there. */
  share(key: string, entry: CacheEntry<unknown>, asLatest: boolean): void {
    if (!this.shared) return;
    const name = digest([key, entry.version]);
    this.shared.set(name, JSON.stringify(entry));
    if (asLatest) this.shared.set(digest([key]), name);
  }

  async #readShared<T>(name: string): Promise<CacheEntry<T> | undefined> {
    const text = await this.shared?.get(name);
    return text === undefined ? undefined : (JSON.parse(text) as CacheEntry<T>);
  }
}

/** An entry dated in the future was made before the clock was set back, and counts as that old. */
const ageOf = ({ at }: { at: number }): number => Math.abs(Date.now() - at);
