import { quickHash } from '@hintgate/text/quick-hash';

const BITS = 2 ** 20;

const bitOf = (hash: number): number => (hash ^ (hash >>> 20)) & (BITS - 1);

/**
 * Tells most keys that were never added from those that were. A question has over a hundred runs of
 * words that could be a value, and this rules them out without writing each one down.
 */
export class KeyFilter {
  /** How many keys were added. None is ever taken out. */
  size = 0;
  private readonly bits = new Uint8Array(BITS / 8);

  add(key: string): void {
    const bit = bitOf(quickHash(key));
    this.bits[bit >> 3]! |= 1 << (bit & 7);
    this.size++;
  }

  mayHave(hash: number): boolean {
    const bit = bitOf(hash);
    return (this.bits[bit >> 3]! & (1 << (bit & 7))) !== 0;
  }
}
