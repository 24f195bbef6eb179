import { LIMITS, type Body, type ChainReader } from '@hintgate/protocol';
import { rarity, saturation, type Bm25Tuning } from '@hintgate/relevance/bm25';
import { best } from '@hintgate/relevance/tables/best';
import { termsOf } from '@hintgate/relevance/terms';
import { headOf } from '@hintgate/text/clip';
import { Pace } from '@hintgate/text/pace';
import { quickHash } from '@hintgate/text/quick-hash';
import { LRUCache } from 'lru-cache';
import { withinBytes } from '../measure';
import { readableText } from '../formats/convert';
import { argumentsText } from '../parts';

/** Recall reaches back at least this many objects, and reads this much of each. */
const REACH = { objects: 100_000, characters: 50_000 };
export const PAGE = { objects: 200, bytes: LIMITS.messageBytes };
const CACHE = { postings: 8_000_000, idleMs: 30 * 60_000 };

const TUNING: Bm25Tuning = { k1: 1.2, b: 0.6 };
/** An answer seldom repeats its question's words, so a score spreads to the neighbours. */
const SPREAD = [1, 0.5, 0.25];
/** Likeness counts from `floor`, for the `most` likest objects. A match of every word is worth about 0.5. */
const MEANING = { floor: 0.2, weight: 1.5, most: 30 };
/** A posting is an object's number times this, plus the term's count there. */
const COUNTS = 16;

/** One chain's terms, as numbers: it holds no text, so erased text cannot linger in it. */
interface Index {
  rewrites: number;
  first: number;
  lengths: number[];
  totalLength: number;
  postings: Map<number, number[]>;
  size: number;
}

function hashOf(term: string): number {
  return quickHash(term) >> 1;
}

export function searchText({ content, native, name = '', tool_calls = [] }: Body): string {
  const calls = tool_calls.map((call) => `${call.name} ${argumentsText(call)}`);
  return headOf([name, readableText({ content, native }), ...calls].join('\n'), REACH.characters);
}

function addTo(index: Index, body: Body): void {
  const terms = termsOf(searchText(body));
  const posting = index.lengths.length * COUNTS;
  for (const term of terms) {
    const hash = hashOf(term);
    const list = index.postings.get(hash);
    const last = list?.at(-1) ?? -1;
    if (last > posting) {
      list![list!.length - 1] = Math.min(last + 1, posting + COUNTS - 1);
      continue;
    }
    if (list) list.push(posting + 1);
    else index.postings.set(hash, [posting + 1]);
    // A new term takes a list and a map entry.
    index.size += list ? 1 : 12;
  }
  index.lengths.push(terms.length);
  index.totalLength += terms.length;
}

async function catchUp(index: Index, chain: ChainReader): Promise<void> {
  const next = (): number => index.first + index.lengths.length;
  const pace = new Pace();
  while (next() < chain.state.length) {
    const entries = withinBytes(await chain.entries([[next(), next() + PAGE.objects]]), PAGE.bytes);
    const bodies = await chain.bodies(entries);
    for (const [at, { position }] of entries.entries()) {
      // Another render may be adding the same objects.
      if (position === next()) addTo(index, bodies[at]!);
      if (pace.due) await pace.pause();
    }
  }
}

function rank(
  { postings, lengths, totalLength, first }: Index,
  question: string,
  end: number,
  likeness: ReadonlyMap<number, number> = new Map(),
): number[] {
  const scores = new Float64Array(lengths.length);
  const average = totalLength / lengths.length;
  let asked = 0;
  for (const hash of new Set(termsOf(question).map(hashOf))) {
    const list = postings.get(hash) ?? [];
    const weight = rarity(list.length, lengths.length);
    asked += weight;
    for (const posting of list) {
      const [object, count] = [Math.floor(posting / COUNTS), posting % COUNTS];
      scores[object]! += weight * saturation(TUNING, count, lengths[object]! / average);
    }
  }
  for (const [position, alike] of best([...likeness], MEANING.most, ([, value]) => value))
    if (position >= first && position - first < scores.length)
      scores[position - first]! +=
        MEANING.weight * (asked || 1) * Math.max(0, alike - MEANING.floor);
  const spread = new Float64Array(Math.min(lengths.length, end - first));
  const hits: number[] = [];
  for (let object = 0; object < spread.length; object += 1) {
    let near = 0;
    for (let step = 1; step < SPREAD.length; step += 1) {
      near = Math.max(
        near,
        SPREAD[step]! * Math.max(scores[object - step] ?? 0, scores[object + step] ?? 0),
      );
    }
    if ((spread[object] = scores[object]! + near) > 0) hits.push(object);
  }
  return hits.sort((a, b) => spread[b]! - spread[a]! || b - a).map((object) => object + first);
}

/** Ranks a chain's objects by BM25. Each chain has its own index, which follows its appends. */
export class Recall {
  private readonly indexes = new LRUCache<number, Index>({
    maxSize: CACHE.postings,
    ttl: CACHE.idleMs,
    ttlAutopurge: true,
  });

  /** Positions, best first. `likeness` says how like the question the object at each position is. */
  async relevant(
    chain: ChainReader,
    question: string,
    likeness?: ReadonlyMap<number, number>,
  ): Promise<number[]> {
    const { key, rewrites, length } = chain.state;
    let index = this.indexes.get(key);
    if (index?.rewrites !== rewrites || length - index.first > 1.5 * REACH.objects) {
      const first = Math.max(0, length - REACH.objects);
      index = { rewrites, first, lengths: [], totalLength: 0, postings: new Map(), size: 100 };
      this.keep(key, index);
    }
    await catchUp(index, chain);
    this.keep(key, index);
    return rank(index, question, length, likeness);
  }

  /** The cache reads a size only from a value that it has not seen. */
  private keep(key: number, index: Index): void {
    this.indexes.delete(key);
    this.indexes.set(key, index, {
      size: Math.min(index.size + index.lengths.length, CACHE.postings),
    });
  }

  forget(): void {
    this.indexes.clear();
  }
}
