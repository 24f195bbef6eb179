import { setImmediate as nextTurn } from 'node:timers/promises';
import { HintgateError, LIMITS, type Deadline } from '@hintgate/protocol';
import { bulkhead, type BulkheadPolicy } from 'cockatiel';
import type { Exchange } from '../methods/exchange';
import { isSmall, jsonParts } from './json-parts';

/**
 * All callers' unread replies together. A caller gets a large reply while it holds less than half
 * of what is free: alone that is LIMITS.unreadReplyBytes, and a newcomer always finds room.
 */
const TOTAL_BYTES = 3 * LIMITS.unreadReplyBytes;

/** How many calls whose replies may be large run at once for one caller. */
const LARGE_CALLS = 2;

/** Writes results as JSON, and bounds the memory that replies hold until clients have read them. */
export class Outbox {
  readonly #heldBy = new Map<string, number>();
  #heldByAll = 0;
  readonly #turns = new Map<string, { calls: number; bulkhead: BulkheadPolicy }>();
  /** Large replies are written one at a time, so that each sees the room that the last one left. */
  readonly #writer = bulkhead(1, Infinity);
  /** A cached result is frozen. Keeping its JSON saves each hit 17 µs on a reply of 5 kB. */
  readonly #written = new WeakMap<object, { shown: unknown; json: Buffer }>();

  /** Runs a call whose reply may be large, when the caller's earlier ones have left it a turn. */
  async inTurn<T>(exchange: Exchange, deadline: Deadline, call: () => Promise<T>): Promise<T> {
    const { owner } = exchange;
    const turns = this.#turns.get(owner) ?? { calls: 0, bulkhead: bulkhead(LARGE_CALLS, Infinity) };
    this.#turns.set(owner, turns);
    const waits = ++turns.calls > LARGE_CALLS;
    try {
      return await turns.bulkhead.execute(async () => {
        // Calls that waited would otherwise follow one another with no pause for other callers.
        if (waits) await nextTurn();
        if (deadline.reason) throw deadline.reason;
        requireRoomInBatch(exchange);
        return call();
      });
    } finally {
      if (--turns.calls === 0) this.#turns.delete(owner);
    }
  }

  /**
   * The JSON of `shown`, which is `result` or is made from it. Only a read may be refused for want
   * of room: the reply to a write must say what happened.
   */
  write(
    exchange: Exchange,
    result: unknown,
    shown: unknown,
    isRead: boolean,
  ): Buffer[] | Promise<Buffer[]> {
    const json = this.#smallJson(result as object, shown);
    if (json) return this.#hold(exchange, [json]);
    return this.#writer.execute(async () => {
      if (isRead) this.requireRoom(exchange);
      return this.#hold(exchange, await jsonParts(shown));
    });
  }

  /** Throws unless there is room for one more large reply. */
  requireRoom(exchange: Exchange): void {
    requireRoomInBatch(exchange);
    if (2 * this.#heldFor(exchange) >= TOTAL_BYTES - this.#heldByAll) throw unreadReplies();
  }

  /** Small replies add up too. A caller that holds this much gets no call of any kind. */
  isFull(exchange: Exchange): boolean {
    return this.#heldFor(exchange) >= 2 * LIMITS.unreadReplyBytes;
  }

  /** A door calls this when the exchange's replies have left, or never will. */
  release(exchange: Exchange): void {
    this.#count(exchange, -exchange.replyBytes);
  }

  #smallJson(result: object, shown: unknown): Buffer | undefined {
    const known = this.#written.get(result);
    if (known && known.shown === shown) return known.json;
    if (!isSmall(shown)) return undefined;
    const json = Buffer.from(JSON.stringify(shown));
    if (Object.isFrozen(result)) this.#written.set(result, { shown, json });
    return json;
  }

  #heldFor(exchange: Exchange): number {
    return this.#heldBy.get(exchange.owner) ?? 0;
  }

  #hold(exchange: Exchange, parts: Buffer[]): Buffer[] {
    // The door has released a cancelled exchange already, and will not again.
    if (exchange.isCancelled) return parts;
    for (const part of parts) this.#count(exchange, part.length);
    return parts;
  }

  #count(exchange: Exchange, bytes: number): void {
    const held = this.#heldFor(exchange) + bytes;
    if (held > 0) this.#heldBy.set(exchange.owner, held);
    else this.#heldBy.delete(exchange.owner);
    this.#heldByAll += bytes;
    exchange.replyBytes += bytes;
  }
}

function requireRoomInBatch({ replyBytes }: Exchange): void {
  if (replyBytes < LIMITS.batchReplyBytes) return;
  const message = `The batch's reply has passed ${LIMITS.batchReplyBytes / 2 ** 20} MB. This request changed nothing: send it in another.`;
  throw new HintgateError('request', 'batch_reply_too_large', message);
}

export function unreadReplies(): HintgateError {
  const message = 'Large replies to this caller are still unread. Read them, and try again.';
  return new HintgateError('busy', 'unread_replies', message, { retry_after_ms: 1000 });
}
