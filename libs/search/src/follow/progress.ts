import { steadyNow, type Logger } from '@hintgate/protocol';

const REPORT_MS = 2000;

/** How far one round of indexing is. Only a long one is logged. */
export class Progress {
  #done = 0;
  readonly #started = steadyNow();
  #reported = this.#started;

  constructor(
    private readonly log: Logger,
    private readonly source: string,
    private readonly total?: number,
  ) {}

  get isLong(): boolean {
    return steadyNow() - this.#started >= REPORT_MS;
  }

  get count(): { done: number; total?: number } {
    return { done: this.#done, total: this.total };
  }

  get text(): string {
    return this.total === undefined ? `${this.#done} read` : `${this.#done} of ${this.total} done`;
  }

  reach(done: number): void {
    this.#done = done;
    if (steadyNow() - this.#reported < REPORT_MS) return;
    this.#reported = steadyNow();
    const { source, total } = this;
    this.log.info({ source, done: this.#done, total }, `Indexing "${source}": ${this.text}`);
  }

  finish(): void {
    const { source } = this;
    const fields = { source, done: this.#done, ms: steadyNow() - this.#started };
    if (this.#reported > this.#started) this.log.info(fields, `Indexed "${source}"`);
  }
}
