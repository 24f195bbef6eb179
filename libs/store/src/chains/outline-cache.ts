import type { Entry } from '@hintgate/protocol';
import { LRUCache } from 'lru-cache';
import type { LoadedChain } from './chain-row';
import { runsOf, type Path } from './paths';

const BLOCK_OBJECTS = 64;
/** About 20 MB. */
const MOST_BLOCKS = 800;
/** An erase at another gateway leaves an object's metadata in this one's memory for no longer. */
const KEPT_MS = 5 * 60_000;

/** What a chain reads at a place changes only with an edit, an erasure or a restore. */
const blockOf = (
  { storeId, key, revision, rewrites }: LoadedChain,
  owner: number,
  seq: number,
): string =>
  `${storeId}.${key}.${revision}.${rewrites}.${owner}.${Math.floor(seq / BLOCK_OBJECTS)}`;

/** Each turn of a conversation reads the outlines that the turn before read, and a few more. */
export class OutlineCache {
  readonly #blocks = new LRUCache<string, (Entry | undefined)[]>({
    max: MOST_BLOCKS,
    ttl: KEPT_MS,
    ttlAutopurge: true,
  });

  /** The outlines that it has of these runs, and the runs of the rest. */
  lookUp(chain: LoadedChain, runs: Path): { known: Entry[]; unknown: Path } {
    const known: Entry[] = [];
    const unknown = [];
    for (const [owner, first, count] of runs) {
      let block;
      for (let seq = first; seq < first + count; seq += 1) {
        if (seq === first || seq % BLOCK_OBJECTS === 0)
          block = this.#blocks.get(blockOf(chain, owner, seq));
        const entry = block?.[seq % BLOCK_OBJECTS];
        if (entry) known.push(entry);
        else unknown.push({ chain: owner, seq });
      }
    }
    return { known, unknown: runsOf(unknown) };
  }

  /** `chain` must have been read before these were. Large outlines are left out. */
  keep(chain: LoadedChain, entries: Entry[]): void {
    for (const entry of entries) {
      if (entry.outlineBytes) continue;
      const key = blockOf(chain, entry.chain, entry.seq);
      let block = this.#blocks.get(key);
      if (!block) this.#blocks.set(key, (block = []));
      block[entry.seq % BLOCK_OBJECTS] = entry;
    }
  }

  clear(): void {
    this.#blocks.clear();
  }
}
