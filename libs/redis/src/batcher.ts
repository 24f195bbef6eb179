import { setImmediate as nextTurn } from 'node:timers/promises';

interface Batch<Item> {
  items: Item[];
  chars: number;
  sent: Promise<unknown>;
}

/** Gathers the items of one turn of the event loop, and sends them in as few batches as fit. */
export class Batcher<Item> {
  #open: Batch<Item> | undefined;

  constructor(
    private readonly limits: { items: number; chars: number },
    private readonly send: (items: Item[]) => Promise<unknown>,
  ) {}

  /** Settles when the item's batch has been sent. An item over the limit is a batch of its own. */
  add(item: Item, chars: number): Promise<unknown> {
    let batch = this.#open;
    if (
      !batch ||
      batch.items.length >= this.limits.items ||
      batch.chars + chars > this.limits.chars
    )
      batch = this.#open = this.#newBatch();
    batch.items.push(item);
    batch.chars += chars;
    return batch.sent;
  }

  #newBatch(): Batch<Item> {
    const items: Item[] = [];
    const sent = nextTurn().then(() => {
      this.#open = undefined;
      return this.send(items);
    });
    return { items, chars: 0, sent };
  }
}
