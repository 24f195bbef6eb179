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
  type Span,
  type Work,
} from '@hintgate/protocol';
import { expected, noteStale, valueOf, type Outcome, type Provenance } from '../outcome';
import { SourceBreaker } from './breaker';
import type { Fragment, FragmentCache } from './fragment-cache';

/** Time for the queue and retries, on top of the source's own timeout. */
const SLACK_MS = 2000;

export interface Read<Op extends Operation> {
  op: Op;
  input: Operations[Op]['input'];
  /** Names the value within its source, tenant included. */
  key: string;
  /** As confirmed for this request. */
  version: Outcome<string | null>;
  /** The version that a fetched value really has, where it says so itself. */
  versionOf?(value: Output<Op>): string;
}

export interface Reader {
  work: Work;
  allowStale: boolean;
  provenance: Provenance;
}

/** A gateway's way to one source: its breaker, its version check and its part of the cache. */
export class SourceHandle {
  readonly #breaker: SourceBreaker;
  /** A hint's version may work while its results fail, and must not reset their count. */
  readonly #versionBreaker: SourceBreaker;
  readonly #flights = new Map<string, Promise<[Fragment<unknown>, cached: boolean]>>();

  constructor(
    readonly info: SourceInfo,
    private readonly dispatcher: Dispatcher,
    private readonly cache: FragmentCache,
  ) {
    this.#breaker = new SourceBreaker(info.name);
    this.#versionBreaker = info.role === 'hint' ? new SourceBreaker(info.name) : this.#breaker;
  }

  get state(): BreakerState {
    return this.#breaker.state === 'closed' ? this.#versionBreaker.state : this.#breaker.state;
  }

  run<Op extends Operation>(
    op: Op,
    input: Operations[Op]['input'],
    work: Work,
  ): Promise<Output<Op>> {
    const { name: source, revision } = this.info;
    const breaker = op === 'version' ? this.#versionBreaker : this.#breaker;
    return breaker.run(() => this.dispatcher.run({ source, revision, op, input }, work));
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

  /** A value for the confirmed version: from memory without waiting, else shared or fetched. */
  read<Op extends Operation>(read: Read<Op>, reader: Reader): Output<Op> | Promise<Output<Op>> {
    const key = `${this.info.revision} ${read.op} ${read.key}`;
    const hit =
      !read.version.error &&
      this.cache.current<Output<Op>>(key, read.version.value, this.info.maxAgeMs);
    return hit ? hit.value : this.#miss(key, read, reader);
  }

  async #miss<Op extends Operation>(
    key: string,
    read: Read<Op>,
    reader: Reader,
  ): Promise<Output<Op>> {
    try {
      const [fragment, cached] = await this.#load(key, read, valueOf(read.version), reader.work);
      reader.provenance.cached &&= cached;
      return fragment.value as Output<Op>;
    } catch (error) {
      const cause = expected(error);
      const last =
        reader.allowStale && isOutage(cause) && (await this.cache.latest<Output<Op>>(key));
      if (!last) throw cause;
      noteStale(reader.provenance, { ageMs: Math.max(0, Date.now() - last.at), cause });
      return last.value;
    }
  }

  #load<Op extends Operation>(
    key: string,
    read: Read<Op>,
    version: string | null,
    work: Work,
  ): Promise<[Fragment<unknown>, cached: boolean]> {
    // With no version, a fetch that began before this request might miss a write.
    if (version === null && this.info.maxAgeMs === 0) {
      return this.#fetch(key, read, version, () => this.run(read.op, read.input, work));
    }
    const name = `${key} ${version}`;
    let flight = this.#flights.get(name);
    if (!flight) {
      flight = this.#sharedOrFetched(key, read, version, work).finally(() =>
        this.#flights.delete(name),
      );
      this.#flights.set(name, flight);
    }
    return work.deadline.race(flight);
  }

  async #sharedOrFetched<Op extends Operation>(
    key: string,
    read: Read<Op>,
    version: string | null,
    work: Work,
  ): Promise<[Fragment<unknown>, cached: boolean]> {
    const shared = await this.cache.currentShared(key, version, this.info.maxAgeMs, work.span);
    if (!shared)
      return this.#fetch(key, read, version, () => this.runShared(read.op, read.input, work));
    this.cache.remember(key, shared);
    return [shared, true];
  }

  async #fetch<Op extends Operation>(
    key: string,
    read: Read<Op>,
    version: string | null,
    fetch: () => Promise<Output<Op>>,
  ): Promise<[Fragment<unknown>, cached: boolean]> {
    const at = Date.now();
    const value = await fetch();
    const bytes = JSON.stringify(value).length;
    const fragment = { value, version: read.versionOf?.(value) ?? version, at, bytes };
    this.cache.remember(key, fragment);
    this.cache.share(key, fragment, true);
    return [fragment, false];
  }
}

function isOutage({ kind }: HintgateError): boolean {
  return kind === 'unavailable' || kind === 'timeout' || kind === 'failed' || kind === 'busy';
}
