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
  const supports = Array<Support | undefined>(candidates.all.length);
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
  table.columns.length <= NARROW ? Math.sqrt(firstParent * secondParent) : 0;

/** Makes a candidate of every table that has a chance worth working out, and tells the signs of each. */
export function signsOf(
  question: Question,
  verdict: Verdict,
  candidates: Candidates,
  sources: RankedSource[],
): (candidate: Candidate) => Signs {
  for (const source of sources.filter(({ index }) => index.graph.hasRows))
    for (const node of source.index.graph.likeliestFirst.slice(0, MOST_UNPOINTED))
      candidates.of(source, node);
  const inGroup = new Map<Node[], number>();
  for (const one of verdict.chances.tables)
    inGroup.set(one.node.group, (inGroup.get(one.node.group) ?? 0) + verdict.chances.of(one));
  const allOdds = Math.log(candidates.all.reduce((sum, { prior }) => sum + Math.exp(prior), 0));
  const mostGain = candidates.matches.reduce((most, { total }) => Math.max(most, total), FULL_GAIN);
  const doubt = doubtOf(question, verdict);
  const roughChanceOf = (one: Candidate): number =>
    Math.max(verdict.chances.of(one), doubt * Math.exp(one.prior - allOdds));
  const lenders = candidates.all.filter((one) => roughChanceOf(one) >= LEAST_LENDER);
  const supports = supportOf(lenders, roughChanceOf, candidates);

  return (candidate) => {
    const chance = Math.min(1, verdict.chances.of(candidate));
    const support = supports[candidate.place];
    const asParent = Math.sqrt(Math.min(1, support?.children ?? 0));
    const read = Math.log(
      chance + FAINTEST[candidate.source.index.graph.hasRows ? 'withRows' : 'withoutRows'],
    );
    const share = candidate.prior - allOdds;
    return {
      base: 1,
      read,
      certain: -Math.log(1.05 - chance),
      gain: candidate.total / mostGain,
      named: candidate.named,
      share,
      empty: Number(isEmpty(candidate.node)) * (1 - candidate.named),
      group: Math.log(0.002 + Math.min(1, inGroup.get(candidate.node.group) ?? 0)),
      asParent,
      asLookup: candidate.node.keys.length === 0 ? asParent : 0,
      asLink: support ? linkingOf(candidate.node, support) : 0,
      asKin: Math.min(1, support?.kin ?? 0),
      doubt,
      readInDoubt: read * doubt,
      shareInDoubt: share * doubt,
    };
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
