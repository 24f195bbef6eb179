import type { Graph, Node } from '../catalogue/node';
import type { Finding } from '../evidence/evidence';
import type { Question } from '../evidence/question';
import type { RankedSource } from '../selection';
import { PRIOR } from '../weights';

/** How well each part of a question is explained. */
export type Cover = number[];

/** How well a table explains one part of the question. Most explain few, so these are chained. */
interface Gain {
  part: number;
  gain: number;
  next: Gain | undefined;
}

/** All that the evidence says of one table. It does not change once the evidence is added up. */
export interface Candidate {
  /** Its place among the tables of all the sources, by which lists hold what else is known of it. */
  place: number;
  source: RankedSource;
  node: Node;
  /** The parts of the question that it explains. */
  gains: Gain | undefined;
  total: number;
  /** How fully the question names the table itself, from 0 to 1. */
  named: number;
  /** The chance that it has at least. */
  least: number;
  /** The logarithm of its odds before the question is read. */
  prior: number;
  /** How many past statements read it. */
  uses: number;
}

/** What the table explains beyond the cover. */
export function gainOver({ gains }: Candidate, cover: Cover): number {
  let sum = 0;
  for (let one = gains; one; one = one.next) {
    const beyond = one.gain - cover[one.part]!;
    if (beyond > 0) sum += beyond;
  }
  return sum;
}

export function addToCover({ gains }: Candidate, cover: Cover): void {
  for (let one = gains; one; one = one.next)
    if (one.gain > cover[one.part]!) cover[one.part] = one.gain;
}

function credit(candidate: Candidate, part: number, gain: number): void {
  let last: Gain | undefined;
  let known = candidate.gains;
  for (; known && known.part !== part; known = known.next) last = known;
  const before = known ? known.gain : 0;
  if (gain <= before) return;
  candidate.total += gain - before;
  if (known) known.gain = gain;
  else if (last) last.next = { part, gain, next: undefined };
  else candidate.gains = { part, gain, next: undefined };
}

/**
 * What past statements add to a table's prior, beside those that it was expected to have anyway.
 * A few of them say little of a small database, or of a table that was likely already.
 */
function liftOf(uses: number, { prior }: Node, { allOdds }: Graph): number {
  if (uses === 0) return 0;
  const expected = (PRIOR.statements * Math.exp(prior)) / allOdds;
  return Math.log1p(uses ** PRIOR.usesPower / expected);
}

/** The tables of one ranking, with the evidence for each added up. */
export class Candidates {
  /** The tables that explain something. */
  readonly matches: Candidate[];
  /** The closest fit of each finding, lest the many tables of one word crowd out the only table of another. */
  readonly closest = new Set<Candidate>();
  /** Every table that has been looked at so far. */
  readonly all: Candidate[] = [];
  /** How many tables the sources have. */
  readonly tableCount: number = 0;
  private readonly byPlace: (Candidate | undefined)[];
  /** For each source: the place of its first table, and how many past statements read each table. */
  private readonly offsets: number[] = [];
  private readonly uses: (readonly number[])[];
  private readonly askedStems: Set<string>;
  /** The question's words, then each finding that is about no word. */
  private parts: number;
  /** Its zeroes are negative, so that the list holds fractions from the start. */
  private nothingCovered: Cover | undefined;

  constructor(
    { words }: Question,
    findings: Finding[],
    private readonly sources: RankedSource[],
  ) {
    for (const { index } of sources) {
      this.offsets.push(this.tableCount);
      this.tableCount += index.tables.length;
    }
    this.byPlace = Array<Candidate>(this.tableCount);
    this.uses = sources.map(({ usage, index }) => usage.usesIn(index.graph));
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
    return (this.nothingCovered ??= Array<number>(this.parts).fill(-0)).slice();
  }

  of(source: RankedSource, node: Node): Candidate {
    const sourceAt = source === this.sources[0] ? 0 : this.sources.indexOf(source);
    return (this.byPlace[this.offsets[sourceAt]! + node.id] ??= this.create(sourceAt, node));
  }

  named(source: RankedSource, table: string): Candidate | undefined {
    const node = source.index.graph.nodeOf.get(table);
    return node && this.of(source, node);
  }

  private create(sourceAt: number, node: Node): Candidate {
    const source = this.sources[sourceAt]!;
    const uses = this.uses[sourceAt]![node.id]!;
    const candidate = {
      place: this.offsets[sourceAt]! + node.id,
      source,
      node,
      gains: undefined,
      total: 0,
      named: 0,
      least: 0,
      prior: this.priorOf(source, node, uses),
      uses,
    };
    this.all.push(candidate);
    return candidate;
  }

  private priorOf({ index, verified }: RankedSource, node: Node, pastUses: number): number {
    const { table, prior, aside } = node;
    let uses = pastUses;
    if (verified) for (const queries of verified) uses += queries.uses(table.name);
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
