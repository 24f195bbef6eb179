import { setTimeout as sleep } from 'node:timers/promises';
import {
  endsWithin,
  messageOf,
  steadyNow,
  type AskedVector,
  type Deadline,
  type HiddenNameSource,
  type Logger,
  type Stretch,
  type Vector,
} from '@hintgate/protocol';
import { askedVector } from '@hintgate/relevance/vectors';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';
import type { Model, Progress } from './model';
import { outgoingText, stretchOf } from './outgoing';
import { UNRELATED } from './unrelated';

const OF_QUESTION: Stretch = { from: 0, to: 600 };
const ASKED_KEPT = 10_000;
/** A tenant with more questions than this waiting for the model gets words alone for the next. */
const MOST_WAITING = 64;
const PAUSE_MS = { first: 1000, longest: 30_000 };
const REPORT_MS = 3000;

export type ModelState =
  | { kind: 'preparing'; done?: number; total?: number }
  /** `version` is equal wherever equal texts get equal vectors. */
  | { kind: 'ready'; version: string; unrelated: Vector[] };

/** A model as all its users share it: made ready once, asked in turns, and tried again after faults. */
export class Embedder {
  state: ModelState = { kind: 'preparing' };
  /** The model's version, once it has answered. Undefined if it is closed first. */
  readonly ready: Promise<string | undefined>;
  readonly #closing = new AbortController();
  /** Each tenant has its own, so that no timing tells what another has asked. */
  readonly #asked = new LRUCache<string, Promise<AskedVector | undefined>>({ max: ASKED_KEPT });
  readonly #waiting = new Map<string, number>();
  readonly #turns = new Map<string, Promise<unknown>>();
  /** What holds up each piece of background work. */
  readonly #problems = new Map<object, string>();
  /** Of requests that have asked in vain. Each of their hints would otherwise wait anew. */
  readonly #unanswered = new WeakSet<Deadline>();
  #failsQuestions = false;

