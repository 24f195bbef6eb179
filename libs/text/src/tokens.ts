import { O200K_TOKEN_SPLIT_REGEX } from 'gpt-tokenizer/encodingParams/constants';
import { LRUCache } from 'lru-cache';
import { headOf } from './clip';
import type { Pace } from './pace';
import { tokensInWord } from './byte-pairs';

/**
 * Tokens in o200k_base. Special markers such as `<|endoftext|>` count as ordinary text.
 * It holds the event loop, so text whose length a caller decides goes to `countTokensPaced`.
 */
export function countTokens(text: string): number {
  let total = 0;
  for (const word of text.match(O200K_TOKEN_SPLIT_REGEX) ?? []) total += tokensInWord(word);
  return total;
}

/** A cached piece of a text keeps all of the text in memory, so no longer one is cached. */
const LONGEST_CACHED = 100_000;

const counts = new LRUCache<string, number>({
  maxSize: 4_000_000,
  maxEntrySize: LONGEST_CACHED,
  sizeCalculation: (_count, text) => text.length + 64,
});

/** For short text that comes up again and again, such as a table's line. */
export function countTokensCached(text: string): number {
  let count = counts.get(text);
  if (count === undefined) counts.set(text, (count = countTokens(text)));
  return count;
}

/** Text of N bytes is at most N tokens, so short text needs no counting. */
export function fitsTokens(text: string, budget: number): boolean {
  if (Buffer.byteLength(text) <= budget) return true;
  let total = 0;
  for (const [word] of text.matchAll(O200K_TOKEN_SPLIT_REGEX)) {
    total += tokensInWord(word);
    if (total > budget) return false;
  }
  return true;
}

/** A long start of a short `text` that fits the budget, never ending inside a character. */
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

/** About 10 ms of counting at the worst. It is a multiple of three, since digits count in threes. */
const SLICE_CHARS = 6144;
/** A run with no seam is cut anywhere, and its two sides may count this much less than the whole. */
const TOKENS_FOR_A_CUT = 4;
/** Places that no token spans, so that the counts of the two sides add up exactly. */
const SEAMS = [
  String.raw`(?<=\P{White_Space})(?= )`,
  String.raw`(?<=\n)(?=[^\p{White_Space}/])`,
  String.raw`(?<=[\p{L}\p{N}])(?=[^\p{L}\p{N}\p{M}'])`,
  String.raw`(?<!\p{N}|\p{White_Space}{2})(?=\p{N})`,
];
const UP_TO_LAST_SEAM = new RegExp(`^.+(?:${SEAMS.join('|')})`, 'su');

/** The text in slices that are quick to count, each with the tokens to allow for its end. */
function* slicesOf(text: string): Generator<{ slice: string; allowance: number }> {
  let rest = text;
  while (rest.length > SLICE_CHARS) {
    const head = headOf(rest, SLICE_CHARS);
    const [upToSeam] = UP_TO_LAST_SEAM.exec(head) ?? [];
    yield { slice: upToSeam ?? head, allowance: upToSeam ? 0 : TOKENS_FOR_A_CUT };
    rest = rest.slice((upToSeam ?? head).length);
  }
  yield { slice: rest, allowance: 0 };
}

/**
 * Counts text of any length, letting other requests run meanwhile. The count is exact, except that
 * an unbroken run of thousands of characters counts slightly high. It stops once it is over `limit`.
 */
export async function countTokensPaced(
  text: string,
  pace: Pace,
  { limit = Infinity, count = countTokens } = {},
): Promise<number> {
  let total = 0;
  for (const { slice, allowance } of slicesOf(text)) {
    if (pace.due) await pace.pause();
    total += count(slice) + allowance;
    if (total > limit) break;
  }
  return total;
}

/** As `countTokensPaced`, for text that may come up again and again. */
export async function countRecurringText(
  text: string,
  pace: Pace,
  limit = Infinity,
): Promise<number> {
  if (text.length <= SLICE_CHARS) return countTokensCached(text);
  const count = text.length <= LONGEST_CACHED ? countTokensCached : countTokens;
  return countTokensPaced(text, pace, { limit, count });
}

/** Whether no token runs into the text from a line break before it. */
export const startsToken = (text: string): boolean => /^[^\p{White_Space}\s/]/u.test(text);

const END_CHARS = 200;
/** What follows the last space that a token starts with. */
const LAST_WORD = /(?<=\P{White_Space}) [^ ]*$/u;

/** The tokens that a line break adds to a text. Undefined unless its last few words can tell. */
export function tokensForLineBreak(text: string): number | undefined {
  const end = text.slice(-END_CHARS);
  const last = LAST_WORD.exec(end)?.[0] ?? (end.length === text.length ? end : undefined);
  return last === undefined ? undefined : countTokens(`${last}\n`) - countTokens(last);
}

/** What comes before two seams at which a reply's items start: a line, and the first key of an object in a list. */
const BEFORE_ITEM = /\n(?=[^\s/])|,\{"(?=[a-z])/g;

function partsOf(text: string): string[] {
  const parts: string[] = [];
  let start = 0;
  while (BEFORE_ITEM.test(text)) parts.push(text.slice(start, (start = BEFORE_ITEM.lastIndex)));
  return [...parts, text.slice(start)];
}

/** As `countTokensPaced`, for a text that is put together from parts that come up again and again. */
export async function countTokensInParts(text: string, pace: Pace): Promise<number> {
  if (text.length > LONGEST_CACHED) return countTokensPaced(text, pace);
  let total = 0;
  for (const part of partsOf(text)) {
    if (pace.due) await pace.pause();
    total +=
      part.length <= SLICE_CHARS ? countTokensCached(part) : await countRecurringText(part, pace);
  }
  return total;
}

/** As `headWithinTokens`, for text of any length. It reads no further than the budget reaches. */
export async function headWithinTokensPaced(
  text: string,
  budget: number,
  pace: Pace,
): Promise<string> {
  let [length, left] = [0, budget];
  for (const { slice, allowance } of slicesOf(text)) {
    if (pace.due) await pace.pause();
    const tokens = countTokens(slice);
    if (tokens > left) return text.slice(0, length) + headWithinTokens(slice, Math.max(0, left));
    length += slice.length;
    left -= tokens + allowance;
  }
  return text;
}
