import { NO_TOKEN, vocabulary } from './vocabulary';

/** V8 copies a slice this short. A longer one would keep its whole text in memory. */
const LONGEST_KEPT = 12;
const MOST_KEPT = 50_000;
/** A pair is queued as one number, which orders by rank and then by place. */
const PLACES = 2 ** 32;

const known = new Map<string, number>();

function push(heap: number[], value: number): void {
  let at = heap.length;
  for (let parent = (at - 1) >> 1; at > 0 && heap[parent]! > value; parent = (at - 1) >> 1) {
    heap[at] = heap[parent]!;
    at = parent;
  }
  heap[at] = value;
}

function popLowest(heap: number[]): number {
  const lowest = heap[0]!;
  const last = heap.pop()!;
  if (heap.length === 0) return lowest;
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1]! < heap[child]!) child++;
    if (heap[child]! >= last) break;
    heap[at] = heap[child]!;
    at = child;
  }
  heap[at] = last;
  return lowest;
}

/** Each byte starts as a part. The two neighbours that make the lowest rank join, until none can. */
function partsAfterMerging(bytes: Uint8Array): number {
  const tokens = vocabulary();
  const { length } = bytes;
  if (tokens.rankOf(bytes, 0, length) !== NO_TOKEN) return 1;
  // A part is named by the place of its first byte.
  const next: number[] = [];
  const previous: number[] = [];
  const rankWithNext: number[] = [];
  const pairs: number[] = [];
  const rankPair = (part: number): void => {
    const second = next[part]!;
    const rank = second < length ? tokens.rankOf(bytes, part, next[second]!) : NO_TOKEN;
    rankWithNext[part] = rank;
    if (rank !== NO_TOKEN) push(pairs, rank * PLACES + part);
  };
  for (let part = 0; part < length; part++) {
    next.push(part + 1);
    previous.push(part - 1);
  }
  for (let part = 0; part < length; part++) rankPair(part);

  let parts = length;
  while (pairs.length > 0) {
    const pair = popLowest(pairs);
    const rank = Math.floor(pair / PLACES);
    const part = (pair - rank * PLACES) | 0;
    // One of the two has joined another since this pair was queued.
    if (rankWithNext[part] !== rank) continue;
    const second = next[part]!;
    const third = (next[part] = next[second]!);
    if (third < length) previous[third] = part;
    rankWithNext[second] = NO_TOKEN;
    parts--;
    rankPair(part);
    if (part > 0) rankPair(previous[part]!);
  }
  return parts;
}

/** The tokens in one match of the encoding's pattern. */
export function tokensInWord(word: string): number {
  if (word.length > LONGEST_KEPT) return partsAfterMerging(Buffer.from(word));
  let count = known.get(word);
  if (count === undefined) {
    if (known.size >= MOST_KEPT) known.clear();
    known.set(word, (count = partsAfterMerging(Buffer.from(word))));
  }
  return count;
}
