import {
  Deadline,
  sharedCheck,
  type HintgateError,
  type BreakerState,
  type DatabaseVersion,
  type Dispatcher,
  type Operation,
  type Operations,
  type Output,
  type SourceInfo,
  type SourceState,
  type Span,
  type Work,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { addProvenance, expected, valueOf, type Outcome, type Provenance } from '../outcome';
import { inputStep, type PlanStep, type Versioned } from '../plan-step';
import { SourceBreakers } from './source-breakers';
import type { CacheEntry, VersionedCache } from './versioned-cache';

/** Time for the queue and retries, on top of the source's own timeout. */
const SLACK_MS = 2000;
/** A longer cache key is replaced by its digest. */
const KEY_CHARS = 1000;

/** A read that may be cached. Its key is made from all of these fields. */
export interface Read<Op extends Operation> {
  op: Op;
  input: Operations[Op]['input'];
  /** Whose value it is, and the catalogue that it belongs to, where `input` does not say. */
  tenant?: string;
  catalogue?: string;
}

/** The part of a step's context that a read uses. */
export interface ReadContext {
  request: { params: { allow_stale?: boolean } };
  work: Work;
  provenance: Provenance;
}

/** The versions of a source's structure and of its content, as confirmed for one request. */
export type SourceVersions = Record<'schema' | 'data', Versioned>;

export function versionOf(
  part: keyof SourceVersions,
  versions: Outcome<SourceVersions>,
): Outcome<string | null> {
  return versions.error ? versions : { value: versions.value[part].version };
}

interface Loaded {
  entry: CacheEntry<unknown>;
  cached: boolean;
}

/** A gateway's way to one source: its breakers, its version check and its part of the cache. */
export class SourceHandle {
  readonly version: PlanStep<SourceVersions>;
  readonly #breakers: SourceBreakers;
  /** Loads that are under way, which requests for the same value and version join. */
  readonly #loading = new Map<string, Promise<Loaded>>();

  constructor(
    readonly info: SourceInfo,
    private readonly dispatcher: Dispatcher,
    private readonly cache: VersionedCache,
  ) {
    this.#breakers = new SourceBreakers(info.name, this.confirm);
    this.version = inputStep({
      id: `version:${info.name}`,
      needs: [],
      callsSource: true,
      run: async (_needs, { work }) => {
        const { schema, data } = await work.deadline.race(this.confirm(work.span));
        return { schema: { version: schema }, data: { version: data } };
      },
    });
  }

  get state(): BreakerState {
    return this.#breakers.state;
  }

  get health(): SourceState {
    return this.#breakers.health;
  }

  run<Op extends Operation>(
    op: Op,
    input: Operations[Op]['input'],
    work: Work,
  ): Promise<Output<Op>> {
    const { name: source, revision } = this.info;
    return this.#breakers.run(op, work, () =>
      this.dispatcher.run({ source, revision, op, input }, work),
    );
  }

  /** For work that several requests wait for, which no one caller's deadline may end. */
  async runShared<Op extends Operation>(
    op: Op,
    input: Operations[Op]['input'],
    { span, owner }: Pick<Work, 'span' | 'owner'>,
  ): Promise<Output<Op>> {
    const deadline = new Deadline(this.info.timeoutMs + SLACK_MS);
    try {
      return await this.run(op, input, { deadline, span, owner });
    } finally {
      deadline.release();
    }
  }

  /** The version, as seen by a check that starts after this call. */
  readonly confirm: (span: Span) => Promise<DatabaseVersion> = sharedCheck((span: Span) =>
    this.runShared('version', null, { span, owner: '' }),
  );

  /** The value for a confirmed version: from memory, from the shared cache or from the source. */
  async read<Op extends Operation>(
    read: Read<Op>,
    confirmed: Outcome<string | null>,
    { request, work, provenance }: ReadContext,
  ): Promise<Output<Op>> {
    const json = JSON.stringify(read);
    const key = this.info.revision + (json.length > KEY_CHARS ? digest(json) : json);
    try {
      const version = valueOf(confirmed);
      if (version === null) provenance.volatile = true;
      const hit = this.cache.current<Output<Op>>(key, version, this.info.maxAgeMs);
      if (hit) return hit.value;
      const { entry, cached } = await this.#load(key, read, version, work);
      addProvenance(provenance, { cached });
      return entry.value as Output<Op>;
    } catch (error) {
      const cause = expected(error);
      if (!isOutage(cause)) throw cause;
      // Whatever is made without the value must not outlast the outage.
      provenance.volatile = true;
      const last = request.params.allow_stale && (await this.cache.latest<Output<Op>>(key));
      if (!last) throw cause;
      const stale = { ageMs: Math.max(0, Date.now() - last.at), cause };
      addProvenance(provenance, { cached: true, stale });
      return last.value;
    }
  }

  /** For a source that is no longer served. Its cached tables would keep all its indexes in memory. */
  retire(): void {
    this.cache.forget(this.info.revision);
  }

  #load(key: string, read: Read<Operation>, version: string | null, work: Work): Promise<Loaded> {
    // With no version, a fetch that began before this request might miss a write.
    if (version === null && this.info.maxAgeMs === 0)
      return this.#fetch(key, read, version, () => this.run(read.op, read.input, work));
    const name = JSON.stringify([key, version]);
    let loading = this.#loading.get(name);
    if (!loading) {
      loading = this.#loadShared(key, read, version, work).finally(() =>
        this.#loading.delete(name),
      );
      this.#loading.set(name, loading);
    }
    return work.deadline.race(loading);
  }

  async #loadShared(
    key: string,
    read: Read<Operation>,
    version: string | null,
    work: Work,
  ): Promise<Loaded> {
    const entry = await this.cache.currentShared(key, version, this.info.maxAgeMs, work.span);
    if (entry) return { entry, cached: true };
    return this.#fetch(key, read, version, () => this.runShared(read.op, read.input, work));
  }

  async #fetch(
    key: string,
    { op }: Read<Operation>,
    confirmed: string | null,
    fetch: () => Promise<Output<Operation>>,
  ): Promise<Loaded> {
    const at = Date.now();
    const value = await fetch();
    // A catalogue says which version it has, and that may be newer than the confirmed one.
    const version = op === 'catalogue' ? (value as Output<'catalogue'>).version : confirmed;
    const entry = { value, version, at, bytes: JSON.stringify(value).length };
    this.cache.remember(key, entry);
    this.cache.share(key, entry, true);
    return { entry, cached: false };
  }
}

function isOutage({ kind }: HintgateError): boolean {
  return kind === 'unavailable' || kind === 'timeout' || kind === 'failed' || kind === 'busy';
}
