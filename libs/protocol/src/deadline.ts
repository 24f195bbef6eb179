import { HintgateError } from './errors';

type Listener = (reason: HintgateError) => void;

/** What the error of a failed write says of it. The key is the error's `outcome`. */
export const WRITE_OUTCOMES = {
  not_written: 'Nothing was written, so it is safe to try again.',
  unknown: 'It may have been written: check, or repeat it with the same idempotency_key.',
};

export type WriteOutcome = keyof typeof WRITE_OUTCOMES;

export interface WriteOptions {
  /** Once it has passed, the write is undone instead of committed. */
  deadline?: Pick<Deadline, 'beginWrite' | 'beginCommit'>;
  /** The write removes something, so it must work on a full disk. Its job may then run twice. */
  removes?: boolean;
}

const STARTED_AT = Math.floor(performance.timeOrigin);

/**
 * Milliseconds since the epoch, by a clock that is set when the process starts and never jumps.
 * It measures spans of time. `Date.now` is for dates that are stored, shown or sent elsewhere.
 */
export const steadyNow = (): number => STARTED_AT + Math.floor(performance.now());

/**
 * The time that a piece of work has, and the way to cancel it. It stands in for an AbortSignal,
 * which costs more to create than a cached request does to answer; `signal` makes one on demand.
 */
export class Deadline {
  reason: HintgateError | undefined;
  readonly #endsAt: number;
  #listeners: Listener[] = [];
  #timer: ReturnType<typeof setTimeout>;
  #signal: AbortSignal | undefined;
  /** What is known of the request's write, if it has begun one. */
  #outcome: WriteOutcome | undefined;

  constructor(ms: number, expired: (ms: number) => HintgateError = deadlineExceeded) {
    this.#endsAt = steadyNow() + ms;
    this.#timer = setTimeout(
      () => this.abort(this.#outcome ? writeTimedOut(ms, this.#outcome) : expired(ms)),
      ms,
    );
  }

  /** When it ends by the wall clock, so that it can travel to another process. */
  get at(): number {
    return Date.now() + this.#endsAt - steadyNow();
  }

  get remainingMs(): number {
    return Math.max(0, this.#endsAt - steadyNow());
  }

  get signal(): AbortSignal {
    if (!this.#signal) {
      const controller = new AbortController();
      this.#signal = controller.signal;
      this.onAbort((reason) => controller.abort(reason));
    }
    return this.#signal;
  }

  /** Calls `listener` once, at once if the work is over already. Returns the way to stop listening. */
  onAbort(listener: Listener): () => void {
    if (this.reason) listener(this.reason);
    else this.#listeners.push(listener);
    return () => {
      const index = this.#listeners.indexOf(listener);
      if (index >= 0) this.#listeners.splice(index, 1);
    };
  }

  abort(reason: HintgateError = cancelled()): void {
    if (this.reason) return;
    this.reason = reason;
    this.release();
    for (const listener of this.#listeners.splice(0)) listener(reason);
  }

  /** Settles with `work`, or rejects when the time is up. It does not stop the work. */
  race<T>(work: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.onAbort(reject);
      work.then(resolve, reject);
    });
  }

  /** Waits until `work` has ended or the time is up. Only a failure of the work rejects. */
  waitFor(work: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.onAbort(resolve);
      work.then(resolve, reject);
    });
  }

  /** A write calls this first, so that a timeout can say that nothing was written. */
  beginWrite(): void {
    this.#outcome ??= 'not_written';
  }

  /** A write calls this just before it commits. It throws if nobody waits for the write any more. */
  beginCommit(): void {
    if (this.reason) throw this.reason;
    this.#outcome = 'unknown';
  }

  /** Whoever creates a deadline releases it when the work ends. */
  release(): void {
    clearTimeout(this.#timer);
  }
}

/** Whether `work` ended in time. It goes on either way, and its failure is passed on. */
export function endsWithin(ms: number, work: Promise<unknown>): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, false);
    work.then(
      () => {
        clearTimeout(timer);
        resolve(true);
      },
      (error: Error) => {
        clearTimeout(timer);
        reject(error);
      },
    );
  });
}

function deadlineExceeded(ms: number): HintgateError {
  return new HintgateError(
    'timeout',
    'deadline_exceeded',
    `The request did not finish within ${ms} ms. Ask for less, or raise timeout_ms.`,
  );
}

function writeTimedOut(ms: number, outcome: WriteOutcome): HintgateError {
  const message = `The store did not finish the write within ${ms} ms. ${WRITE_OUTCOMES[outcome]}`;
  return new HintgateError('timeout', 'deadline_exceeded', message, { outcome });
}

function cancelled(): HintgateError {
  return new HintgateError('cancelled', 'cancelled', 'The caller cancelled the request.');
}
