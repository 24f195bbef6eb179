import { holdsNamesOfHeader } from '../catalogue/kinship';
import type { Question } from '../evidence/question';
import type { RankedSource } from '../selection';
import { CHANCE, chanceOf, weightedSum } from '../weights';
import type { Candidate, Candidates } from './candidates';
import { bridgesAmong } from './bridges';
import { type Signs, signsOf } from './signs';
import { type Verdict, weigh } from './weigh';

export type Chances = Map<Candidate, number>;

/** A table with this share of the best one's chance is joined to the likeliest reading. */
const LIKELY = 0.2;
const MOST_BRIDGED = 24;
/** A table to which the team's knowledge gives this chance is joined to it too. */
const SURELY_CITED = 0.4;
/** How often a query on a table needs the side table that has its rows' names. */
const NAMES_NEEDED = 0.6;

export const topOf = (chances: Chances): number =>
  [...chances.values()].reduce((most, chance) => Math.max(most, chance), 0);

export function raise(chances: Chances, candidate: Candidate, chance: number): void {
  chances.set(candidate, Math.max(chances.get(candidate) ?? 0, chance));
}

/** The tables that are needed to join the members, each with the member that it serves. */
export function bridgesOf(members: Candidate[], candidates: Candidates): Map<Candidate, Candidate> {
  const bridges = new Map<Candidate, Candidate>();
  for (const source of new Set(members.map((member) => member.source))) {
    const nodes = members.filter((member) => member.source === source).map(({ node }) => node);
    for (const [node, served] of bridgesAmong(nodes.slice(0, MOST_BRIDGED), source))
      bridges.set(candidates.of(source, node), candidates.of(source, served));
  }
  return bridges;
}

/** The likeliest reading's tables, then the likely others of their group. */
function withLikely({ members, chances }: Verdict): Candidate[] {
  const least = LIKELY * topOf(chances);
  const likely = [...chances]
    .filter(([{ node }, chance]) => chance >= least && node.group === members[0]?.node.group)
    .map(([candidate]) => candidate);
  return [...new Set([...members, ...likely])];
}

export interface Assessment {
  /** The tables that explain a part of the question in a likely reading, or lie between such. */
  likely: Candidate[];
  bridges: Map<Candidate, Candidate>;
  signs: Map<Candidate, Signs>;
}

/** Weighs the evidence for a question that some table matches. */
export function assess(
  question: Question,
  candidates: Candidates,
  sources: RankedSource[],
  pinned: Candidate[],
): Assessment {
  const verdict = weigh(candidates, question.wordiness, sources, pinned);
  const { chances } = verdict;
  for (const candidate of pinned) chances.set(candidate, 1);
  const cited = candidates.matches.filter(({ least }) => least > 0);
  for (const candidate of cited) raise(chances, candidate, candidate.least);
  const read = pinned.length > 0 ? verdict.members : withLikely(verdict);
  const likely = [...new Set([...read, ...cited.filter(({ least }) => least >= SURELY_CITED)])];
  const bridges = bridgesOf(likely, candidates);
  for (const [bridge, served] of bridges) raise(chances, bridge, chances.get(served) ?? 0);
  return { likely, bridges, signs: signsOf(question, verdict, candidates, sources) };
}

/** The chance that the question needs each table. */
export function chancesOf({ signs, likely }: Assessment, candidates: Candidates): Chances {
  const chances: Chances = new Map();
  for (const [candidate, own] of signs) {
    const weights: Record<string, number> = candidate.source.index.graph.hasRows
      ? CHANCE.withRows
      : CHANCE.withoutRows;
    chances.set(candidate, Math.max(candidate.least, chanceOf(weightedSum(weights, own))));
  }
  for (const side of signs.keys()) {
    if (!holdsNamesOfHeader(side.node)) continue;
    const header = candidates.of(side.source, side.node.header!);
    raise(chances, side, NAMES_NEEDED * (chances.get(header) ?? 0));
  }
  // No word points to a table that lies between two likely ones, but neither is of use without it.
  const least = LIKELY * topOf(chances);
  const ends = likely.filter((one) => chances.get(one)! >= least);
  for (const bridge of bridgesOf(ends, candidates).keys()) raise(chances, bridge, least * 1.01);
  return chances;
}
