import type { Node } from '../catalogue/node';
import { COST } from '../weights';
import type { Candidate, Candidates } from './candidates';

/** One join from a table, and how unlikely a query is to take it. */
export interface Hop {
  to: Candidate;
  cost: number;
}

/** The joins from one table. */
export interface Joins {
  /** Cheapest first. */
  byKeys: Hop[];
  /** Those that past statements took. */
  byHistory: Hop[];
}

/** Past this many joins a table is a hub, and only its joins to leading tables are followed. */
const HUB_EDGES = 12;

/** The joins that one ranking follows from each table: its keys, and those of past statements. */
export class Hops {
  /** Both by the candidate's place. */
  private readonly known: (Joins | undefined)[];
  private readonly neighbours: (Candidate[] | undefined)[];
  private readonly leadingNodes: Set<Node>;

  constructor(
    private readonly candidates: Candidates,
    leading: Candidate[],
  ) {
    const { length } = candidates.all;
    this.known = Array<Joins>(length);
    this.neighbours = Array<Candidate[]>(length);
    this.leadingNodes = new Set(leading.map(({ node }) => node));
  }

  from(candidate: Candidate): Joins {
    return (this.known[candidate.place] ??= {
      byKeys: this.byKeys(candidate),
      byHistory: this.byHistory(candidate),
    });
  }

  /** Where those lead, each table once. */
  neighboursOf(candidate: Candidate): Candidate[] {
    const { byKeys, byHistory } = this.from(candidate);
    return (this.neighbours[candidate.place] ??= [
      ...new Set(byKeys.concat(byHistory).map(({ to }) => to)),
    ]);
  }

  private byKeys({ source, node }: Candidate): Hop[] {
    return node.edges
      .filter(({ to }, at) => at < HUB_EDGES || this.leadingNodes.has(to))
      .map(({ to, cost }) => ({ to: this.candidates.of(source, to), cost }));
  }

  private byHistory({ source, node: { table } }: Candidate): Hop[] {
    const hops: Hop[] = [];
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
