import type { Node } from '../catalogue/node';
import type { RankedSource } from '../selection';
import { GAIN } from '../weights';
import type { Pointer } from './evidence';

/** A table that has a word or a value of the question. */
export interface Match {
  source: RankedSource;
  node: Node;
  fit: number;
  /** How far the sense in which the word was taken is trusted, from 0 to 1. */
  trust: number;
  named: number;
}

/** Keeps the closest fit of each table, and the fullest naming of it. */
export function keepBest(matches: Map<Node, Match>, match: Match): void {
  const known = matches.get(match.node);
  if (!known) return void matches.set(match.node, match);
  known.named = Math.max(known.named, match.named);
  if (match.fit <= known.fit) return;
  known.fit = match.fit;
  known.trust = match.trust;
}

/** Turns the matches of one clue into gains. The more tables it fits, the less it says of each. */
export function pointersOf(matches: Match[], weight: number, sources: RankedSource[]): Pointer[] {
  const tables = sources.reduce((sum, { index }) => sum + index.tables.length, GAIN.unseenTables);
  const rarity = tables / matches.reduce((sum, { fit }) => sum + fit, GAIN.unseenMass);
  const linear = GAIN.flat + GAIN.linear * Math.log1p(rarity);
  return matches.map(({ source, node, fit, trust, named }) => {
    const gain = GAIN.logarithmic * Math.log(1 + GAIN.sharpness * fit * rarity) + linear * fit;
    return { source, node, gain: weight * trust * gain, fit, named };
  });
}

/** A fit weaker than this may help to find a table, but does not single out a column or a value. */
export const TELLING = 0.25;
