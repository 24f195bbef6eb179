import { oncePer } from '@hintgate/text/once-per';
import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { Phrase, Term } from '../catalogue/term-index';
import type { RankedSource } from '../selection';
import { GAIN, PARTIAL, WORD } from '../weights';
import { type Clue, cluesIn } from './clues';
import type { Account, Evidence, Finding } from './evidence';
import { Matches, TELLING } from './gains';
import type { Question } from './question';

const FAINTEST = 0.008;
const MOST_COLUMNS = 20;
const NOWHERE: number[] = [];

/** How strongly the question names each term of a catalogue, and at which places, as bits. */
type AskedTerms = ({ strength: number; places: number } | undefined)[];

const isName = (field: Phrase['field']): boolean => field === 'name' || field === 'title';

function askedTermsOf(clues: Clue[], { index }: RankedSource, sourceAt: number): AskedTerms {
  const asked: AskedTerms = Array(index.senses.index.termCount);
  for (const { senses, places } of clues)
    for (const { term, strength } of senses[sourceAt]!) {
      const known = (asked[term.id] ??= { strength: 0, places: 0 });
      known.strength = Math.max(known.strength, Math.sqrt(strength));
      known.places |= places;
    }
  return asked;
}

/** How much of a phrase the question has. Terms count for less far from the clue for `term`. */
function coverageOf(phrase: Phrase, term: Term, { places }: Clue, asked: AskedTerms): number {
  if (phrase.terms.length === 1) return 1;
  const around = places | (places << 1) | (places >>> 1) | (places << 2) | (places >>> 2);
  let covered = 0;
  for (const other of phrase.terms) {
    const found = asked[other.id];
    if (other === term) covered += other.weight;
    else if (found)
      covered += other.weight * found.strength * (found.places & around ? 1 : PARTIAL.apart);
  }
  return covered / phrase.weight;
}

function findingOf(
  clue: Clue,
  asked: AskedTerms[],
  { wordiness }: Question,
  sources: RankedSource[],
): Finding {
  const { from, to, weight } = clue;
  const naming = Math.min(1, to - from > 1 ? weight / WORD.pair : weight);
  const matches = new Matches(sources);
  for (const [at, source] of sources.entries()) {
    for (const { term, strength } of clue.senses[at]!) {
      const trust = strength ** (GAIN.doubt + GAIN.doubtWhenLong * wordiness);
      for (const phrase of term.phrases) {
        const { field } = phrase;
        const coverage = coverageOf(phrase, term, clue, asked[at]!);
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
          matches.note(source, node, ofColumn ? fit * node.narrowness : fit, trust, named);
      }
    }
  }
  const damped = weight * Math.exp(-GAIN.whenLong * wordiness);
  return { words: { from, to }, pointers: matches.pointers(damped) };
}

/** A term that a word of the question may well stand for. */
interface TellingSense {
  term: Term;
  word: string;
  weight: number;
}

/** The senses that a table's names may have, in the question's order. */
function tellingIn(clues: Clue[]): TellingSense[] {
  const senses: TellingSense[] = [];
  for (const clue of clues)
    for (const ofSource of clue.senses)
      for (const { term, strength } of ofSource)
        if (strength >= TELLING)
          senses.push({ term, word: clue.text, weight: clue.weight * strength });
  return senses;
}

/** For each term of a table's columns, the places of the phrases that hold it. */
const placesByTerm = oncePer((columns: [string, Phrase][]): Map<Term, number[]> => {
  const places = new Map<Term, number[]>();
  for (const [at, [, { terms }]] of columns.entries())
    for (const term of terms)
      if (places.has(term)) places.get(term)!.push(at);
      else places.set(term, [at]);
  return places;
});

/** The names and comments of a table's columns that have some of the senses, best first. */
function fittingIn(columns: [string, Phrase][], senses: TellingSense[]): [string, Phrase][] {
  const places = placesByTerm(columns);
  const sums = Array<number>(columns.length);
  for (const { term, weight } of senses)
    for (const at of places.get(term) ?? NOWHERE) sums[at] = (sums[at] ?? 0) + weight * term.weight;
  const fitting: number[] = [];
  for (let at = 0; at < sums.length; at++) if (sums[at]) fitting.push(at);
  const scoreOf = (at: number): number => sums[at]! / Math.sqrt(columns[at]![1].weight);
  return best(fitting, Infinity, scoreOf).map((at) => columns[at]!);
}

function accountOf(senses: TellingSense[], source: RankedSource, node: Node): Account {
  const columns = fittingIn(source.index.senses.index.columns[node.id]!, senses);
  const namesTable = ({ term }: TellingSense): boolean =>
    term.phrases.some(({ field, nodes }) => isName(field) && nodes.includes(node));
  const wordFor = ({ terms }: Phrase): string =>
    senses.find(({ term }) => terms.includes(term))!.word;
  return {
    columns: columns.map(([column]) => column),
    reasons: () => [
      ...senses.filter(namesTable).map(({ word }) => `"${word}" points to its name`),
      ...columns
        .slice(0, MOST_COLUMNS)
        .map(([column, phrase]) => `"${wordFor(phrase)}" points to column ${column}`),
    ],
  };
}

/** The tables whose names, columns and comments have the question's words, or words like them. */
export function wordEvidence(question: Question, sources: RankedSource[]): Evidence {
  const clues = cluesIn(
    question.words,
    sources.map(({ index }) => index.senses),
  );
  const asked = sources.map((source, at) => askedTermsOf(clues, source, at));
  const findings: Finding[] = [];
  for (const clue of clues) findings.push(findingOf(clue, asked, question, sources));
  const telling = tellingIn(clues);
  return { findings, accountOf: (source, node) => accountOf(telling, source, node) };
}
