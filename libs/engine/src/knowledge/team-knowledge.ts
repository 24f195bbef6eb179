import { setTimeout as sleep } from 'node:timers/promises';
import {
  endsWithin,
  HintgateError,
  messageOf,
  NO_ENTRIES,
  steadyNow,
  subjectOf,
  type Deadline,
  type EntrySet,
  type KnowledgeEntry,
  type KnowledgeFiles,
  type KnowledgeStore,
  type Logger,
  type Scope,
  type SourceInfo,
  type StoredKnowledge,
} from '@hintgate/protocol';
import { clip, oneLine } from '@hintgate/text/clip';
import { mapPaced } from '@hintgate/text/pace';
import type { IndexedCatalogue } from '../database/snapshot';
import { expected } from '../outcome';
import type { SourceHandle } from '../sources/source-handle';
import type { Compiler } from './compiler';
import type { Layer, Problem } from './layer';
import { type Annotated, Shelf } from './shelf';

/** The longest that a request waits for the store, since it can go on with the files. */
const STORE_WAIT_MS = 3000;
/** Checks for the log rest this many times as long as they take, to leave the database to requests. */
const REST = 9;
const LOGGED_KEPT = 50_000;
const NOTHING_STORED: StoredKnowledge = { accepted: NO_ENTRIES, proposed: NO_ENTRIES };

export interface KnowledgePorts {
  /** Undefined for a database that has no knowledge files. */
  knowledgeFiles?: (source: SourceInfo) => KnowledgeFiles | undefined;
  knowledgeStore?: KnowledgeStore;
  log: Logger;
}

/** What one scope knows of one database, at the versions that were confirmed for a request. */
export interface OpenKnowledge {
  readonly version: string | null;
  /** Absent where there are no entries at all. */
  layers?: { files: Layer; accepted: Layer; proposed: Layer; compiler: Compiler };
  annotated?: Annotated;
  /** Why some of it is missing. */
  failure?: HintgateError;
}

/** An entry's place, what it is about and what is wrong, on one line. */
export function problemText({ entry, problem }: Problem): string {
  const subject = `${entry.kind} "${clip(oneLine(subjectOf(entry)), 120)}"`;
  return `${entry.origin ? `${entry.origin}: ` : ''}${subject} is not served. ${oneLine(problem)}`;
}

const NOTHING_KNOWN: OpenKnowledge = { version: '' };

const isEmpty = ({ entries }: EntrySet): boolean => entries.length === 0;

const late = (what: string): HintgateError =>
  new HintgateError('timeout', 'deadline_exceeded', `${what} Ask again in a moment.`);

const fileIsUnread = (): HintgateError =>
  new HintgateError(
    'unavailable',
    'knowledge_unreadable',
    'One of the knowledge files cannot be read, so terms and rules may be missing. "hintgate doctor" says why.',
  );

/** Keeps one database's knowledge in step with its files, the store and its catalogue. */
export class TeamKnowledge {
  readonly #files: KnowledgeFiles | undefined;
  #shelf: Shelf | undefined;
  readonly #logged = new Set<string>();
  #checking: Promise<void> = Promise.resolve();
  #isClosed = false;

  constructor(
    private readonly source: SourceHandle,
    private readonly ports: KnowledgePorts,
  ) {
    this.#files = ports.knowledgeFiles?.(source.info);
  }

  get fileFaults(): readonly string[] {
    return this.#files?.faults ?? [];
  }

