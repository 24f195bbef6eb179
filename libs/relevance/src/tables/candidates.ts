import type { Node } from './graph';
import type { RankedSource } from './selection';
import { PRIOR } from './weights';

/** How well each part of a question is explained. */
export type Cover = number[];

export interface Link {
  to: Candidate;
  cost: number;
}

/** A table during one ranking. */
export class Candidate {
  /** The parts of the question that it explains, and how well, in turn: part, gain, part, gain. */
  readonly gains: number[] = [];
  total = 0;
  /** How fully the question names the table itself, from 0 to 1. */
  named = 0;
  /** How strongly the clue in hand points to it, and how far that sense of the clue is trusted. */
  strength = 0;
  trust = 1;
  /** What its group explains. */
  topic: Cover | undefined = undefined;
  readonly uses: number;
  prior: number;
  /** How promising it is before any reading, alone and with its group. */
  promise = 0;
  leading = false;
  links: Link[] | undefined = undefined;
  /** The chance that the question needs it, over all readings. */
  chance = 0;
  /** Some reading has it as a member already, so none need start from it. */
  read = false;

  // Its state in the reading in hand.
  reading: object | undefined = undefined;
  cost = 0;
  via: Candidate | undefined = undefined;
  member = false;
  /** How many members it is joined to, and the last of them. */
  ties = 0;
  tiedTo: Candidate | undefined = undefined;
  chanceHere = 0;

  constructor(
    readonly source: RankedSource,
    readonly node: Node,
  ) {
    this.uses = source.usage.size > 0 ? source.usage.uses(node.table.name) : 0;
    this.prior = node.prior + (this.uses > 0 ? PRIOR.used + PRIOR.uses * Math.log(this.uses) : 0);
  }

  explain(part: number, gain: number): void {
    const { gains } = this;
    let at = gains.length - 2;
    while (at >= 0 && gains[at] !== part) at -= 2;
    const known = at < 0 ? 0 : gains[at + 1]!;
    if (gain <= known) return;
    this.total += gain - known;
    if (at < 0) gains.push(part, gain);
    else gains[at + 1] = gain;
  }

  /** What it explains beyond the cover. */
  gainOver(cover: Cover): number {
    const { gains } = this;
    let gain = 0;
    for (let at = 0; at < gains.length; at += 2)
      gain += Math.max(0, gains[at + 1]! - cover[gains[at]!]!);
    return gain;
  }

  addTo(cover: Cover): void {
    const { gains } = this;
    for (let at = 0; at < gains.length; at += 2) {
      const part = gains[at]!;
      cover[part] = Math.max(cover[part]!, gains[at + 1]!);
    }
  }
}

/** The tables that one ranking has touched. A ranking never waits, so no two overlap. */
export class Candidates {
  readonly all: Candidate[] = [];

  /** Ends the ranking. */
  release(): void {
    for (const { node } of this.all) node.candidate = undefined;
  }

  of(source: RankedSource, node: Node): Candidate {
    if (!node.candidate) this.all.push((node.candidate = new Candidate(source, node)));
    return node.candidate;
  }

  named(source: RankedSource, table: string): Candidate | undefined {
    const node = source.index.graph.nodeOf.get(table);
    return node && this.of(source, node);
  }
}
