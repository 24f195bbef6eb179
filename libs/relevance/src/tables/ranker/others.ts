import { best } from '../best';
import type { RankedSource } from '../selection';
import type { RankedTable, Ranking } from './rank';

export type Other = Pick<RankedTable, 'source' | 'node' | 'chance'>;

/**
 * Gives the first so many tables that were not chosen: those that were weighed, by their chances,
 * and then the rest by their priors. The list is made only as far as it is read.
 */
export function othersOf(
  { chosen, chances }: Ranking,
  sources: RankedSource[],
): (most: number) => Other[] {
  let weighed: Other[] | undefined;
  const findWeighed = (): Other[] => {
    const taken = new Set(chosen.map(({ node }) => node));
    const left = chances.tables.filter(({ node }) => !taken.has(node));
    return best(left, Infinity, (one) => chances.of(one)).map((one) => ({
      source: one.source,
      node: one.node,
      chance: chances.of(one),
    }));
  };
  return (most) => {
    const others = (weighed ??= findWeighed()).slice(0, most);
    for (const source of sources) {
      if (others.length >= most) break;
      const { nodes, likeliestFirst } = source.index.graph;
      const isListed = Array<boolean>(nodes.length).fill(false);
      for (const one of chances.tables) if (one.source === source) isListed[one.node.id] = true;
      for (const node of likeliestFirst) {
        if (others.length >= most) break;
        if (!isListed[node.id]) others.push({ source, node, chance: 0 });
      }
    }
    return others;
  };
}
