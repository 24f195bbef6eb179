import type { Graph, Node } from '../catalogue/node';
import type { Finding } from '../evidence/evidence';
import type { Question } from '../evidence/question';
import type { RankedSource } from '../selection';
import { PRIOR } from '../weights';

/** How well each part of a question is explained. */
export type Cover = number[];

/** All that the evidence says of one table. It does not change once the evidence is added up. */
export interface Candidate {
  /** Its place among the candidates, by which lists hold what else is known of it. */
  place: number;
  source: RankedSource;
  node: Node;
  /** The parts of the question that it explains, and how well. */
  gains: { part: number; gain: number }[];
  total: number;
  /** How fully the question names the table itself, from 0 to 1. */
  named: number;
  /** The chance that it has at least. */
  least: number;
  /** The logarithm of its odds before the question is read. */
  prior: number;
}

/** What the table explains beyond the cover. */
export function gainOver({ gains }: Candidate, cover: Cover): number {
  let sum = 0;
  for (const { part, gain } of gains) sum += Math.max(0, gain - cover[part]!);
  return sum;
}

export function addToCover({ gains }: Candidate, cover: Cover): void {
  for (const { part, gain } of gains) cover[part] = Math.max(cover[part]!, gain);
}

function credit(candidate: Candidate, part: number, gain: number): void {
  const { gains } = candidate;
  let at = gains.length - 1;
  while (at >= 0 && gains[at]!.part !== part) at--;
  const known = at < 0 ? 0 : gains[at]!.gain;
  if (gain <= known) return;
  candidate.total += gain - known;
  if (at < 0) gains.push({ part, gain });
  else gains[at]!.gain = gain;
}

/**
 * What past statements add to a table's prior, beside those that it was expected to have anyway.
 * A few of them say little of a small database, or of a table that was likely already.
 */
function liftOf(uses: number, { prior }: Node, { allOdds }: Graph): number {
  const expected = (PRIOR.statements * Math.exp(prior)) / allOdds;
  return uses > 0 ? Math.log1p(uses ** PRIOR.usesPower / expected) : 0;
}

/** The tables of one ranking, with the evidence for each added up. */
export class Candidates {
  /** The tables that explain something. */
  readonly matches: Candidate[];
  /** The closest fit of each finding, lest the many tables of one word crowd out the only table of another. */
  readonly closest = new Set<Candidate>();
  /** Every table that has been looked at so far. */
  readonly all: Candidate[] = [];
  /** For each source, by the table's place in its catalogue. */
  private readonly byNode: (Candidate | undefined)[][];
  private readonly askedStems: Set<string>;
  /** The question's words, then each finding that is about no word. */
  private parts: number;

  constructor(
    { words }: Question,
    findings: Finding[],
    private readonly sources: RankedSource[],
  ) {
    this.byNode = sources.map(({ index }) => Array<Candidate>(index.tables.length));
    this.askedStems = new Set(words.map(({ stem }) => stem));
    this.parts = words.length;
    for (const finding of findings) this.add(finding);
    this.matches = this.all.filter(({ total }) => total > 0);
    // What makes a table unlikely, such as having no rows, does not count once it is asked for.
    for (const match of this.matches)
      if (match.source.index.graph.hasRows && match.prior < PRIOR.named)
        match.prior += (PRIOR.named - match.prior) * match.named ** PRIOR.namedPower;
  }

  emptyCover(): Cover {
    return Array<number>(this.parts).fill(0);
  }

  of(source: RankedSource, node: Node): Candidate {
    const known = this.byNode[this.sources.indexOf(source)]!;
    let candidate = known[node.id];
    if (!candidate) {
      const prior = this.priorOf(source, node);
      candidate = {
        place: this.all.length,
        source,
        node,
        gains: [],
        total: 0,
        named: 0,
        least: 0,
        prior,
      };
      this.all.push((known[node.id] = candidate));
    }
    return candidate;
  }

  named(source: RankedSource, table: string): Candidate | undefined {
    const node = source.index.graph.nodeOf.get(table);
    return node && this.of(source, node);
  }

  private priorOf({ index, usage, verified = [] }: RankedSource, node: Node): number {
    const { table, prior, aside } = node;
    const uses = verified.reduce((sum, one) => sum + one.uses(table.name), usage.uses(table.name));
    const used = liftOf(uses, node, index.graph);
    // A backup or a log is as likely as any table once the question asks for one.
    return prior + used - (aside && this.askedStems.has(aside) ? PRIOR.aside : 0);
  }

  private add({ words, pointers }: Finding): void {
    const { from, to } = words ?? { from: this.parts, to: ++this.parts };
    let closest: Candidate | undefined;
    let mostMerit = -Infinity;
    for (const { source, node, gain, fit, named = 0, least = 0, favour = 0 } of pointers) {
      const candidate = this.of(source, node);
      candidate.named = Math.max(candidate.named, named);
      candidate.least = Math.max(candidate.least, least);
      candidate.prior += favour;
      for (let part = from; part < to; part++) credit(candidate, part, gain);
      const merit = (fit ?? -Infinity) + candidate.prior / 4;
      if (merit <= mostMerit) continue;
      closest = candidate;
      mostMerit = merit;
    }
    if (closest) this.closest.add(closest);
  }
}
