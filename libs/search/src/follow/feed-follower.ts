import { randomUUID } from 'node:crypto';
import {
  HintgateError,
  messageOf,
  type Feed,
  type FeedDocument,
  type Logger,
} from '@hintgate/protocol';
import type { IndexState } from '../index/index-file';
import type { Entry } from '../index/writer';
import type { RunJob } from '../jobs';
import type { Corpus } from '../ranking/query';
import { Progress } from './progress';

const POLL_MS = 600;
const BATCH = 1000;

/** A gateway's way to a source that feeds the index. */
export interface FeedSource {
  name: string;
  revision: string;
  list(known: string | null): ReturnType<Feed['list']>;
  /** It may answer for only the first of the entries. */
  read(ids: string[]): Promise<FeedDocument[][]>;
}

/** Keeps the index of one feed in step with it. */
export class FeedFollower {
  /** That of the feed, while the index holds exactly it. */
  version: string | undefined;
  failure: HintgateError | undefined;
  progress: Progress | undefined;
  /** Until the first round has ended, well or badly, searches wait for this. */
  firstRound: Promise<void> | undefined;
  #state: IndexState | undefined;
  #round: Promise<void> = Promise.resolve();
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(
    readonly feed: FeedSource,
    readonly path: string,
    private readonly run: RunJob,
    private readonly log: Logger,
  ) {
    this.restart();
  }

  get corpus(): Corpus | undefined {
    return this.#state && { source: this.feed.name, path: this.path, birth: this.#state.birth };
  }

  /** Compares the whole index with the feed, as at start-up. */
  restart(): void {
    this.firstRound ??= this.#poll(true).then(() => (this.firstRound = undefined));
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #poll(afresh: boolean): Promise<void> {
    return (this.#round = this.#round.then(async () => {
      clearTimeout(this.#timer);
      if (afresh) this.version = this.#state = undefined;
      try {
        while (!this.#stopped && !(await this.#follow()));
        this.failure = undefined;
      } catch (error) {
        this.#fail(error);
      }
      this.progress = undefined;
      if (!this.#stopped) this.#timer = setTimeout(() => void this.#poll(false), POLL_MS).unref();
    }));
  }

  #fail(error: unknown): void {
    const fields = { source: this.feed.name, error: messageOf(error) };
    if (!this.failure && !this.#stopped) this.log.warn(fields, 'A source cannot be indexed');
    this.failure =
      error instanceof HintgateError
        ? error
        : new HintgateError('failed', 'source_failed', `"${fields.source}": ${fields.error}`);
  }

  /** False if another process wrote to the index meanwhile, perhaps from a newer listing. */
  async #follow(): Promise<boolean> {
    const { feed, path } = this;
    this.#state ??= await this.run('readState', path);
    const listing = await feed.list(this.version ?? null);
    if (!listing) return true;
    this.version = this.failure = undefined;
    const { changed, gone } = await this.run('compare', path, JSON.stringify(listing.entries));
    const progress = (this.progress = new Progress(this.log, feed.name, changed.length));
    for (let done = 0; done < gone.length; done += BATCH) {
      const entries = gone.slice(done, done + BATCH).map((key) => ({ key, documents: null }));
      if (!(await this.#apply(entries))) return false;
    }
    for (let done = 0; done < changed.length;) {
      const wanted = changed
        .slice(done, done + BATCH)
        .map((at) => listing.entries[at] as [string, string]);
      const read = await feed.read(wanted.map(([key]) => key));
      const entries = wanted
        .slice(0, Math.max(1, read.length))
        .map(([key, stamp], at) => ({ key, stamp, documents: JSON.stringify(read[at] ?? []) }));
      if (!(await this.#apply(entries))) return false;
      done += entries.length;
      progress.add(entries.length);
    }
    if (changed.length + gone.length === 0) this.#state = await this.run('readState', path);
    progress.finish();
    this.version = listing.version;
    return true;
  }

  async #apply(entries: Entry[]): Promise<boolean> {
    if (this.#stopped || !this.#state) return false;
    const batch = { after: this.#state, mark: randomUUID(), entries, type: this.feed.name };
    const { applied, state } = await this.run('apply', this.path, batch);
    this.#state = state;
    return applied;
  }
}
