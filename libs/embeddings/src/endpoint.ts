import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Vector } from '@hintgate/protocol';
import { vectorOf } from '@hintgate/relevance/vectors';
import { headOf } from '@hintgate/text/clip';
import {
  circuitBreaker,
  ConsecutiveBreaker,
  ExponentialBackoff,
  handleWhen,
  retry,
} from 'cockatiel';
import * as z from 'zod';
import type { Model, Progress } from './model';
import type { EndpointSettings } from './settings';

const MOST_DIMENSIONS = 8192;
const BATCH_MS = 60_000;
const LONGEST_PAUSE_MS = 60_000;
const FAILURES_TO_OPEN = 3;
const PROBE_AFTER_MS = 3000;
/** With these, a server refuses what it was given, such as too many texts or too long a one. */
const BAD_INPUT = [400, 413, 422];
const SHORTEST_CUT = 100;

const replySchema = z.object({
  data: z.array(
    z.object({
      index: z.int().optional(),
      embedding: z.custom<number[]>(
        (numbers) =>
          Array.isArray(numbers) &&
          numbers.length > 0 &&
          numbers.length <= MOST_DIMENSIONS &&
          numbers.every(Number.isFinite),
      ),
    }),
  ),
});

const ADVICE: Record<number, string> = {
  401: ' Check "key".',
  403: ' Check "key".',
  400: ' Check "model".',
  404: ' Check "url" and "model".',
};

/** The body is left out, since servers repeat keys and texts in it. */
class Refusal extends Error {
  constructor(
    readonly status: number,
    readonly retryAfterMs: number,
  ) {
    super(`The embeddings endpoint answered ${status}.${ADVICE[status] ?? ''}`);
  }
}

const isBadInput = (error: unknown): boolean =>
  error instanceof Refusal && BAD_INPUT.includes(error.status);
const mayPass = (error: unknown): boolean =>
  !(error instanceof Refusal) || error.status === 429 || error.status >= 500;

/** A model behind an OpenAI-compatible `/embeddings`. */
export class Endpoint implements Model {
  readonly name: string;
  readonly waitMs: number;
  readonly batch = { texts: 64, chars: 60_000, atOnce: 2 };
  readonly #url: URL;
  readonly #breaker = circuitBreaker(
    handleWhen((error) => !isBadInput(error)),
    {
      breaker: new ConsecutiveBreaker(FAILURES_TO_OPEN),
      halfOpenAfter: PROBE_AFTER_MS,
    },
  );
  readonly #retry = retry(handleWhen(mayPass), {
    maxAttempts: 2,
    backoff: new ExponentialBackoff({ initialDelay: 200 }),
  }).dangerouslyUnref();

  constructor(private readonly settings: EndpointSettings) {
    this.#url = new URL(settings.url);
    this.#url.pathname = this.#url.pathname.replace(/(?:\/embeddings)?\/*$/, '/embeddings');
    this.name = `${settings.model} at ${this.#url.origin}${this.#url.pathname}`;
    this.waitMs = settings.timeout_ms;
  }

  prepare(texts: string[], _onProgress: Progress, signal: AbortSignal): Promise<Vector[]> {
    return this.embed(texts, signal);
  }

  embedNow(texts: string[]): Promise<Vector[]> {
    return this.#breaker.execute(() => this.#post(texts, AbortSignal.timeout(this.waitMs)));
  }

  async embed(texts: string[], signal: AbortSignal): Promise<Vector[]> {
    try {
      return await this.#send(texts, signal);
    } catch (error) {
      if (!isBadInput(error)) throw error;
      // If this is refused too, the fault is not in the texts.
      const [plain] = await this.#send(['text'], signal);
      return this.#embedLess(texts, new Int8Array(plain!.length), signal);
    }
  }

  /** Halves a refused batch, and then a refused text. One that no length makes acceptable gets `blank`. */
  async #embedLess(texts: string[], blank: Vector, signal: AbortSignal): Promise<Vector[]> {
    const [first = ''] = texts;
    if (texts.length === 1 && first.length < SHORTEST_CUT) return [blank];
    const half = texts.length >> 1;
    const parts =
      half > 0 ? [texts.slice(0, half), texts.slice(half)] : [[headOf(first, first.length >> 1)]];
    const vectors: Vector[] = [];
    for (const part of parts) {
      const own = await this.#send(part, signal).catch((error: unknown) => {
        if (!isBadInput(error)) throw error;
        return this.#embedLess(part, blank, signal);
      });
      vectors.push(...own);
    }
    return vectors;
  }

  #send(texts: string[], signal: AbortSignal): Promise<Vector[]> {
    return this.#retry.execute(async () => {
      try {
        return await this.#post(texts, AbortSignal.any([signal, AbortSignal.timeout(BATCH_MS)]));
      } catch (error) {
        if (error instanceof Refusal) await sleep(error.retryAfterMs, undefined, { signal });
        throw error;
      }
    }, signal);
  }

  async #post(input: string[], signal: AbortSignal): Promise<Vector[]> {
    const { model, key } = this.settings;
    const response = await fetch(this.#url, {
      method: 'POST',
      headers: {
        'content-type': 'application/json',
        ...(key && { authorization: `Bearer ${key}` }),
      },
      body: JSON.stringify({ model, input: input.map((text) => text.toWellFormed() || '-') }),
      redirect: 'manual',
      signal,
    }).catch((error: Error) => {
      throw new Error(`The embeddings endpoint did not answer: ${messageOf(error.cause ?? error)}`);
    });
    if (!response.ok) {
      await response.body?.cancel();
      const askedMs = 1000 * Number(response.headers.get('retry-after')) || 0;
      throw new Refusal(response.status, Math.max(0, Math.min(askedMs, LONGEST_PAUSE_MS)));
    }
    const rows = replySchema.safeParse(await response.json().catch(() => {})).data?.data;
    if (rows?.length !== input.length)
      throw new Error('The embeddings endpoint did not give one vector for each text.');
    return rows
      .toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
      .map(({ embedding }) => vectorOf(embedding));
  }
}
