// Fits how much meaning counts for tables, and puts those weights in force in this process.
import { Stepwise } from '@hintgate/relevance/tables/catalogue/stepwise';
import type { Evidence } from '@hintgate/relevance/tables/evidence/evidence';
import { readQuestion } from '@hintgate/relevance/tables/evidence/question';
import { textsOf } from '@hintgate/relevance/tables/meaning/catalogue-texts';
import { arrange, inOrder } from '@hintgate/relevance/tables/meaning/catalogue-vectors';
import { meaningEvidence } from '@hintgate/relevance/tables/meaning/meaning-evidence';
import { tellingWordsOf } from '@hintgate/relevance/tables/meaning/near-words';
import { FINDING, REVISION } from '@hintgate/relevance/tables/meaning/weights';
import { selectTables } from '@hintgate/relevance/tables/select-tables';
import type { RankedSource } from '@hintgate/relevance/tables/selection';
import { weightedSum } from '@hintgate/relevance/tables/weights';
import { fitLogistic, type Example } from '../logistic';
import type { Labelled } from '../table-recall';
import { keptVectors } from './kept-vectors';
import { spreadOver } from './side-by-side';

/** Each is tried, with the revision that fits it best. */
const FINDINGS = [0, 0.4].flatMap((favour) =>
  [0.1, 0.4].flatMap((gain) => [0.3, 0.4].map((nearFrom) => ({ favour, gain, nearFrom }))),
);
/** A set is fitted by at most so many of its questions, and counts as at most so many. */
const QUESTIONS = { read: 400, counted: 200 };
/** Past a question's likeliest tables, one that is not needed stands for several. */
const UNNEEDED = { each: 40, oneIn: 12 };
const PULL = 1;

/** Gives a set what it needs to be ranked by meaning. `source` indexes it with the weights in force. */
export async function embedSet(name: string, source: () => RankedSource, questions: Labelled[]) {
  const { index } = source();
  const texts = new Stepwise(textsOf(index.tables, (text) => text)).value;
  const wordsIn = (text: string) => tellingWordsOf(readQuestion(text));
  const kept = await keptVectors([
    ...inOrder(texts),
    ...questions.flatMap(({ question }) => [
      question,
      ...wordsIn(question).map(({ text }) => text),
    ]),
  ]);
  const vectors = new Stepwise(arrange(texts, inOrder(texts).map(kept.of))).value;
  const evidenceFor = (text: string, ranked: RankedSource) => {
    const words = wordsIn(text).map((word) => ({
      word,
      vector: vectors.vectorOfStem.get(word.stem) ?? kept.of(word.text),
    }));
    return meaningEvidence({ question: readQuestion(text), asked: kept.asked(text), words }, [
      { source: ranked, vectors, descriptions: [] },
    ]);
  };
  return { name, source, questions, evidenceFor, hasRows: index.graph.hasRows };
}

export type EmbeddedSet = Awaited<ReturnType<typeof embedSet>>;

export const topTenOf = (question: string, source: RankedSource, further: Evidence[]) =>
  selectTables({ question, pinned: [], limit: 10, threshold: 0 }, [source], further).tables.map(
    ({ table }) => table.name,
  );

/** For each of `FINDINGS`, the signs of the set's tables and whether each is needed. */
function examplesOf({ source, questions, evidenceFor }: EmbeddedSet): Example[][] {
  const [ranked, read] = [source(), spreadOver(questions, QUESTIONS.read)];
  const trials = Math.min(1, QUESTIONS.counted / read.length);
  return FINDINGS.map((finding) => {
    Object.assign(FINDING, finding);
    const examples: Example[] = [];
    for (const { question, tables } of read) {
      const evidence = evidenceFor(question, ranked);
      const revise: Evidence['revise'] = (...state) => {
        const all = evidence.signs(...state);
        all.sort(([, a], [, b]) => b.byFindings + b.standing - a.byFindings - a.standing);
        for (const [at, [{ node }, amounts]] of all.entries()) {
          const stands = at < UNNEEDED.each ? 1 : UNNEEDED.oneIn;
          if (tables.includes(node.table.name))
            examples.push({ amounts, trials, successes: trials });
          else if (at % stands === 0)
            examples.push({ amounts, trials: stands * trials, successes: 0 });
        }
      };
      topTenOf(question, ranked, [{ ...evidence, revise }]);
    }
    return examples;
  });
}

/** The weights that fit the examples best, from a start at which meaning adds nothing, and their loss. */
function fitRevision(examples: Example[], names: string[]) {
  const start = { ...Object.fromEntries(names.map((name) => [name, 0])), byFindings: 1 };
  const weights = fitLogistic(examples, start, PULL);
  let loss = 0;
  for (const { amounts, trials, successes } of examples)
    loss += trials * Math.log1p(Math.exp((successes ? -1 : 1) * weightedSum(weights, amounts)));
  return { weights, loss };
}

const known = new WeakMap<EmbeddedSet, Example[][]>();

/** For each of `FINDINGS`, the revision that fits these sets, which all have rows or all have none. */
export function revisionsFor(sets: EmbeddedSet[]) {
  const names = Object.keys(REVISION[sets[0]!.hasRows ? 'withRows' : 'withoutRows']);
  // The weights of words change from fit to fit only for sets with rows.
  for (const set of sets) if (set.hasRows || !known.has(set)) known.set(set, examplesOf(set));
  return FINDINGS.map((_finding, at) =>
    fitRevision(
      sets.flatMap((set) => known.get(set)![at]!),
      names,
    ),
  );
}

type Revisions = ReturnType<typeof revisionsFor>;

/** Puts in force the findings with the least loss over both kinds of set, and their revisions. */
export function putBestInForce(withRows: Revisions, withoutRows: Revisions) {
  const losses = withRows.map(({ loss }, at) => loss + withoutRows[at]!.loss);
  const at = losses.indexOf(Math.min(...losses));
  Object.assign(FINDING, FINDINGS[at]);
  Object.assign(REVISION.withRows, withRows[at]!.weights);
  Object.assign(REVISION.withoutRows, withoutRows[at]!.weights);
}
