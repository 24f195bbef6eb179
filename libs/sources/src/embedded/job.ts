import type { HintgateError, Work } from '@hintgate/protocol';
import type { ReadRequest } from './messages';

/** One read, from the moment it is asked for until its caller has an answer. */
export class Job {
  static #count = 0;
  /** Counts up in the order of arrival. */
  readonly id = ++Job.#count;
  /** Its caller has been given an error, though a reader may still be running it. */
  hasFailed = false;
  /** A reader has died under it once. */
  hasCrashed = false;
  /** It was stopped to make room, and starts again only in a reader of its own. */
  isEvicted = false;

  constructor(
    readonly request: ReadRequest,
    readonly work: Work,
    /** The longest that it may run, not counting its wait. */
    readonly limitMs: number,
    readonly resolve: (result: unknown) => void,
    private readonly reject: (error: HintgateError) => void,
  ) {}

  /** Nothing but its deadline bounds the work of a caller's statement or of a view. */
  get mayRunAway(): boolean {
    return this.request.name === 'query' || this.request.name === 'sampleView';
  }

  fail(error: HintgateError): void {
    this.hasFailed = true;
    this.reject(error);
  }
}
