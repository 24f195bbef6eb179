import { best } from '../best';
import type { LikelyTable, RankedSource } from '../selection';
import type { Ranking } from './rank';

/**
 * The first so many of the tables that a ranking did not choose: those that it weighed, by their
 * chances, then the rest by their priors. It holds on to nothing else of the ranking.
 */
export function othersOf(
  { chosen, chances }: Ranking,
  sources: RankedSource[],
): (most: number) => LikelyTable[] {
  const isListed = sources.map(({ index }) => Array<boolean>(index.tables.length));
  for (const { source, node } of chosen) isListed[sources.indexOf(source)]![node.id] = true;
  const weighed: LikelyTable[] = [];
  for (const one of chances.tables) {
    const { source, node } = one;
    const listed = isListed[sources.indexOf(source)]!;
    if (!listed[node.id])
      weighed.push({
        source: source.name,
        table: node.table,
        id: node.id,
        chance: chances.of(one),
      });
    listed[node.id] = true;
  }
  return listerOf(weighed, isListed, sources);
}

function listerOf(
  weighed: LikelyTable[],
  isListed: boolean[][],
  sources: RankedSource[],
): (most: number) => LikelyTable[] {
  let sorted: LikelyTable[] | undefined;
  return (most) => {
    const others = (sorted ??= best(weighed, Infinity, ({ chance }) => chance)).slice(0, most);
    for (const [at, { name, index }] of sources.entries())
      for (const { id, table } of index.graph.likeliestFirst) {
        if (others.length >= most) return others;
        if (!isListed[at]![id]) others.push({ source: name, table, id, chance: 0 });
      }
    return others;
  };
}
