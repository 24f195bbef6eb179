import type { Node } from '../catalogue/node';
import type { Phrase, Term } from '../catalogue/term-index';
import type { RankedSource } from '../selection';
import { FIELD, GAIN, PARTIAL, WORD } from '../weights';
import { type Clue, cluesIn } from './clues';
import type { Account, Evidence, Finding } from './evidence';
import { keepBest, type Match, pointersOf, TELLING } from './gains';
import type { Question } from './question';

const FAINTEST = 0.008;
const MOST_COLUMNS = 20;

/** How strongly the question names each term, and at which places, as bits. */
type AskedTerms = Map<Term, { strength: number; places: number }>;

function askedTermsOf(clues: Clue[]): AskedTerms {
  const asked: AskedTerms = new Map();
  for (const { senses, places } of clues) {
    for (const { term, strength } of senses.flat()) {
      const known = asked.get(term);
      asked.set(term, {
        strength: Math.max(known?.strength ?? 0, Math.sqrt(strength)),
        places: (known?.places ?? 0) | places,
      });
    }
  }
  return asked;
}

/** How much of a phrase the question has. Terms count for less far from the clue for `term`. */
function coverageOf(phrase: Phrase, term: Term, { places }: Clue, asked: AskedTerms): number {
  const around = places | (places << 1) | (places >>> 1) | (places << 2) | (places >>> 2);
  let covered = 0;
  for (const other of phrase.terms) {
    const found = asked.get(other);
    if (other === term) covered += other.weight;
    else if (found)
      covered += other.weight * found.strength * (found.places & around ? 1 : PARTIAL.apart);
  }
  return covered / phrase.weight;
}

function findingOf(
  clue: Clue,
  asked: AskedTerms,
  { wordiness }: Question,
  sources: RankedSource[],
): Finding {
  const { from, to, weight } = clue;
  const naming = Math.min(1, to - from > 1 ? weight / WORD.pair : weight);
  const matches = new Map<Node, Match>();
  for (const [at, source] of sources.entries()) {
    for (const { term, strength } of clue.senses[at]!) {
      const trust = strength ** (GAIN.doubt + GAIN.doubtWhenLong * wordiness);
      for (const phrase of term.phrases) {
        const { field } = phrase;
        const coverage = coverageOf(phrase, term, clue, asked);
        const isName = field === 'name' || field === 'title';
        const least = PARTIAL[isName ? 'name' : field === 'comment' ? 'comment' : 'other'];
        const fit = strength * FIELD[field] * (least + (1 - least) * coverage);
        if (fit * trust < FAINTEST) continue;
        const ofColumn = field === 'column' || field === 'keyColumn';
        const named = isName ? naming * strength * coverage ** 6 : 0;
        for (const node of phrase.nodes)
          keepBest(matches, {
            source,
            node,
            fit: ofColumn ? fit * node.narrowness : fit,
            trust,
            named,
          });
      }
    }
  }
  const damped = weight * Math.exp(-GAIN.whenLong * wordiness);
  return { words: { from, to }, pointers: pointersOf([...matches.values()], damped, sources) };
}

/** A term that a word of the question may well stand for. */
interface TellingSense {
  term: Term;
  word: string;
  weight: number;
}

function accountOf(senses: TellingSense[], source: RankedSource, node: Node): Account {
  const naming = senses.filter(({ term }) =>
    term.phrases.some(
      ({ field, nodes }) => (field === 'name' || field === 'title') && nodes.includes(node),
    ),
  );
  const columns = source.index.senses.index.columns[node.id]!.flatMap(([column, phrase]) => {
    const fitting = senses.filter(({ term }) => phrase.terms.includes(term));
    const sum = fitting.reduce((total, { term, weight }) => total + weight * term.weight, 0);
    return fitting[0]
      ? { column, word: fitting[0].word, score: sum / Math.sqrt(phrase.weight) }
      : [];
  }).sort((a, b) => b.score - a.score);
  return {
    columns: columns.map(({ column }) => column),
    reasons: [
      ...naming.map(({ word }) => `"${word}" points to its name`),
      ...columns
        .slice(0, MOST_COLUMNS)
        .map(({ column, word }) => `"${word}" points to column ${column}`),
    ],
  };
}

/** The tables whose names, columns and comments have the question's words, or words like them. */
export function wordEvidence(question: Question, sources: RankedSource[]): Evidence {
  const clues = cluesIn(
    question.words,
    sources.map(({ index }) => index.senses),
  );
  const asked = askedTermsOf(clues);
  const telling = clues.flatMap(({ text, weight, senses }) =>
    senses
      .flat()
      .filter(({ strength }) => strength >= TELLING)
      .map(({ term, strength }) => ({ term, word: text, weight: weight * strength })),
  );
  return {
    findings: clues.map((clue) => findingOf(clue, asked, question, sources)),
    accountOf: (source, node) => accountOf(telling, source, node),
  };
}
