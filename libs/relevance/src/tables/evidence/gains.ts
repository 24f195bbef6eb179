import type { Node } from '../catalogue/node';
import type { RankedSource } from '../selection';
import { GAIN } from '../weights';
import type { Pointer } from './evidence';

/** A table that has a word or a value of the question. */
interface Match extends Pointer {
  fit: number;
  /** How far the sense in which the word was taken is trusted, from 0 to 1. */
  trust: number;
  named: number;
}

/** The tables that one clue fits. */
export class Matches {
  private readonly all: Match[] = [];
  /** For each source, by the table's place in its catalogue. */
  private readonly byNode: (Match | undefined)[][];

  constructor(private readonly sources: RankedSource[]) {
    this.byNode = sources.map(({ index }) => Array<Match>(index.tables.length));
  }

  /** Keeps the closest fit of each table, and the fullest naming of it. */
  note(source: RankedSource, node: Node, fit: number, trust: number, named: number): void {
    const own = this.byNode[source === this.sources[0] ? 0 : this.sources.indexOf(source)]!;
    const known = own[node.id];
    if (!known)
      return void this.all.push((own[node.id] = { source, node, gain: 0, fit, trust, named }));
    if (named > known.named) known.named = named;
    if (fit <= known.fit) return;
    known.fit = fit;
    known.trust = trust;
  }

  /** Turns the fits into gains. The more tables a clue fits, the less it says of each. */
  pointers(weight: number): Pointer[] {
    let [tables, mass] = [GAIN.unseenTables, GAIN.unseenMass];
    for (const { index } of this.sources) tables += index.tables.length;
    for (const { fit } of this.all) mass += fit;
    const rarity = tables / mass;
    const linear = GAIN.flat + GAIN.linear * Math.log1p(rarity);
    for (const match of this.all) {
      const { fit, trust } = match;
      const gain = GAIN.logarithmic * Math.log(1 + GAIN.sharpness * fit * rarity) + linear * fit;
      match.gain = weight * trust * gain;
    }
    return this.all;
  }
}

/** A fit weaker than this may help to find a table, but does not single out a column or a value. */
export const TELLING = 0.25;
