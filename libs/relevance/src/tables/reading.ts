import type { Candidate, Candidates, Cover, Link } from './candidates';
import { WEIGHTS } from './weights';

/** What all readings of one question share. */
export interface Field {
  candidates: Candidates;
  leading: Candidate[];
  /** A cover of no part. */
  nothing: Cover;
  /** The cost of a table that nothing ties to the others. */
  farCost: number;
  slope: number;
}

const MOST_MEMBERS = 12;
const MOST_STEPS = 3;
/** Past this many joins a table is a hub, and only its joins to leading tables are followed. */
const HUB_EDGES = 12;
const SMALL_GROUP = 30;

const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

function linksOf(from: Candidate, candidates: Candidates): Link[] {
  const { source, node, uses } = from;
  const links: Link[] = [];
  for (const { to, cost } of node.edges)
    if (links.length < HUB_EDGES || candidates.known(to)?.leading)
      links.push({ to: candidates.of(source, to), cost });
  if (uses === 0) return links;
  for (const [table, count] of source.usage.usedWith(node.table.name)) {
    const to = candidates.named(source, table);
    if (to)
      links.push({
        to,
        cost: WEIGHTS.togetherBase + WEIGHTS.together * Math.log((uses + 1) / count),
      });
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
  /** The prior of its first table, less the costs of the others. */
  score: number;
  private readonly near: Candidate[] = [];
  private readonly groupCost: number;
  private readonly prior: number;

  constructor(
    private readonly id: number,
    private readonly field: Field,
    first: Candidate[],
  ) {
    const anchor = first[0]!;
    const { group } = anchor.node;
    this.cover = field.nothing.slice();
    this.prior = anchor.prior;
    this.score =
      anchor.prior + WEIGHTS.anchorBonus * anchor.total + WEIGHTS.anchorNamed * anchor.named;
    this.groupCost = WEIGHTS.group + WEIGHTS.groupSize * Math.log(group.length);
    for (const candidate of field.leading) {
      if (candidate.node.group === group) this.offer(candidate, this.groupCost);
      else if (candidate.total > field.farCost) this.offer(candidate, field.farCost);
    }
    if (group.length <= SMALL_GROUP)
      for (const node of group)
        this.offer(field.candidates.of(anchor.source, node), this.groupCost);
    for (const candidate of first) {
      this.offer(candidate, 0);
      this.join(candidate, 1);
    }
    while (this.members.length < first.length + MOST_MEMBERS && this.grow());
  }

  /** The chance of each table, given this reading. Ask before the next reading starts. */
  chances(): { tables: Candidate[]; chances: number[] } {
    for (const candidate of this.near) {
      if (candidate.member) continue;
      const chance = sigmoid(this.field.slope * this.worth(candidate) + WEIGHTS.bias);
      for (let step: Candidate | undefined = candidate; step && !step.member; step = step.via)
        step.chanceHere = Math.max(step.chanceHere, chance);
    }
    return { tables: this.near, chances: this.near.map((candidate) => candidate.chanceHere) };
  }

  private worth(candidate: Candidate): number {
    const { total, prior, cost, via } = candidate;
    return (
      candidate.gainOver(this.cover) +
      WEIGHTS.echo * total +
      WEIGHTS.nameEcho * candidate.named +
      (via && !via.member ? WEIGHTS.viaEcho * via.total : 0) +
      WEIGHTS.priorAdd * Math.min(0, prior - this.prior) -
      cost
    );
  }

  private grow(): boolean {
    let best: Candidate | undefined;
    let most = 0;
    for (const candidate of this.near) {
      if (candidate.member || candidate.total === 0) continue;
      const worth = this.worth(candidate);
      if (worth <= most) continue;
      best = candidate;
      most = worth;
    }
    if (!best) return false;
    this.score +=
      most - best.gainOver(this.cover) - WEIGHTS.nameEchoBack * WEIGHTS.nameEcho * best.named;
    best.read = true;
    this.join(best, sigmoid(this.field.slope * most + WEIGHTS.member));
    return true;
  }

  private join(candidate: Candidate, chance: number): void {
    candidate.member = true;
    candidate.chanceHere = chance;
    candidate.addTo(this.cover);
    this.members.push(candidate);
    if (candidate.via && !candidate.via.member) this.join(candidate.via, chance);
    this.spread(candidate, 1);
  }

  private spread(from: Candidate, step: number): void {
    const base = step === 1 ? 0 : from.cost;
    const share = step === 1 ? 1 : WEIGHTS.onward;
    for (const { to, cost } of (from.links ??= linksOf(from, this.field.candidates))) {
      const total = base + share * cost;
      if (
        (step === 1 || total < this.groupCost) &&
        this.offer(to, total, from) &&
        step < MOST_STEPS
      )
        this.spread(to, step + 1);
    }
  }

  private offer(candidate: Candidate, cost: number, via?: Candidate): boolean {
    if (candidate.reading !== this.id) {
      candidate.reading = this.id;
      candidate.member = false;
      candidate.chanceHere = 0;
      this.near.push(candidate);
    } else if (candidate.member || cost >= candidate.cost) return false;
    candidate.cost = cost;
    candidate.via = via;
    return true;
  }
}
