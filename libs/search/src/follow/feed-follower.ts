import { randomUUID } from 'node:crypto';
import {
  documentsIn,
  endsWithin,
  HintgateError,
  messageOf,
  steadyNow,
  type Feed,
  type FeedEntry,
  type Indexing,
  type Logger,
} from '@hintgate/protocol';
import { firstFew } from '@hintgate/text/first-few';
import type { IndexState } from '../index/index-file';
import type { Entry, Unread } from '../index/writer';
import type { RunJob } from '../jobs';
import type { IndexFiles } from '../meaning/links';
import type { PassageVectors } from '../meaning/passage-vectors';
import type { Corpus } from '../ranking/query';
import { Progress } from './progress';

const POLL_MS = 600;
const BATCH = 1000;
/** A feed that takes longer than this to index is searched as far as it has got. */
const SMALL_FEED_MS = 5000;
/** How long a search waits to learn whether a feed that was down is back. */
const RETRY_WAIT_MS = 200;

/** A gateway's way to a source that feeds the index. */
export interface FeedSource {
  name: string;
  revision: string;
  list(known: string | null): ReturnType<Feed['list']>;
  /** It may answer for only the first of the entries. */
  read(ids: string[]): Promise<FeedEntry[]>;
}

export type FeedStatus =
  | { kind: 'down'; error: HintgateError }
  /** So much is missing from the index that a search must say so. */
  | { kind: 'indexing'; progress: Progress | undefined }
  /** A small change is on its way into the index. */
  | { kind: 'updating' }
  | { kind: 'current'; version: string };

/** The feed goes on with the work that the call began, and is to be asked again. */
const isStillWorking = (error: unknown): error is HintgateError =>
  error instanceof HintgateError && error.reason === 'still_listing';

/** Keeps the index of one feed in step with it. */
export class FeedFollower {
  /** What the feed asks every search's reply to say, such as that entries were left out. */
  note: string | undefined;
  /** How many entries the feed listed last, and those that it could not read. */
  size = 0;
  unread: Unread[] = [];
  /** The feed's version, while the index holds exactly that. */
  #version: string | undefined;
  #failure: HintgateError | undefined;
  #progress: Progress | undefined;
  /** Whether the index has held all of the feed yet. */
  #isComplete = false;
  #state: IndexState | undefined;
  #round: Promise<void> | undefined;
  #roundStarted = 0;
  #isLost = false;
  #timer: NodeJS.Timeout | undefined;
  #stopped = false;

  constructor(
    readonly feed: FeedSource,
    readonly files: IndexFiles,
    private readonly run: RunJob,
    private readonly log: Logger,
    private readonly vectors?: PassageVectors,
  ) {
    this.#poll();
  }

