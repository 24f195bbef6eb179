import { randomBytes } from 'node:crypto';
import { ownerOf, type Caller, type Deadline, type Door } from '@hintgate/protocol';
import { JsonTextReader } from '@hintgate/text/json-reader';

const PROCESS = randomBytes(6).toString('hex');
let requests = 0;

export const newRequestId = (): string => `${PROCESS}-${(++requests).toString(36)}`;

/** One request of a client, until its reply has left. The calls of a batch share one. */
export class Exchange {
  traceparent: string | undefined;
  /** For a call that names no `timeout_ms`, where the usual default is too short. */
  timeoutMs: number | undefined;
  /** The size of the results that were written for it, and are not yet read. */
  replyBytes = 0;
  /** The client has gone, so a call that has yet to start never does. */
  isCancelled = false;
  readonly jsonText = new JsonTextReader();
  readonly owner: string;
  readonly #deadlines: Deadline[] = [];
  #calls = 0;

  constructor(
    readonly door: Door,
    readonly caller: Caller,
    /** The client is told it. */
    readonly id = newRequestId(),
  ) {
    this.owner = ownerOf(caller);
  }

  /** The later calls of a batch are recorded as ID.2, ID.3 and so on. */
  nextCallId(): string {
    return ++this.#calls > 1 ? `${this.id}.${this.#calls}` : this.id;
  }

  /** Ends `deadline` when the client stops waiting, or at once if it has. */
  attach(deadline: Deadline): void {
    this.#deadlines.push(deadline);
    if (this.isCancelled) deadline.abort();
  }

  /** Stops the calls of a client that no longer waits for them. */
  cancel(): void {
    this.isCancelled = true;
    for (const deadline of this.#deadlines) deadline.abort();
  }
}
