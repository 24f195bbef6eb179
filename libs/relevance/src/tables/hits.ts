import type { Candidate } from './candidates';
import { GAIN } from './weights';

/** The tables that one clue points to. The more there are, the less it says of each. */
export class Hits {
  private readonly hit: Candidate[] = [];

  constructor(private readonly tableCount: number) {}

  add(candidate: Candidate, strength: number, trust = 1): void {
    if (strength <= candidate.strength) return;
    if (candidate.strength === 0) this.hit.push(candidate);
    candidate.strength = strength;
    candidate.trust = trust;
  }

  /** Turns the hits into gains for the words `from` up to `to`, and starts afresh. */
  settle(from: number, to: number, weight: number): void {
    let strongest = this.hit[0];
    if (!strongest) return;
    let mass = GAIN.unseenMass;
    for (const candidate of this.hit) {
      mass += candidate.strength;
      if (candidate.strength + candidate.prior / 4 > strongest.strength + strongest.prior / 4)
        strongest = candidate;
    }
    // Otherwise the many tables of one word could crowd out the only table of another.
    strongest.leading = true;
    const rarity = (this.tableCount + GAIN.unseenTables) / mass;
    const linear = GAIN.flat + GAIN.linear * Math.log1p(rarity);
    for (let candidate = this.hit.pop(); candidate; candidate = this.hit.pop()) {
      const { strength, trust } = candidate;
      const gain =
        GAIN.logarithmic * Math.log(1 + GAIN.sharpness * strength * rarity) + linear * strength;
      for (let part = from; part < to; part++) candidate.explain(part, weight * trust * gain);
      candidate.strength = 0;
    }
  }
}
