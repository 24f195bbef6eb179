import type { Candidate, Candidates, Cover, Link } from './candidates';
import { COST, READING } from './weights';

/** What all readings of one question share. */
export interface Setting {
  candidates: Candidates;
  leading: Candidate[];
  /** A cover of no part of the question. */
  nothing: Cover;
  /** The cost of a table from another group. */
  farCost: number;
  wordiness: number;
}

const MOST_ADDED = 12;
const MOST_STEPS = 3;
/** Past this many joins a table is a hub, and only its joins to leading tables are followed. */
const HUB_EDGES = 12;
const SMALL_GROUP = 30;
/** A table that falls short of its cost by more than this has no chance worth counting. */
const HOPELESS = 3;

const chanceOf = (logOdds: number): number => 1 / (1 + Math.exp(-logOdds));

/** The cost of picking one of so many tables, with no join to lead there. */
export const unjoinedCost = (tables: number): number =>
  COST.unjoined + COST.perTable * Math.log(tables);

function linksOf({ source, node, uses }: Candidate, candidates: Candidates): Link[] {
  const links: Link[] = [];
  for (const { to, cost } of node.edges)
    if (links.length < HUB_EDGES || to.candidate?.leading)
      links.push({ to: candidates.of(source, to), cost });
  if (uses === 0) return links;
  for (const [table, count] of source.usage.usedWith(node.table.name)) {
    const to = candidates.named(source, table);
    if (to)
      links.push({ to, cost: COST.usedTogether + COST.perUseApart * Math.log((uses + 1) / count) });
  }
  return links;
}

/**
 * One way to read a question: a set of tables, grown from its first by adding whichever explains
 * most of what is left, for as long as that is worth the cost of the joins to it.
 */
export class Reading {
  readonly members: Candidate[] = [];
  readonly cover: Cover;
  /** All that speaks for it but its cover: its first table's prior, less the others' costs. */
  score: number;
  /** The tables that it considered, and the chance that each is needed if it is right. */
  readonly near: Candidate[] = [];
  readonly chances: number[];
  private readonly groupCost: number;
  private readonly prior: number;

  constructor(
    private readonly setting: Setting,
    first: Candidate[],
  ) {
    const { source, node, prior, total, named } = first[0]!;
    this.cover = setting.nothing.slice();
    this.prior = prior;
    this.score = prior + READING.echo * total + READING.namedFirst * named;
    this.groupCost = unjoinedCost(node.group.length);
    for (const other of setting.leading) {
      if (other.node.group === node.group) this.offer(other, this.groupCost);
      else if (other.total + READING.named * other.named > setting.farCost - HOPELESS)
        this.offer(other, setting.farCost);
    }
    if (node.group.length <= SMALL_GROUP)
      for (const other of node.group)
        this.offer(setting.candidates.of(source, other), this.groupCost);
    for (const candidate of first) {
      this.offer(candidate, 0);
      this.join(candidate, 1);
    }
    while (this.members.length < first.length + MOST_ADDED && this.grow());
    for (const candidate of this.near) if (!candidate.member) this.weighOutsider(candidate);
    this.chances = this.near.map(({ chanceHere }) => chanceHere);
  }

  /** A table on the way to an outsider is needed whenever the outsider is. */
  private weighOutsider(outsider: Candidate): void {
    const tied = outsider.ties > 1 ? READING.tied * Math.log2(outsider.ties) : 0;
    const favour =
      READING.central * outsider.node.prior + READING.outsiderWhenLong * this.setting.wordiness;
    const chance = chanceOf(this.worth(outsider) + tied + favour);
    for (let step: Candidate | undefined = outsider; step && !step.member; step = step.via)
      step.chanceHere = Math.max(step.chanceHere, chance);
  }

  private worth(candidate: Candidate): number {
    const { total, named, prior, cost, via } = candidate;
    return (
      candidate.gainOver(this.cover) +
      READING.echo * (via && !via.member ? total + via.total : total) +
      READING.named * named +
      READING.lowerPrior * Math.min(0, prior - this.prior) -
      cost
    );
  }

  private grow(): boolean {
    let next: Candidate | undefined;
    let most = 0;
    for (const candidate of this.near) {
      if (candidate.member || candidate.total === 0) continue;
      const worth = this.worth(candidate);
      if (worth <= most) continue;
      next = candidate;
      most = worth;
    }
    if (!next) return false;
    this.score +=
      most - next.gainOver(this.cover) - (1 - READING.namedKept) * READING.named * next.named;
    next.read = true;
    this.join(next, chanceOf(most + READING.member));
    return true;
  }

  private join(candidate: Candidate, chance: number): void {
    candidate.member = true;
    candidate.chanceHere = chance;
    candidate.addTo(this.cover);
    this.members.push(candidate);
    if (candidate.via && !candidate.via.member) this.join(candidate.via, chance);
    this.spread(candidate, 1);
    for (const { to } of candidate.links!) {
      if (to.tiedTo !== candidate) to.ties++;
      to.tiedTo = candidate;
    }
  }

  private spread(from: Candidate, step: number): void {
    for (const link of (from.links ??= linksOf(from, this.setting.candidates))) {
      const cost = step === 1 ? link.cost : from.cost + COST.onward * link.cost;
      const cheaper = (step === 1 || cost < this.groupCost) && this.offer(link.to, cost, from);
      if (cheaper && step < MOST_STEPS) this.spread(link.to, step + 1);
    }
  }

  /** Whether this is the cheapest way to the table so far. */
  private offer(candidate: Candidate, cost: number, via?: Candidate): boolean {
    if (candidate.reading !== this) {
      candidate.reading = this;
      candidate.member = false;
      candidate.chanceHere = candidate.ties = 0;
      candidate.tiedTo = undefined;
      this.near.push(candidate);
    } else if (candidate.member || cost >= candidate.cost) return false;
    candidate.cost = cost;
    candidate.via = via;
    return true;
  }
}
