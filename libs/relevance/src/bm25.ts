/** The two constants of BM25. */
export interface Bm25Tuning {
  /** The higher it is, the longer repeats of a term keep adding to the score. */
  k1: number;
  /** From 0 to 1: how much less a term counts in a text that is longer than the average. */
  b: number;
}

/** The weight of a term that `holders` out of `total` texts hold. It is always above zero. */
export function rarity(holders: number, total: number): number {
  return Math.log(1 + (Math.max(0, total - holders) + 0.5) / (holders + 0.5));
}

/**
 * The share of its weight that a term earns by standing `count` times in a text. It rises from 0
 * towards 1. `relativeLength` is the text's length divided by the average length.
 */
export function saturation({ k1, b }: Bm25Tuning, count: number, relativeLength: number): number {
  return count / (count + k1 * (1 - b + b * relativeLength));
}
