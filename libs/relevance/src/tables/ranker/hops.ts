import { COST } from '../weights';
import type { Candidate, Candidates } from './candidates';

/** One join from a table, and how unlikely a query is to take it. */
export interface Hop {
  to: Candidate;
  cost: number;
}

/** Past this many joins a table is a hub, and only its joins to leading tables are followed. */
const HUB_EDGES = 12;

/** The joins that one ranking follows from each table: its keys, and those of past statements. */
export class Hops {
  /** Both by the candidate's place. */
  private readonly known: (Hop[] | undefined)[];
  private readonly neighbours: (Candidate[] | undefined)[];
  private readonly leadingNodes;

  constructor(
    private readonly candidates: Candidates,
    leading: Candidate[],
  ) {
    this.known = Array<Hop[]>(candidates.all.length);
    this.neighbours = Array<Candidate[]>(candidates.all.length);
    this.leadingNodes = new Set(leading.map(({ node }) => node));
  }

  from(candidate: Candidate): Hop[] {
    return (this.known[candidate.place] ??= this.find(candidate));
  }

  /** Where those lead, each table once. */
  neighboursOf(candidate: Candidate): Candidate[] {
    return (this.neighbours[candidate.place] ??= [
      ...new Set(this.from(candidate).map(({ to }) => to)),
    ]);
  }

  private find({ source, node: { edges, table } }: Candidate): Hop[] {
    const hops: Hop[] = [];
    edges.forEach(({ to, cost }, at) => {
      if (at < HUB_EDGES || this.leadingNodes.has(to))
        hops.push({ to: this.candidates.of(source, to), cost });
    });
    const uses = source.usage.uses(table.name);
    if (uses === 0) return hops;
    source.usage.usedWith(table.name).forEach((count, other) => {
      const to = this.candidates.named(source, other);
      const cost = COST.usedTogether + COST.perUseApart * Math.log((uses + COST.usesApart) / count);
      if (to) hops.push({ to, cost });
    });
    return hops;
  }
}
