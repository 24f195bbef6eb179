/** The waits between them double from one second, and so add up to about a day and a half. */
const ATTEMPTS = 17;

/** Runs a job in the background until it succeeds or this is closed. */
export class Retries {
  readonly #closing = new AbortController();
  #timer: NodeJS.Timeout | undefined;
  #running = Promise.resolve();

  constructor(private readonly job: (closing: AbortSignal) => Promise<void>) {}

  schedule(attempt = 0): void {
    const { signal } = this.#closing;
    if (signal.aborted || attempt === ATTEMPTS) return;
    const run = (): void => {
      this.#running = this.#running
        .then(() => this.job(signal))
        .catch(() => this.schedule(attempt + 1));
    };
    clearTimeout(this.#timer);
    this.#timer = setTimeout(run, 1000 * 2 ** attempt).unref();
  }

  /** Waits for a run that is under way. No other follows. */
  async close(): Promise<void> {
    this.#closing.abort();
    clearTimeout(this.#timer);
    await this.#running;
  }
}
