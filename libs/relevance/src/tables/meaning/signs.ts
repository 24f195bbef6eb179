// Readings follow words closely, and put a table far down if the question has other words for it.
// These signs weigh their verdict against what meaning says by itself.
import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { Finding } from '../evidence/evidence';
import type { Candidate, Candidates } from '../ranker/candidates';
import type { Chances } from '../ranker/chances';
import { WORD } from '../weights';
import { UNSEEN } from './meaning';
import type { EmbeddedWord, TellingWord } from './near-words';
import type { StandingSource } from './standings';
import type { REVISION } from './weights';

export type MeaningSigns = Record<keyof typeof REVISION.withoutRows, number>;

/** So many of the tables that meaning alone would choose are weighed, and lend to their parents. */
const MOST_BY_MEANING = 20;
/** A word with this gain needs no help from meaning. */
const FULL_GAIN = 6;
/** From a word's centred cosine with a name to a weight, and the weight of a name that is not near. */
const NAME = { sharpness: 10, usual: 1.5, trust: 0.3 };
/** From standing and prior to the logarithm of a table's odds by meaning alone. */
const ALONE = { standing: 2, prior: 0.5, faintest: 1e-4 };
const CHANCE_BOUNDS = { least: 2e-5, most: 0.999 };
/** Brings the cosines of outlines with their mean to about the scale of a standing. */
const TYPICAL_SCALE = 20;

/** How much of a word the findings leave unexplained, from 0 to 1. */
function unexplainedOf({ from, to }: TellingWord, findings: Finding[]): number {
  let sum = 0;
  for (let at = from; at < to; at++) {
    let most = 0;
    for (const { words, pointers } of findings)
      if (words && words.from <= at && at < words.to)
        for (const { gain } of pointers) most = Math.max(most, gain);
    sum += most;
  }
  return Math.max(0, 1 - sum / FULL_GAIN);
}

/** For each table, how far its name stands out as near to the words that nothing else explains. */
function nearNamesIn(
  { vectors, standings: { length } }: StandingSource,
  words: EmbeddedWord[],
  findings: Finding[],
): Float32Array {
  const sums = new Float32Array(length);
  const weightOf = (cosine: number): number => Math.exp(NAME.sharpness * cosine);
  for (const { word, vector } of words) {
    const share = (word.isName ? WORD.capitalised : 1) * unexplainedOf(word, findings);
    if (share === 0) continue;
    const near = vectors.short.names.near(vector);
    const tables = length + UNSEEN.tables;
    const ofFar = NAME.usual * (tables - near.length);
    const mean = near.reduce((sum, { cosine }) => sum + weightOf(cosine), ofFar) / tables;
    for (const { at, cosine } of near)
      sums[at]! +=
        (share * Math.log1p((NAME.trust * weightOf(cosine)) / mean)) / Math.sqrt(words.length);
  }
  return sums;
}

function logOddsOf(chance: number): number {
  const bounded = Math.min(CHANCE_BOUNDS.most, Math.max(CHANCE_BOUNDS.least, chance));
  return Math.log(bounded / (1 - bounded));
}

/** What meaning says of each of a source's tables by itself. */
interface Alone extends StandingSource {
  nearNames: Float32Array;
  odds: number[];
}

function aloneIn(standing: StandingSource, words: EmbeddedWord[], findings: Finding[]): Alone {
  const nearNames = nearNamesIn(standing, words, findings);
  const odds = standing.source.index.graph.nodes.map(({ id, prior }) =>
    Math.exp(ALONE.standing * standing.standings[id]! + nearNames[id]! + ALONE.prior * prior),
  );
  return { ...standing, nearNames, odds };
}

function signsIn(
  { source, vectors, standings, nearNames, odds }: Alone,
  allOdds: number,
  chances: Chances,
  candidates: Candidates,
): [Candidate, MeaningSigns][] {
  const weighed = new Set(chances.tables.filter((one) => one.source === source));
  const lent = new Map<Node, number>();
  for (const node of best(source.index.graph.nodes, MOST_BY_MEANING, ({ id }) => odds[id]!)) {
    weighed.add(candidates.of(source, node));
    const share = odds[node.id]! / allOdds / Math.sqrt(node.keys.length);
    for (const { parent } of node.keys) lent.set(parent, (lent.get(parent) ?? 0) + share);
  }
  return Array.from(weighed, (candidate) => {
    const { node } = candidate;
    const signs = {
      base: 1,
      byFindings: logOddsOf(chances.of(candidate)),
      standing: standings[node.id]!,
      nearName: nearNames[node.id]!,
      asParent: Math.sqrt(Math.min(1, lent.get(node) ?? 0)),
      prior: node.prior,
      alone: Math.log(odds[node.id]! / allOdds + ALONE.faintest),
      typical: TYPICAL_SCALE * vectors.typical[node.id]!,
      groupSize: Math.log(node.group.length),
    };
    return [candidate, signs];
  });
}

/**
 * The signs of each table that has a chance, or that meaning alone would give one. `findings` are
 * those of the other kinds of evidence.
 */
export function meaningSigns(
  sources: StandingSource[],
  words: EmbeddedWord[],
  findings: Finding[],
  chances: Chances,
  candidates: Candidates,
): [Candidate, MeaningSigns][] {
  const all = sources.map((source) => aloneIn(source, words, findings));
  let allOdds = UNSEEN.tables;
  for (const { odds } of all) for (const one of odds) allOdds += one;
  return all.flatMap((alone) => signsIn(alone, allOdds, chances, candidates));
}
