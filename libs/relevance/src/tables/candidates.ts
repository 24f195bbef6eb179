import type { Node } from './graph';
import type { RankedSource } from './selection';
import { WEIGHTS } from './weights';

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
  /** How strongly the clue in hand points to it. */
  strength = 0;
  outer = 1;
  readonly uses: number;
  readonly prior: number;
  /** How promising it is before any reading, alone and with its group. */
  promise = 0;
  leading = false;
  links: Link[] | undefined = undefined;
  /** The chance that the question needs it, over all readings. */
  chance = 0;
  /** Some reading has it as a member already, so none need start from it. */
  read = false;

  // Its state in the reading in hand.
  reading = -1;
  cost = 0;
  via: Candidate | undefined = undefined;
  member = false;
  chanceHere = 0;

  constructor(
    readonly ranking: number,
    readonly source: RankedSource,
    readonly node: Node,
  ) {
    this.uses = source.usage.size > 0 ? source.usage.uses(node.table.name) : 0;
    this.prior =
      node.prior + (this.uses > 0 ? WEIGHTS.used + WEIGHTS.popular * Math.log(this.uses) : 0);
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

  addTo(cover: Cover, share = 1): void {
    const { gains } = this;
    for (let at = 0; at < gains.length; at += 2) {
      const part = gains[at]!;
      cover[part] = Math.max(cover[part]!, share * gains[at + 1]!);
    }
  }
}

let rankings = 0;

/** The tables that one ranking has touched. A ranking never waits, so no two overlap. */
export class Candidates {
  readonly all: Candidate[] = [];
  private readonly ranking = ++rankings;

  known(node: Node): Candidate | undefined {
    return node.candidate?.ranking === this.ranking ? node.candidate : undefined;
  }

  of(source: RankedSource, node: Node): Candidate {
    let candidate = this.known(node);
    if (!candidate)
      this.all.push((candidate = node.candidate = new Candidate(this.ranking, source, node)));
    return candidate;
  }

  named(source: RankedSource, table: string): Candidate | undefined {
    const node = source.index.graph.nodeOf.get(table);
    return node && this.of(source, node);
  }
}
