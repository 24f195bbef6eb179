import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

// gpt-tokenizer holds o200k_base as 200,000 strings in a Map, which takes 140 ms and 35 MB to load.
// The same tokens as bytes behind a hash table take about a tenth of each.

/** The rank of bytes that are no token. It is higher than any token's. */
export const NO_TOKEN = 2 ** 18;
/** A power of two, and over twice the number of tokens. */
const SLOTS = 2 ** 19;

/** FNV-1a. */
function slotOf(bytes: Uint8Array, from: number, to: number): number {
  let hash = 0x811c9dc5;
  for (let at = from; at < to; at++) hash = Math.imul(hash ^ bytes[at]!, 0x01000193);
  return (hash ^ (hash >>> 19)) & (SLOTS - 1);
}

class Vocabulary {
  /** Where each rank's token starts in `tokens`. */
  readonly #starts = new Int32Array(NO_TOKEN);
  /** A taken slot passes a token on to the next. */
  readonly #ranks = new Int32Array(SLOTS).fill(NO_TOKEN);

  /** `tokens` are in order of rank, each after one byte that gives its length. */
  constructor(private readonly tokens: Uint8Array) {
    for (let rank = 0, start = 1; start < tokens.length; rank++) {
      const end = start + tokens[start - 1]!;
      let slot = slotOf(tokens, start, end);
      while (this.#ranks[slot] !== NO_TOKEN) slot = (slot + 1) & (SLOTS - 1);
      this.#ranks[slot] = rank;
      this.#starts[rank] = start;
      start = end + 1;
    }
  }

  rankOf(bytes: Uint8Array, from: number, to: number): number {
    const { tokens } = this;
    for (let slot = slotOf(bytes, from, to); ; slot = (slot + 1) & (SLOTS - 1)) {
      const rank = this.#ranks[slot]!;
      if (rank === NO_TOKEN) return rank;
      const start = this.#starts[rank]!;
      if (tokens[start - 1] !== to - from) continue;
      let at = from;
      while (at < to && bytes[at] === tokens[start + at - from]) at++;
      if (at === to) return rank;
    }
  }
}

let loaded: Vocabulary | undefined;

export const vocabulary = (): Vocabulary =>
  (loaded ??= new Vocabulary(
    readFileSync(createRequire(import.meta.url).resolve('#dist/o200k_base.bin')),
  ));