  /** `hiddenNames` is for a model outside this process, which gets only masked text. */
  constructor(
    private readonly model: Model,
    private readonly log: Logger,
    private readonly hiddenNames?: HiddenNameSource,
  ) {
    this.ready = this.persist(() => this.#prepare());
  }

  get version(): string | null {
    return this.state.kind === 'ready' ? this.state.version : null;
  }

  /** Why background work is held up just now. */
  get problem(): string | undefined {
    return this.#problems.values().next().value;
  }

  outgoing(text: string, stretch?: Stretch): string {
    const { hiddenNames } = this;
    return hiddenNames ? outgoingText(text, hiddenNames.known, stretch) : stretchOf(text, stretch);
  }

  async ask(
    texts: string[],
    tenant: string,
    deadline: Deadline,
  ): Promise<AskedVector[] | undefined> {
    if (this.state.kind !== 'ready' || this.#unanswered.has(deadline)) return undefined;
    if (this.hiddenNames?.isComplete === false) {
      this.hiddenNames.complete().catch((error: unknown) => this.#noteUnanswered(error));
      return undefined;
    }
    const sent = texts.map((text) => this.outgoing(text, OF_QUESTION));
    const keyOf = (text: string): string => `${tenant.length} ${tenant}${text}`;
    const fresh = [...new Set(sent)].filter((text) => !this.#asked.has(keyOf(text)));
    if (fresh.length > 0) {
      const embedding = this.#embedNow(fresh, tenant, this.state.unrelated).catch((error) => {
        this.#noteUnanswered(error);
        for (const text of fresh) this.#asked.delete(keyOf(text));
      });
      for (const [at, text] of fresh.entries())
        this.#asked.set(
          keyOf(text),
          embedding.then((all) => all?.[at]),
        );
    }
    const asking = Promise.all(sent.map(async (text) => this.#asked.get(keyOf(text))));
    const waitMs = Math.min(this.model.waitMs, deadline.remainingMs / 4);
    const asked = (await endsWithin(waitMs, asking)) ? await asking : undefined;
    if (asked?.every((one) => one !== undefined)) return asked;
    this.#unanswered.add(deadline);
    return undefined;
  }

  /**
   * The vectors of the first of the texts, as many as make one turn of background work. Each owner
   * has one turn at a time, so that owners share the model evenly. Once `unwanted` aborts, nothing more is sent.
   */
  embedSome(texts: string[], owner: string, unwanted: AbortSignal): Promise<Vector[]> {
    const turn = (this.#turns.get(owner) ?? this.ready).then(async () => {
      await this.hiddenNames?.complete();
      const signal = AbortSignal.any([this.#closing.signal, unwanted]);
      signal.throwIfAborted();
      const batches = this.#firstBatches(texts);
      const vectors = await Promise.all(batches.map((batch) => this.model.embed(batch, signal)));
      const checked = this.#checked(vectors.flat());
      // Work that was held up may go on for long, and notes its problem again if that is still there.
      this.#problems.clear();
      return checked;
    });
    const ended: Promise<unknown> = turn
      .catch(() => {})
      .then(() => this.#turns.get(owner) === ended && this.#turns.delete(owner));
    this.#turns.set(owner, ended);
    return turn;
  }

  /** Tries background work until it succeeds. Undefined if it is unwanted or the model is closed first. */
  async persist<T>(work: () => Promise<T>, unwanted?: AbortSignal): Promise<T | undefined> {
    const signal = AbortSignal.any([this.#closing.signal, unwanted ?? []].flat());
    try {
      for (let pauseMs = PAUSE_MS.first; !signal.aborted; pauseMs *= 2) {
        try {
          return await work();
        } catch (error) {
          if (signal.aborted) break;
          const problem = messageOf(error);
          if (![...this.#problems.values()].includes(problem))
            this.log.warn({ error: problem }, 'Embeddings are held up, so ranking goes by words');
          this.#problems.set(work, problem);
          const ms = Math.min(pauseMs, PAUSE_MS.longest);
          await sleep(ms, undefined, { ref: false, signal }).catch(() => {});
        }
      }
      return undefined;
    } finally {
      this.#problems.delete(work);
    }
  }

  async close(): Promise<void> {
    this.#closing.abort();
    await this.model.close?.();
  }

  async #prepare(): Promise<string> {
    const { signal } = this.#closing;
    let reportedAt = -Infinity;
    const onProgress: Progress = (done, total) => {
      this.state = { kind: 'preparing', done, total };
      this.#problems.clear();
      if (steadyNow() - reportedAt < REPORT_MS) return;
      reportedAt = steadyNow();
      const share = `${Math.round(done / 1e6)} of ${Math.round(total / 1e6)} MB`;
      this.log.info({ done, total }, `Downloading the embedding model: ${share}`);
    };
    const unrelated = await this.model.prepare(UNRELATED, onProgress, signal);
    if (unrelated.every((vector) => vector.join() === unrelated[0]!.join()))
      throw new Error('The embedding model gives the same vector for every text. Check "model".');
    const version = digest([this.model.name, unrelated[0]!.length]);
    this.state = { kind: 'ready', version, unrelated };
    this.log.info({ model: this.model.name }, 'The embedding model is ready');
    return version;
  }

  async #embedNow(texts: string[], tenant: string, unrelated: Vector[]): Promise<AskedVector[]> {
    const count = (change: number): void => {
      const waiting = (this.#waiting.get(tenant) ?? 0) + change;
      if (waiting > 0) this.#waiting.set(tenant, waiting);
      else this.#waiting.delete(tenant);
    };
    count(1);
    try {
      if (this.#waiting.get(tenant)! > MOST_WAITING) throw new Error('The model is busy.');
      this.#closing.signal.throwIfAborted();
      const vectors = this.#checked(await this.model.embedNow(texts));
      this.#failsQuestions = false;
      return vectors.map((vector) => askedVector(vector, unrelated));
    } finally {
      count(-1);
    }
  }

  /** Once for each run of failures. */
  #noteUnanswered(error: unknown): void {
    if (this.#failsQuestions || this.#closing.signal.aborted) return;
    this.#failsQuestions = true;
    this.log.warn(
      { error: messageOf(error) },
      'Questions get no vectors, so ranking goes by words',
    );
  }

  #firstBatches(texts: string[]): string[][] {
    const { batch } = this.model;
    const batches: string[][] = [[]];
    let chars = 0;
    for (const text of texts) {
      const { length } = batches.at(-1)!;
      if (length === batch.texts || (length > 0 && chars + text.length > batch.chars)) {
        if (batches.length === batch.atOnce) break;
        batches.push([]);
        chars = 0;
      }
      batches.at(-1)!.push(this.outgoing(text));
      chars += text.length;
    }
    return batches;
  }

  #checked(vectors: Vector[]): Vector[] {
    const width = this.state.kind === 'ready' && this.state.unrelated[0]!.length;
    if (vectors.every(({ length }) => length === width)) return vectors;
    throw new Error("The model's vectors have changed in length. Restart to make them anew.");
  }
}
