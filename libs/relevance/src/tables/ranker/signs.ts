// Readings are too sure of themselves: they know nothing of the words that they cannot explain.
// These signs turn their verdict into chances that come true as often as they say.
import type { Node } from '../catalogue/node';
import { isEmpty } from '../catalogue/traits';
import type { Question } from '../evidence/question';
import type { RankedSource } from '../selection';
import { CHANCE } from '../weights';
import type { Candidate, Candidates } from './candidates';
import type { Verdict } from './weigh';

export type Signs = Record<keyof typeof CHANCE.withRows, number>;

/** So many of the likeliest tables of a database with rows are weighed though no evidence points to them. */
const MOST_UNPOINTED = 120;
/** A word with this gain is as well explained as a word can be. */
const FULL_GAIN = 4;
/** A table with less of a chance than this lends none to its neighbours. */
const LEAST_LENDER = 0.02;
const NARROW = 6;
/** Chances below these say next to nothing. With rows, other signs tell more sooner. */
const FAINTEST = { withRows: 0.01, withoutRows: 0.002 };

interface Support {
  /** The chances of the tables that refer to it, each shared among all that it refers to. */
  children: number;
  /** Those of its header and of its own lines. */
  kin: number;
  /** The chances of the two likeliest tables that it refers to. */
  firstParent: number;
  secondParent: number;
  /** A table with several keys to one parent counts it once. */
  lastParent: Node | undefined;
}

/** The share of the question's telling words that the likeliest reading leaves unexplained. */
function doubtOf({ words }: Question, { cover }: Verdict): number {
  const shortfalls = words.flatMap(({ kind, operation }, at) =>
    operation || kind === 'stop' || kind === 'number'
      ? []
      : 1 - Math.min(1, (cover[at] ?? 0) / FULL_GAIN),
  );
  return shortfalls.reduce((sum, one) => sum + one, 1) / (shortfalls.length + 1);
}

/** A query needs the tables that name what a likely table refers to, and that table's own lines. */
function supportOf(
  lenders: Candidate[],
  chanceOf: (lender: Candidate) => number,
  candidates: Candidates,
): (Support | undefined)[] {
  const supports = Array<Support | undefined>(candidates.tableCount);
  for (const lender of lenders) {
    const { source, node } = lender;
    const chance = chanceOf(lender);
    for (const { to, key } of node.edges.slice(0, MOST_UNPOINTED)) {
      const support = (supports[candidates.of(source, to).place] ??= {
        children: 0,
        kin: 0,
        firstParent: 0,
        secondParent: 0,
        lastParent: undefined,
      });
      if (key.parent === to) support.children += chance / Math.sqrt(node.keys.length);
      else if (support.lastParent !== node) {
        support.lastParent = node;
        support.secondParent = Math.max(
          support.secondParent,
          Math.min(support.firstParent, chance),
        );
        support.firstParent = Math.max(support.firstParent, chance);
      }
      if (to.header === node || node.header === to) support.kin += chance;
    }
  }
  return supports;
}

/** A narrow table that refers to two likely ones is the way between them. */
const linkingOf = ({ table }: Node, { firstParent, secondParent }: Support): number =>
  secondParent > 0 && table.columns.length <= NARROW ? Math.sqrt(firstParent * secondParent) : 0;

/**
 * Makes a candidate of every table that has a chance worth working out, and tells the signs of each.
 * They are written over the last table's, since hundreds are read once and dropped.
 */
export function signsOf(
  question: Question,
  verdict: Verdict,
  candidates: Candidates,
  sources: RankedSource[],
): (candidate: Candidate) => Signs {
  for (const source of sources.filter(({ index }) => index.graph.hasRows))
    for (const node of source.index.graph.likeliestFirst.slice(0, MOST_UNPOINTED))
      candidates.of(source, node);
  const inGroup = new Map<Node[], { chance: number }>();
  for (const one of verdict.chances.tables) {
    const group = inGroup.get(one.node.group);
    if (group) group.chance += verdict.chances.of(one);
    else inGroup.set(one.node.group, { chance: verdict.chances.of(one) });
  }
  const allOdds = Math.log(candidates.all.reduce((sum, { prior }) => sum + Math.exp(prior), 0));
  const mostGain = candidates.matches.reduce((most, { total }) => Math.max(most, total), FULL_GAIN);
  const doubt = doubtOf(question, verdict);
  const roughChanceOf = (one: Candidate): number =>
    Math.max(verdict.chances.of(one), doubt * Math.exp(one.prior - allOdds));
  const leastPrior = allOdds + Math.log(LEAST_LENDER / doubt);
  const lenders = candidates.all.filter(
    (one) => one.prior >= leastPrior || verdict.chances.of(one) >= LEAST_LENDER,
  );
  const supports = supportOf(lenders, roughChanceOf, candidates);

  const signs: Signs = { ...CHANCE.withRows, base: 1, doubt };
  let group: Node[] | undefined;
  return (candidate) => {
    const { node, source, place, named } = candidate;
    const chance = Math.min(1, verdict.chances.of(candidate));
    const support = supports[place];
    if (node.group !== group) {
      group = node.group;
      signs.group = Math.log(0.002 + Math.min(1, inGroup.get(group)?.chance ?? 0));
    }
    const faintest = source.index.graph.hasRows ? FAINTEST.withRows : FAINTEST.withoutRows;
    signs.read = Math.log(chance + faintest);
    signs.certain = -Math.log(1.05 - chance);
    signs.gain = candidate.total / mostGain;
    signs.named = named;
    signs.share = candidate.prior - allOdds;
    signs.empty = isEmpty(node) ? 1 - named : 0;
    signs.asParent = support ? Math.sqrt(Math.min(1, support.children)) : 0;
    signs.asLookup = support && node.keys.length === 0 ? signs.asParent : 0;
    signs.asLink = support ? linkingOf(node, support) : 0;
    signs.asKin = support ? Math.min(1, support.kin) : 0;
    signs.readInDoubt = signs.read * doubt;
    signs.shareInDoubt = signs.share * doubt;
    return signs;
  };
}

/** The logarithm of a table's odds. `weightedSum` gives the same, but this runs for hundreds of tables. */
export function oddsOf(signs: Signs, hasRows: boolean): number {
  const { base, read, certain, gain, doubt, readInDoubt } = hasRows
    ? CHANCE.withRows
    : CHANCE.withoutRows;
  const byNames =
    base * signs.base +
    read * signs.read +
    certain * signs.certain +
    doubt * signs.doubt +
    readInDoubt * signs.readInDoubt +
    gain * signs.gain;
  if (!hasRows) return byNames;
  const weights = CHANCE.withRows;
  return (
    byNames +
    weights.named * signs.named +
    weights.share * signs.share +
    weights.empty * signs.empty +
    weights.group * signs.group +
    weights.asParent * signs.asParent +
    weights.asKin * signs.asKin +
    weights.asLink * signs.asLink +
    weights.asLookup * signs.asLookup +
    weights.shareInDoubt * signs.shareInDoubt
  );
}
