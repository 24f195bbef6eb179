import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

// gpt-tokenizer holds o200k_base as 200,000 strings in a Map, which takes 140 ms and 35 MB to load.
// The same tokens as bytes behind a ready-made hash table take 2 ms and 5 MB.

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

/** The table that `Vocabulary` reads, from the tokens in order of rank. The build makes it. */
export function vocabularyFile(tokens: Uint8Array[]): Buffer {
  const ranks = new Int32Array(SLOTS).fill(NO_TOKEN);
  const starts = new Int32Array(NO_TOKEN);
  tokens.forEach((token, rank) => {
    let slot = slotOf(token, 0, token.length);
    while (ranks[slot] !== NO_TOKEN) slot = (slot + 1) & (SLOTS - 1);
    ranks[slot] = rank;
    starts[rank + 1] = starts[rank]! + token.length;
  });
  return Buffer.concat([Buffer.from(ranks.buffer), Buffer.from(starts.buffer), ...tokens]);
}

class Vocabulary {
  /** A taken slot passes a token on to the next. */
  readonly #ranks: Int32Array;
  /** Where each rank's token starts in `#tokens`, and so where the one before it ends. */
  readonly #starts: Int32Array;
  readonly #tokens: Uint8Array;

  constructor(file: Buffer) {
    this.#ranks = new Int32Array(file.buffer, file.byteOffset, SLOTS);
    this.#starts = new Int32Array(file.buffer, file.byteOffset + this.#ranks.byteLength, NO_TOKEN);
    this.#tokens = file.subarray(this.#ranks.byteLength + this.#starts.byteLength);
  }

  rankOf(bytes: Uint8Array, from: number, to: number): number {
    const tokens = this.#tokens;
    for (let slot = slotOf(bytes, from, to); ; slot = (slot + 1) & (SLOTS - 1)) {
      const rank = this.#ranks[slot]!;
      if (rank === NO_TOKEN) return rank;
      const start = this.#starts[rank]!;
      if (this.#starts[rank + 1]! - start !== to - from) continue;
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
