import { groupBy } from '@hintgate/text/group-by';
import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { Phrase, Term } from '../catalogue/term-index';
import type { RankedSource } from '../selection';
import { GAIN, PARTIAL, WORD } from '../weights';
import { type Clue, cluesIn } from './clues';
import type { Account, Evidence, Finding } from './evidence';
import { keepBest, type Match, pointersOf, TELLING } from './gains';
import type { Question } from './question';

const FAINTEST = 0.008;
const MOST_COLUMNS = 20;

/** How strongly the question names each term, and at which places, as bits. */
type AskedTerms = Map<Term, { strength: number; places: number }>;

const isName = (field: Phrase['field']): boolean => field === 'name' || field === 'title';

function askedTermsOf(clues: Clue[]): AskedTerms {
  const asked: AskedTerms = new Map();
  for (const { senses, places } of clues) {
    for (const ofSource of senses)
      for (const { term, strength } of ofSource) {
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
        const least = isName(field)
          ? PARTIAL.name
          : field === 'comment'
            ? PARTIAL.comment
            : PARTIAL.other;
        const fit = strength * phrase.strength * (least + (1 - least) * coverage);
        if (fit * trust < FAINTEST) continue;
        const ofColumn = field === 'column' || field === 'keyColumn';
        const named = isName(field) ? naming * strength * coverage ** 6 : 0;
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

/** The senses that a table's names may have, in the question's order, and the same by their terms. */
interface Telling {
  senses: TellingSense[];
  byTerm: Map<Term, TellingSense[]>;
}

function tellingIn(clues: Clue[]): Telling {
  const senses: TellingSense[] = [];
  for (const clue of clues)
    for (const ofSource of clue.senses)
      for (const { term, strength } of ofSource)
        if (strength >= TELLING)
          senses.push({ term, word: clue.text, weight: clue.weight * strength });
  return { senses, byTerm: groupBy(senses, ({ term }) => term) };
}

function accountOf({ senses, byTerm }: Telling, source: RankedSource, node: Node): Account {
  const fitting: { column: string; phrase: Phrase; score: number }[] = [];
  for (const [column, phrase] of source.index.senses.index.columns[node.id]!) {
    let sum = 0;
    for (const term of phrase.terms)
      for (const { weight } of byTerm.get(term) ?? []) sum += weight * term.weight;
    if (sum > 0) fitting.push({ column, phrase, score: sum / Math.sqrt(phrase.weight) });
  }
  const columns = best(fitting, Infinity, ({ score }) => score);
  const namesTable = ({ term }: TellingSense): boolean =>
    term.phrases.some(({ field, nodes }) => isName(field) && nodes.includes(node));
  const wordFor = ({ terms }: Phrase): string =>
    senses.find(({ term }) => terms.includes(term))!.word;
  return {
    columns: columns.map(({ column }) => column),
    reasons: () => [
      ...senses.filter(namesTable).map(({ word }) => `"${word}" points to its name`),
      ...columns
        .slice(0, MOST_COLUMNS)
        .map(({ column, phrase }) => `"${wordFor(phrase)}" points to column ${column}`),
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
  const telling = tellingIn(clues);
  return {
    findings: clues.map((clue) => findingOf(clue, asked, question, sources)),
    accountOf: (source, node) => accountOf(telling, source, node),
  };
}
