import type { Node } from '../catalogue/node';
import { COST } from '../weights';
import type { Candidate, Candidates } from './candidates';

/** Where a table stands in the reading that is being made. */
export interface Standing {
  readonly candidate: Candidate;
  /** The cost of the cheapest way to it from a member, or else `UNREACHED` or `MEMBER`. */
  cost: number;
  /** The table before it on that way. */
  via: Standing | undefined;
  /** What it explained beyond the cover when last looked at. That can only fall. */
  gain: number;
  /** How many members it is joined to, and the latest of them. */
  ties: number;
  lastTie: Standing | undefined;
  /** The chance that it is needed, if this reading is right. */
  chance: number;
  /** Found when they are first followed. */
  joins: Joins | undefined;
}

/** Any way to a table is cheaper than none, and no way is cheaper than to be a member. */
export const [UNREACHED, MEMBER] = [Infinity, -Infinity];

/** One join from a table, and how unlikely a query is to take it. */
export interface Hop {
  to: Standing;
  cost: number;
}

/** The joins from one table. */
interface Joins {
  /** Cheapest first. */
  byKeys: Hop[];
  /** Those that past statements took. */
  byHistory: Hop[];
}

/** Past this many joins a table is a hub, and only its joins to leading tables are followed. */
const HUB_EDGES = 12;

/**
 * The tables that a question's readings look at, and the joins between them. The readings are made
 * one after another on the same standings, so each leaves them unreached.
 */
export class Standings {
  readonly leading: Standing[];
  private readonly byPlace: (Standing | undefined)[];
  private readonly leadingNodes: Set<Node>;

  constructor(
    private readonly candidates: Candidates,
    leading: Candidate[],
  ) {
    this.byPlace = Array<Standing>(candidates.tableCount);
    this.leading = leading.map((candidate) => this.of(candidate));
    this.leadingNodes = new Set(leading.map(({ node }) => node));
  }

  of(candidate: Candidate): Standing {
    return (this.byPlace[candidate.place] ??= {
      candidate,
      cost: UNREACHED,
      via: undefined,
      gain: 0,
      ties: 0,
      lastTie: undefined,
      chance: 0,
      joins: undefined,
    });
  }

  joinsFrom(standing: Standing): Joins {
    return (standing.joins ??= {
      byKeys: this.byKeys(standing.candidate),
      byHistory: this.byHistory(standing.candidate),
    });
  }

  private byKeys({ source, node: { edges } }: Candidate): Hop[] {
    const hops: Hop[] = [];
    for (const { to, cost } of edges)
      if (hops.length < HUB_EDGES || this.leadingNodes.has(to))
        hops.push({ to: this.of(this.candidates.of(source, to)), cost });
    return hops;
  }

  private byHistory({ source, node, uses }: Candidate): Hop[] {
    const hops: Hop[] = [];
    if (uses === 0) return hops;
    source.usage.usedWith(node.table.name).forEach((count, other) => {
      const to = this.candidates.named(source, other);
      const cost = COST.usedTogether + COST.perUseApart * Math.log((uses + COST.usesApart) / count);
      if (to) hops.push({ to: this.of(to), cost });
    });
    return hops;
  }
}
