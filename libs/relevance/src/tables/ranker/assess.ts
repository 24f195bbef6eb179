import type { Question } from '../evidence/question';
import type { RankedSource } from '../selection';
import { chanceOf } from '../weights';
import type { Candidate, Candidates } from './candidates';
import { bridgesAmong } from './bridges';
import { Chances } from './chances';
import { oddsOf, type Signs, signsOf } from './signs';
import { type Verdict, weigh } from './weigh';

/** A table with this share of the best one's chance is joined to the likeliest reading. */
const LIKELY = 0.2;
const MOST_BRIDGED = 24;
/** A table to which the team's knowledge gives this chance is joined to it too. */
const SURELY_CITED = 0.4;
/** How often a query on a table needs the side table that has its rows' names. */
const NAMES_NEEDED = 0.6;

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
  const least = LIKELY * chances.top;
  const likely = chances.tables.filter(
    (one) => chances.of(one) >= least && one.node.group === members[0]?.node.group,
  );
  return [...new Set([...members, ...likely])];
}

export interface Assessment {
  /** The tables that explain a part of the question in a likely reading, or lie between such. */
  likely: Candidate[];
  bridges: Map<Candidate, Candidate>;
  signsOf: (candidate: Candidate) => Signs;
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
  for (const candidate of cited) chances.raise(candidate, candidate.least);
  const read = pinned.length > 0 ? verdict.members : withLikely(verdict);
  const likely = [...new Set([...read, ...cited.filter(({ least }) => least >= SURELY_CITED)])];
  const bridges = bridgesOf(likely, candidates);
  for (const [bridge, served] of bridges) chances.raise(bridge, chances.of(served));
  return { likely, bridges, signsOf: signsOf(question, verdict, candidates, sources) };
}

/** The chance that the question needs each table. */
export function chancesOf(
  assessment: Assessment,
  candidates: Candidates,
  revise: (first: Chances) => void,
): Chances {
  const chances = new Chances(candidates);
  const { likely, bridges } = assessment;
  const weighed = [...candidates.all];
  for (const candidate of weighed) {
    const odds = oddsOf(assessment.signsOf(candidate), candidate.source.index.graph.hasRows);
    chances.set(candidate, Math.max(candidate.least, chanceOf(odds)));
  }
  revise(chances);
  for (const side of weighed) {
    if (!side.node.namesHeader) continue;
    const header = candidates.of(side.source, side.node.header!);
    chances.raise(side, NAMES_NEEDED * chances.of(header));
  }
  // No word points to a table that lies between two likely ones, but neither is of use without it.
  const least = LIKELY * chances.top;
  const ends = likely.filter((one) => chances.of(one) >= least);
  const between = ends.length === likely.length ? bridges : bridgesOf(ends, candidates);
  for (const bridge of between.keys()) chances.raise(bridge, least * 1.01);
  return chances;
}
