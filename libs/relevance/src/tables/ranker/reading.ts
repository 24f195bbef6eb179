import { chanceOf, COST, READING } from '../weights';
import { addToCover, type Candidate, type Candidates, type Cover, gainOver } from './candidates';
import { type Hop, MEMBER, type Standing, type Standings, UNREACHED } from './standings';

/** What all readings of one question share. */
export interface Setting {
  candidates: Candidates;
  standings: Standings;
  /** The cost of a table from another group. */
  farCost: number;
  wordiness: number;
}

const MOST_ADDED = 12;
const MOST_HOPS = 3;
const SMALL_GROUP = 30;
/** A table that falls short of its cost by more than this has no chance worth counting. */
const HOPELESS = 3;

/** The cost of picking one of so many tables, with no join to lead there. */
export const unjoinedCost = (tables: number): number =>
  COST.unjoined + COST.perTable * Math.log(tables);

const isOutsider = (standing: Standing | undefined): standing is Standing =>
  standing !== undefined && standing.cost !== MEMBER;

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
  /** The tables that it considered, and the chance that each is needed if it is right. */
  readonly considered: Standing[] = [];
  readonly chances: number[] = [];
  private readonly groupCost: number;
  private readonly prior: number;

  constructor(
    private readonly setting: Setting,
    first: Candidate[],
  ) {
    const { source, node, prior, total, named } = first[0]!;
    const { candidates, standings, farCost } = setting;
    this.cover = candidates.emptyCover();
    this.prior = prior;
    this.score = prior + READING.echo * total + READING.namedFirst * named;
    this.groupCost = unjoinedCost(node.group.length);
    for (const standing of standings.leading) {
      const other = standing.candidate;
      if (other.node.group === node.group) this.offer(standing, this.groupCost);
      else if (other.total + READING.named * other.named > farCost - HOPELESS)
        this.offer(standing, farCost);
    }
    if (node.group.length <= SMALL_GROUP)
      for (const other of node.group)
        this.offer(standings.of(candidates.of(source, other)), this.groupCost);
    for (const candidate of first) {
      this.offer(standings.of(candidate), 0);
      this.join(standings.of(candidate), 1);
    }
    while (this.members.length < first.length + MOST_ADDED && this.grow());
    this.conclude();
  }

  private conclude(): void {
    for (const standing of this.considered) if (isOutsider(standing)) this.weighOutsider(standing);
    for (const standing of this.considered) {
      this.chances.push(standing.chance);
      standing.cost = UNREACHED;
    }
  }

  /** A table on the way to an outsider is needed whenever the outsider is. */
  private weighOutsider(outsider: Standing): void {
    const tied = outsider.ties > 1 ? READING.tied * Math.log2(outsider.ties) : 0;
    const favour =
      READING.central * outsider.candidate.node.prior +
      READING.outsiderWhenLong * this.setting.wordiness;
    const chance = chanceOf(this.worth(outsider) + tied + favour);
    for (let step: Standing | undefined = outsider; isOutsider(step); step = step.via)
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
      READING.echo * (isOutsider(via) ? total + via.candidate.total : total) +
      READING.named * named +
      READING.lowerPrior * Math.min(0, prior - this.prior) -
      cost
    );
  }

  /** Adds the table that is worth most. False if none is worth its cost. */
  private grow(): boolean {
    let next: Standing | undefined;
    let most = 0;
    for (const standing of this.considered) {
      if (standing.cost === MEMBER || standing.candidate.total === 0) continue;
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
    standing.cost = MEMBER;
    standing.chance = chance;
    addToCover(candidate, this.cover);
    this.members.push(candidate);
    if (isOutsider(via)) this.join(via, chance);
    const { byKeys, byHistory } = this.setting.standings.joinsFrom(standing);
    for (const hop of byKeys) this.tie(standing, hop);
    for (const hop of byHistory) this.tie(standing, hop);
  }

  /** Offers a table that is joined to a new member, and those that lie a few joins beyond it. */
  private tie(member: Standing, { to, cost }: Hop): void {
    if (this.offer(to, cost, member)) this.spread(to, 2);
    if (to.lastTie !== member) to.ties++;
    to.lastTie = member;
  }

  /** A join is not followed once the way costs more than to pick a table with no join at all. */
  private spread(from: Standing, hopCount: number): void {
    const { byKeys, byHistory } = from.joins ?? this.setting.standings.joinsFrom(from);
    const { groupCost } = this;
    const goesOn = hopCount < MOST_HOPS;
    for (const hop of byKeys) {
      const cost = from.cost + COST.onward * hop.cost;
      if (cost >= groupCost) break;
      if (this.offer(hop.to, cost, from) && goesOn) this.spread(hop.to, hopCount + 1);
    }
    for (const hop of byHistory) {
      const cost = from.cost + COST.onward * hop.cost;
      if (cost < groupCost && this.offer(hop.to, cost, from) && goesOn)
        this.spread(hop.to, hopCount + 1);
    }
  }

  /** Notes a way to the table. True if no cheaper way was known. */
  private offer(standing: Standing, cost: number, via?: Standing): boolean {
    if (cost >= standing.cost) return false;
    if (standing.cost === UNREACHED) {
      standing.gain = standing.candidate.total;
      standing.ties = standing.chance = 0;
      standing.lastTie = undefined;
      this.considered.push(standing);
    }
    standing.cost = cost;
    standing.via = via;
    return true;
  }
}