  get status(): FeedStatus {
    const progress = this.#progress;
    if (this.#failure) return { kind: 'down', error: this.#failure };
    if (!this.#isComplete || progress?.isLong) return { kind: 'indexing', progress };
    const version = this.#version;
    return version === undefined ? { kind: 'updating' } : { kind: 'current', version };
  }

  get corpus(): Corpus | undefined {
    return (
      this.#state && { source: this.feed.name, ...this.files, generation: this.#state.generation }
    );
  }

  /** What is left to do, if anything. It looks for changes first, unless that takes long. */
  async backlog(): Promise<Pick<Indexing, 'done' | 'total' | 'problem'> | undefined> {
    if (this.status.kind === 'current') {
      this.#poll();
      await this.#roundEndsBy(steadyNow() + RETRY_WAIT_MS);
    }
    const { status } = this;
    if (status.kind === 'current') return undefined;
    return status.kind === 'down'
      ? { problem: status.error.message }
      : { ...this.#progress?.count };
  }

  /** Has the whole index compared with the feed again, as at start-up. */
  forget(): void {
    this.#isLost = true;
    this.#isComplete = false;
  }

  /** Waits until a search makes sense: for a small feed's first indexing, or with `waitsForAll` for that of any feed. */
  async ready(waitMs: number, waitsForAll: boolean): Promise<void> {
    const end = steadyNow() + waitMs;
    if (this.#failure && !this.#round) {
      this.#poll();
      await this.#roundEndsBy(Math.min(end, steadyNow() + RETRY_WAIT_MS));
    }
    while (!this.#isComplete && !this.#failure && !this.#stopped) {
      this.#poll();
      const limit = waitsForAll ? end : Math.min(end, this.#roundStarted + SMALL_FEED_MS);
      if (!(await this.#roundEndsBy(limit))) return;
    }
  }

  stop(): void {
    this.#stopped = true;
    clearTimeout(this.#timer);
  }

  #roundEndsBy(time: number): Promise<boolean> {
    return endsWithin(Math.max(0, time - steadyNow()), this.#round ?? Promise.resolve());
  }

  #poll(): void {
    if (this.#round || this.#stopped) return;
    clearTimeout(this.#timer);
    this.#roundStarted = steadyNow();
    this.#round = this.#catchUp()
      .catch((error: unknown) => this.#fail(error))
      .then(() => {
        this.#round = this.#progress = undefined;
        this.#timer = setTimeout(() => this.#poll(), POLL_MS).unref();
      });
  }

  async #catchUp(): Promise<void> {
    do {
      if (this.#stopped) return;
      if (this.#isLost) this.#version = this.#state = undefined;
      this.#isLost = false;
    } while (!(await this.#follow()) || this.#isLost);
    this.#failure = undefined;
    this.#isComplete = true;
  }

  #fail(error: unknown): void {
    const fields = { source: this.feed.name, error: messageOf(error) };
    if (!this.#failure && !this.#stopped) this.log.warn(fields, 'A source cannot be indexed');
    this.#failure =
      error instanceof HintgateError
        ? error
        : new HintgateError('failed', 'source_failed', `"${fields.source}": ${fields.error}`);
  }

  async #list(): ReturnType<Feed['list']> {
    const progress = new Progress(this.log, this.feed.name);
    for (;;) {
      try {
        return await this.feed.list(this.#version ?? null);
      } catch (error) {
        if (!isStillWorking(error) || this.#stopped) throw error;
        this.#version = this.#failure = undefined;
        this.#progress = progress;
        progress.reach(Number(error.details.found));
      }
    }
  }

  async #read(keys: string[]): Promise<FeedEntry[]> {
    for (;;) {
      try {
        return await this.feed.read(keys);
      } catch (error) {
        if (!isStillWorking(error) || this.#stopped) throw error;
      }
    }
  }

  readonly #warn = firstFew((file, message) =>
    this.log.warn({ source: this.feed.name, file }, message),
  );

  #entryOf(key: string, stamp: string, read: FeedEntry): Entry {
    const unread = Array.isArray(read) ? undefined : read.unread;
    if (unread) this.#warn(key, `A file is not read in full: ${unread}`);
    return { key, stamp, unread, documents: JSON.stringify(documentsIn(read)) };
  }

  /** False if another process wrote to the index meanwhile, perhaps from a newer listing. */
  async #follow(): Promise<boolean> {
    const { feed, files, run } = this;
    const { path } = files;
    this.#state ??= await this.run('readState', path);
    const listing = await this.#list();
    if (!listing) return true;
    this.#version = this.#failure = undefined;
    this.note = listing.note;
    this.size = listing.entries.length;
    const { changed, gone } = await this.run('compare', path, JSON.stringify(listing.entries));
    const progress = (this.#progress = new Progress(this.log, feed.name, changed.length));
    for (let done = 0; done < gone.length; done += BATCH) {
      const entries = gone.slice(done, done + BATCH).map((key) => ({ key, documents: null }));
      if (!(await this.#apply(entries))) return false;
    }
    for (let done = 0; done < changed.length;) {
      const wanted = changed
        .slice(done, done + BATCH)
        .map((at) => listing.entries[at] as [string, string]);
      const read = await this.#read(wanted.map(([key]) => key));
      const entries = wanted
        .slice(0, Math.max(1, read.length))
        .map(([key, stamp], at) => this.#entryOf(key, stamp, read[at] ?? []));
      if (!(await this.#apply(entries))) return false;
      done += entries.length;
      if (entries.some(({ unread }) => unread)) this.unread = await this.run('unreadEntries', path);
      progress.reach(done);
    }
    progress.finish();
    this.unread = await this.run('unreadEntries', path);
    this.#version = listing.version;
    if (!this.#stopped) this.vectors?.follow({ files, run, source: feed.name });
    return true;
  }

  async #apply(entries: Entry[]): Promise<boolean> {
    if (this.#stopped || !this.#state) return false;
    const batch = { after: this.#state, mark: randomUUID(), entries, type: this.feed.name };
    const { applied, state } = await this.run('apply', this.files.path, batch);
    this.#state = state;
    return applied;
  }
}
