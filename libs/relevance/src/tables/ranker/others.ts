import { best } from '../best';
import type { LikelyTable, RankedSource } from '../selection';
import type { Candidate } from './candidates';
import type { Ranking } from './rank';

/** The tables that a ranking did not choose: those that it weighed, by their chances, then the rest by their priors. */
export class Others {
  #weighed: Candidate[] | undefined;
  #listed: LikelyTable[] = [];
  #mostListed = 0;

  constructor(
    private readonly ranking: Ranking,
    private readonly sources: RankedSource[],
  ) {}

  first(most: number): LikelyTable[] {
    if (most > this.#mostListed) [this.#listed, this.#mostListed] = [this.#list(most), most];
    return this.#listed.slice(0, most);
  }

  #list(most: number): LikelyTable[] {
    const { chances } = this.ranking;
    const listed = (this.#weighed ??= this.#findWeighed())
      .slice(0, most)
      .map((one) => ({ source: one.source.name, table: one.node.table, chance: chances.of(one) }));
    for (const source of this.sources) {
      if (listed.length >= most) break;
      const { nodes, likeliestFirst } = source.index.graph;
      const isWeighed = Array<boolean>(nodes.length).fill(false);
      for (const one of chances.tables) if (one.source === source) isWeighed[one.node.id] = true;
      for (const { id, table } of likeliestFirst) {
        if (listed.length >= most) break;
        if (!isWeighed[id]) listed.push({ source: source.name, table, chance: 0 });
      }
    }
    return listed;
  }

  #findWeighed(): Candidate[] {
    const { chosen, chances } = this.ranking;
    const taken = new Set(chosen.map(({ node }) => node));
    const left = chances.tables.filter(({ node }) => !taken.has(node));
    return best(left, Infinity, (one) => chances.of(one));
  }
}
