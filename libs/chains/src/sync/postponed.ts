/** Work that starts after a while, or as soon as someone needs its result. */
export class Postponed<T> {
  /** The work is let go once it has started, and with it all that it holds. */
  #state: { work: () => Promise<T> } | { result: Promise<T> };
  readonly #timer: NodeJS.Timeout;

  constructor(ms: number, work: () => Promise<T>) {
    this.#state = { work };
    // Whoever asks for the result hears of a failure.
    this.#timer = setTimeout(() => void this.result().catch(() => {}), ms);
  }

  result(): Promise<T> {
    clearTimeout(this.#timer);
    if ('work' in this.#state) this.#state = { result: this.#state.work() };
    return this.#state.result;
  }
}
