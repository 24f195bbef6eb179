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
  private readonly known = new Map<Candidate, Hop[]>();
  private readonly leadingNodes;

  constructor(
    private readonly candidates: Candidates,
    leading: Candidate[],
  ) {
    this.leadingNodes = new Set(leading.map(({ node }) => node));
  }

  from(candidate: Candidate): Hop[] {
    let hops = this.known.get(candidate);
    if (!hops) {
      hops = [...this.byKeys(candidate), ...this.byHistory(candidate)];
      this.known.set(candidate, hops);
    }
    return hops;
  }

  private byKeys({ source, node }: Candidate): Hop[] {
    return node.edges
      .filter(({ to }, at) => at < HUB_EDGES || this.leadingNodes.has(to))
      .map(({ to, cost }) => ({ to: this.candidates.of(source, to), cost }));
  }

  private byHistory({ source, node: { table } }: Candidate): Hop[] {
    const uses = source.usage.uses(table.name);
    return [...source.usage.usedWith(table.name)].flatMap(([other, count]) => {
      const to = this.candidates.named(source, other);
      const cost = COST.usedTogether + COST.perUseApart * Math.log((uses + 1) / count);
      return to ? { to, cost } : [];
    });
  }
}
