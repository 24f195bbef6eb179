import type { ChainReader, Entry } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import { LRUCache } from 'lru-cache';
import { inherited } from '../page';

/** More than lie between a call and its result. */
const OBJECTS_AT_ONCE = 2000;
const CACHED_POSITIONS = 1_000_000;

/** The objects of one path that `chain.get` returns, numbered from 0 with no gaps. */
export class Listing {
  constructor(
    readonly path: ChainReader,
    /** The positions that a filtered fork left behind, in order. */
    readonly leftOut: number[],
  ) {}

  get count(): number {
    return this.path.state.length - this.leftOut.length;
  }

  indexOf({ position }: Entry): number {
    return position - this.leftOut.filter((each) => each < position).length;
  }

  /** From the first index up to, but not including, the second. */
  entries(from: number, to: number): Promise<Entry[]> {
    const ranges: [number, number][] = [];
    let start = 0;
    for (const [skipped, end] of [...this.leftOut, this.path.state.length].entries()) {
      const [first, last] = [Math.max(start, from + skipped), Math.min(end, to + skipped)];
      if (first < last) ranges.push([first, last]);
      start = end + 1;
    }
    return this.path.entries(ranges);
  }
}

async function positionsLeftOut(path: ChainReader): Promise<number[]> {
  const { length, views } = path.state;
  const positions: number[] = [];
  const pace = new Pace();
  for (let start = 0; start < length; start += OBJECTS_AT_ONCE) {
    const entries = await path.entries([[start, start + OBJECTS_AT_ONCE]]);
    const kept = new Set(await inherited(path, entries));
    for (const entry of entries) if (!kept.has(entry)) positions.push(entry.position);
    if (!views.some(({ owners }) => owners.includes(entries[0]!.chain))) break;
    if (pace.due) await pace.pause();
  }
  return positions;
}

/** A fork stores its filter and not the outcome, which takes a pass over all that it inherited. */
export class Listings {
  readonly #leftOut = new LRUCache<string, number[]>({
    maxSize: CACHED_POSITIONS,
    sizeCalculation: (positions, key) => positions.length + key.length,
  });

  async of(path: ChainReader): Promise<Listing> {
    const { key, revision, rewrites, head, views } = path.state;
    if (views.length === 0) return new Listing(path, []);
    const version = [key, revision, rewrites, head].join();
    const leftOut = this.#leftOut.get(version) ?? (await positionsLeftOut(path));
    this.#leftOut.set(version, leftOut);
    return new Listing(path, leftOut);
  }
}
