import { chanceOf, COST, READING } from '../weights';
import { addToCover, type Candidate, type Candidates, type Cover, gainOver } from './candidates';
import type { Hop, Hops } from './hops';

/** What all readings of one question share. */
export interface Setting {
  candidates: Candidates;
  leading: Candidate[];
  hops: Hops;
  /** The cost of a table from another group. */
  farCost: number;
  wordiness: number;
}

/** Where a table stands in one reading. */
export interface Standing {
  candidate: Candidate;
  member: boolean;
  /** The cost of the cheapest way to it from a member, and the table before it on that way. */
  cost: number;
  via: Standing | undefined;
  /** What it explained beyond the cover when last looked at. That can only fall. */
  gain: number;
  /** How many members it is joined to. */
  ties: number;
  /** The chance that it is needed, if this reading is right. */
  chance: number;
}

const MOST_ADDED = 12;
const MOST_HOPS = 3;
const SMALL_GROUP = 30;
/** A table that falls short of its cost by more than this has no chance worth counting. */
const HOPELESS = 3;

/** The cost of picking one of so many tables, with no join to lead there. */
export const unjoinedCost = (tables: number): number =>
  COST.unjoined + COST.perTable * Math.log(tables);

/**
 * One way to read a question: a set of tables, grown from its first by adding whichever explains
 * most of what is left, for as long as that is worth the cost of the joins to it.
 */
export class Reading {
  readonly members: Candidate[] = [];
  /** The members that were added for what they explain, and not as a way to another. */
  readonly added: Candidate[] = [];
  readonly cover: Cover;
  /** All that speaks for it but its cover: its first table's prior, less the others' costs. */
  score: number;
  /** The tables that it considered. */
  readonly standings: Standing[] = [];
  private readonly byPlace: (Standing | undefined)[];
  private readonly groupCost: number;
  private readonly prior: number;

  constructor(
    private readonly setting: Setting,
    first: Candidate[],
  ) {
    const { source, node, prior, total, named } = first[0]!;
    this.cover = setting.candidates.emptyCover();
    this.byPlace = Array<Standing>(setting.candidates.all.length);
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
      this.join(this.byPlace[candidate.place]!, 1);
    }
    while (this.members.length < first.length + MOST_ADDED && this.grow());
    for (const standing of this.standings) if (!standing.member) this.weighOutsider(standing);
  }

  /** A table on the way to an outsider is needed whenever the outsider is. */
  private weighOutsider(outsider: Standing): void {
    const tied = outsider.ties > 1 ? READING.tied * Math.log2(outsider.ties) : 0;
    const favour =
      READING.central * outsider.candidate.node.prior +
      READING.outsiderWhenLong * this.setting.wordiness;
    const chance = chanceOf(this.worth(outsider) + tied + favour);
    for (let step: Standing | undefined = outsider; step && !step.member; step = step.via)
      step.chance = Math.max(step.chance, chance);
  }

  private worth(standing: Standing): number {
    if (standing.gain > 0) standing.gain = gainOver(standing.candidate, this.cover);
    return this.worthAtMost(standing);
  }

  private worthAtMost({ candidate, cost, via, gain }: Standing): number {
    const { total, named, prior } = candidate;
    return (
      gain +
      READING.echo * (via && !via.member ? total + via.candidate.total : total) +
      READING.named * named +
      READING.lowerPrior * Math.min(0, prior - this.prior) -
      cost
    );
  }

  /** Adds the table that is worth most. False if none is worth its cost. */
  private grow(): boolean {
    let next: Standing | undefined;
    let most = 0;
    for (const standing of this.standings) {
      if (standing.member || standing.candidate.total === 0) continue;
      if (this.worthAtMost(standing) <= most) continue;
      const worth = this.worth(standing);
      if (worth <= most) continue;
      next = standing;
      most = worth;
    }
    if (!next) return false;
    const { candidate } = next;
    const naming = (1 - READING.namedKept) * READING.named * candidate.named;
    this.score += most - gainOver(candidate, this.cover) - naming;
    this.added.push(candidate);
    this.join(next, chanceOf(most + READING.member));
    return true;
  }

  private join(standing: Standing, chance: number): void {
    const { candidate, via } = standing;
    standing.member = true;
    standing.chance = chance;
    addToCover(candidate, this.cover);
    this.members.push(candidate);
    if (via && !via.member) this.join(via, chance);
    this.spread(standing, 1);
    for (const neighbour of this.setting.hops.neighboursOf(candidate))
      this.byPlace[neighbour.place]!.ties++;
  }

  /** Offers the tables that lie within a few joins of a new member. */
  private spread(from: Standing, hopCount: number): void {
    const { byKeys, byHistory } = this.setting.hops.from(from.candidate);
    for (const hop of byKeys) if (!this.follow(hop, from, hopCount)) break;
    for (const hop of byHistory) this.follow(hop, from, hopCount);
  }

  /** False if the join costs more than to pick a table with no join at all. */
  private follow(hop: Hop, from: Standing, hopCount: number): boolean {
    const cost = hopCount === 1 ? hop.cost : from.cost + COST.onward * hop.cost;
    if (hopCount > 1 && cost >= this.groupCost) return false;
    const reached = this.offer(hop.to, cost, from);
    if (reached && hopCount < MOST_HOPS) this.spread(reached, hopCount + 1);
    return true;
  }

  /** Notes a way to the table. Returns its standing if no cheaper way was known. */
  private offer(candidate: Candidate, cost: number, via?: Standing): Standing | undefined {
    let standing = this.byPlace[candidate.place];
    if (standing) {
      if (standing.member || cost >= standing.cost) return undefined;
      standing.cost = cost;
      standing.via = via;
    } else {
      standing = { candidate, member: false, cost, via, gain: candidate.total, ties: 0, chance: 0 };
      this.standings.push((this.byPlace[candidate.place] = standing));
    }
    return standing;
  }
}
