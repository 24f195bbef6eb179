import { createRequire } from 'node:module';
import type * as O200k from 'gpt-tokenizer/encoding/o200k_base';
import { LRUCache } from 'lru-cache';
import { headOf } from './clip';

// Loading the vocabulary takes time and memory that a request within its budget never needs.
let loaded: typeof O200k | undefined;
const tokenizer = (): typeof O200k =>
  (loaded ??= createRequire(import.meta.url)('gpt-tokenizer/encoding/o200k_base') as typeof O200k);

const AS_TEXT = { disallowedSpecial: new Set<string>() };

/** Tokens in o200k_base. Special markers such as `<|endoftext|>` count as ordinary text. */
export function countTokens(text: string): number {
  return tokenizer().countTokens(text, AS_TEXT);
}

const counts = new LRUCache<string, number>({
  maxSize: 4_000_000,
  maxEntrySize: 100_000,
  sizeCalculation: (_count, text) => text.length + 64,
});

/** For text that comes up again and again, such as a table's line. */
export function countTokensCached(text: string): number {
  let count = counts.get(text);
  if (count === undefined) counts.set(text, (count = countTokens(text)));
  return count;
}

// No token spans these places: the start of a line, and the first key of an object in a JSON list.
const SEAMS = /(?<=\n)(?=[^\s/])|(?<=,\{")(?=[a-z])/;

/** The exact count of a long text that is put together from parts that come up again and again. */
export function countTokensInParts(text: string): number {
  return text.split(SEAMS).reduce((sum, part) => sum + countTokensCached(part), 0);
}

/** Text of N bytes is at most N tokens, so short text needs no counting. */
export function fitsTokens(text: string, budget: number): boolean {
  if (Buffer.byteLength(text) <= budget) return true;
  return tokenizer().isWithinTokenLimit(text, budget, AS_TEXT) !== false;
}

/** A long start of `text` that fits the budget, never ending inside a character. */
export function headWithinTokens(text: string, budget: number): string {
  if (fitsTokens(text, budget)) return text;
  let fits = 0;
  let over = Math.min(text.length, budget * 16);
  while (over - fits > 1 + fits / 100) {
    const middle = (fits + over) >> 1;
    if (fitsTokens(headOf(text, middle), budget)) fits = middle;
    else over = middle;
  }
  return headOf(text, fits);
}