  /** Reads and checks the files before any request needs them. It never rejects. */
  async start(catalogue: () => Promise<IndexedCatalogue>): Promise<void> {
    if (!this.#files) return;
    const files = await this.#files.read();
    // A database that is down is reported by its users, and checked when it is back.
    const indexed = this.#isClosed ? undefined : await catalogue().catch(() => undefined);
    if (indexed) await this.#shelfFor(indexed).filesLayer(files);
  }

  /** It runs for every request, so one that finds nothing sets no timer that it can do without. */
  async open(indexed: IndexedCatalogue, scope: Scope, waitMs: number): Promise<OpenKnowledge> {
    const began = steadyNow();
    const written = this.#files?.read();
    let failure: HintgateError | undefined;
    let stored = NOTHING_STORED;
    try {
      const reading = this.#readStored(scope, Math.min(STORE_WAIT_MS, waitMs / 2));
      stored = reading instanceof Promise ? await reading : reading;
    } catch (error) {
      failure = expected(error);
    }
    if (!written && !failure && isEmpty(stored.accepted) && isEmpty(stored.proposed))
      return NOTHING_KNOWN;
    const opening = this.#open(indexed, written, stored);
    if (!(await endsWithin(waitMs - (steadyNow() - began), opening)))
      return { version: null, failure: late("The team's knowledge is still being read.") };
    return failure ? { ...(await opening), version: null, failure } : opening;
  }

  /** It stops at the deadline, if there is one. */
  problemsOf(
    indexed: IndexedCatalogue,
    entries: readonly KnowledgeEntry[],
    deadline?: Deadline,
  ): Promise<Problem[]> {
    return this.#shelfFor(indexed).problemsOf(entries, deadline);
  }

  close(): void {
    this.#isClosed = true;
  }

  async #open(
    indexed: IndexedCatalogue,
    reading: Promise<EntrySet> | undefined,
    stored: StoredKnowledge,
  ): Promise<OpenKnowledge> {
    const written = (await reading) ?? NO_ENTRIES;
    const failure = written.lacksFile ? fileIsUnread() : undefined;
    const sets = [written, stored.accepted, stored.proposed];
    const version = `${sets.map((set) => set.version).join()} ${written.lacksFile}`;
    if (sets.every(isEmpty)) return { version, failure };
    const shelf = this.#shelfFor(indexed);
    const [files, accepted, proposed] = await Promise.all([
      shelf.filesLayer(written),
      shelf.storedLayer(stored.accepted),
      shelf.storedLayer(stored.proposed),
    ]);
    const annotated = await shelf.annotated([files, accepted], proposed);
    const { compiler } = shelf;
    return { version, layers: { files, accepted, proposed, compiler }, annotated, failure };
  }

  #readStored({ tenant, scope }: Scope, waitMs: number): ReturnType<KnowledgeStore['read']> {
    const source = this.source.info.identity;
    const reading = this.ports.knowledgeStore?.read({ tenant, scope, source }) ?? NOTHING_STORED;
    if (!(reading instanceof Promise)) return reading;
    return endsWithin(waitMs, reading).then((hasEnded) => {
      if (!hasEnded) throw late('The store did not give its knowledge in time.');
      return reading;
    });
  }

  #shelfFor(indexed: IndexedCatalogue): Shelf {
    if (this.#shelf?.indexed !== indexed)
      this.#shelf = new Shelf(indexed, this.source, (layer, shelf) => {
        void mapPaced(layer.resolution.problems, (problem) => this.#log(problem));
        this.#checking = this.#checking.then(() => this.#check(layer, shelf));
      });
    return this.#shelf;
  }

  /** Finds the statements that do not compile, for the log. A request checks those that it serves. */
  async #check(layer: Layer, shelf: Shelf): Promise<void> {
    const isWanted = (): boolean => !this.#isClosed && this.#shelf === shelf;
    try {
      let since = performance.now();
      for await (const problem of isWanted() ? shelf.problemsIn(layer.resolution) : []) {
        if (problem) this.#log(problem);
        const restMs = Math.min(100, REST * (performance.now() - since));
        if (restMs >= 1) await sleep(restMs, undefined, { ref: false });
        if (!isWanted()) return;
        since = performance.now();
      }
    } catch (error) {
      const fields = { source: this.source.info.name, error: messageOf(error) };
      if (isWanted()) this.ports.log.warn(fields, 'Not all verified queries could be checked');
    }
  }

  #log(problem: Problem): void {
    const text = problemText(problem);
    if (this.#logged.has(text)) return;
    if (this.#logged.size >= LOGGED_KEPT) this.#logged.clear();
    this.#logged.add(text);
    this.ports.log.warn({ source: this.source.info.name, reason: 'stale_knowledge' }, text);
  }
}
