import { setTimeout as sleep } from 'node:timers/promises';
import {
  endsWithin,
  messageOf,
  steadyNow,
  type AskedVector,
  type Deadline,
  type Logger,
  type Vector,
} from '@hintgate/protocol';
import { cosines } from '@hintgate/relevance/vectors';
import { headOf } from '@hintgate/text/clip';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';
import type { Model, Progress } from './model';
import { UNRELATED } from './unrelated';

const QUESTION_CHARS = 600;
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
  /** Why background work is held up just now. */
  problem: string | undefined;
  /** The model's version, once it has answered. Undefined if it is closed first. */
  readonly ready: Promise<string | undefined>;
  readonly #closing = new AbortController();
  /** Each tenant has its own, so that no timing tells what another has asked. */
  readonly #asked = new LRUCache<string, Promise<AskedVector | undefined>>({ max: ASKED_KEPT });
  readonly #waiting = new Map<string, number>();
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly model: Model,
    readonly outgoing: (text: string) => string,
    private readonly log: Logger,
  ) {
    this.ready = this.persist(() => this.#prepare());
  }

  get version(): string | null {
    return this.state.kind === 'ready' ? this.state.version : null;
  }

  async ask(
    texts: string[],
    tenant: string,
    deadline: Deadline,
  ): Promise<AskedVector[] | undefined> {
    if (this.state.kind !== 'ready') return undefined;
    const sent = texts.map((text) => headOf(this.outgoing(text), QUESTION_CHARS));
    const keyOf = (text: string): string => `${tenant.length} ${tenant}${text}`;
    const fresh = [...new Set(sent)].filter((text) => !this.#asked.has(keyOf(text)));
    if (fresh.length > 0) {
      const embedding = this.#embedNow(fresh, tenant, this.state.unrelated).catch(() => {
        for (const text of fresh) this.#asked.delete(keyOf(text));
      });
      for (const [at, text] of fresh.entries())
        this.#asked.set(
          keyOf(text),
          embedding.then((all) => all?.[at]),
        );
    }
    const asking = Promise.all(sent.map(async (text) => this.#asked.get(keyOf(text))));
    if (!(await endsWithin(Math.min(this.model.waitMs, deadline.remainingMs / 4), asking))) return;
    const asked = await asking;
    return asked.every((one) => one !== undefined) ? asked : undefined;
  }

  /**
   * The vectors of the first of the texts, as many as make one turn of background work. Each owner
   * has one turn at a time, so that owners share the model evenly.
   */
  embedSome(texts: string[], owner: string): Promise<Vector[]> {
    const turn = (this.#turns.get(owner) ?? this.ready).then(async () => {
      const batches = this.#firstBatches(texts);
      const { signal } = this.#closing;
      const vectors = await Promise.all(batches.map((batch) => this.model.embed(batch, signal)));
      return this.#checked(vectors.flat());
    });
    const ended: Promise<unknown> = turn
      .catch(() => {})
      .then(() => this.#turns.get(owner) === ended && this.#turns.delete(owner));
    this.#turns.set(owner, ended);
    return turn;
  }

  /** Tries background work until it succeeds. Undefined if the model is closed first. */
  async persist<T>(work: () => Promise<T>): Promise<T | undefined> {
    const { signal } = this.#closing;
    for (let pauseMs = PAUSE_MS.first; !signal.aborted; pauseMs *= 2) {
      try {
        const result = await work();
        this.problem = undefined;
        return result;
      } catch (error) {
        const problem = messageOf(error);
        if (problem !== this.problem && !signal.aborted)
          this.log.warn({ error: problem }, 'Embeddings are held up, so ranking goes by words');
        this.problem = problem;
        await sleep(Math.min(pauseMs, PAUSE_MS.longest), undefined, { ref: false });
      }
    }
    return undefined;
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
      this.problem = undefined;
      if (steadyNow() - reportedAt < REPORT_MS) return;
      reportedAt = steadyNow();
      const share = `${Math.round(done / 1e6)} of ${Math.round(total / 1e6)} MB`;
      this.log.info({ done, total }, `Downloading the embedding model: ${share}`);
    };
    const unrelated = await this.model.prepare(UNRELATED, onProgress, signal);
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
      return this.#checked(await this.model.embedNow(texts)).map((vector) => {
        const sum = cosines(vector, unrelated).reduce((total, one) => total + one);
        return { vector, baseline: Math.min(0.99, sum / unrelated.length) };
      });
    } finally {
      count(-1);
    }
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
