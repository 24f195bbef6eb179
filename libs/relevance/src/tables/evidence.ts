import { isUnspaced, termsOf } from '../terms';
import type { Candidates } from './candidates';
import { type Clue, cluesIn } from './clues';
import { Hits } from './hits';
import { type NamedValues, namedValues } from './named-values';
import { type Word, wordsOf } from './question';
import type { RankedSource } from './selection';
import type { Phrase, Term } from './term-index';
import { FIELD, GAIN, PARTIAL, PRIOR, VALUE, WORD } from './weights';

export interface Evidence {
  /** How many parts the question has: its words, then its terms as history knows them. */
  parts: number;
  /** The logarithm of how much longer than usual the question is, or 0. */
  wordiness: number;
  clues: Clue[];
  values: NamedValues[];
}

const NAME_COLUMN = /name$|名称?$/i;
const FAINTEST = 0.008;
const LEAST_PAST_SHARE = 0.03;
const MOST_PAST_TERMS = 200;
/** About how many statements the tables that history has not seen yet stand for. */
const UNSEEN_STATEMENTS = 100;

/** How much of a phrase the question has, in the places around a clue for one of its terms. */
function coverageOf(phrase: Phrase, term: Term, around: number): number {
  let covered = 0;
  for (const other of phrase.terms) {
    const asked = other === term ? 1 : other.asked * (other.places & around ? 1 : PARTIAL.apart);
    covered += other.weight * asked;
  }
  return covered / phrase.weight;
}

function weighClue(
  clue: Clue,
  wordiness: number,
  sources: RankedSource[],
  candidates: Candidates,
  hits: Hits,
): void {
  const { from, to, weight, places } = clue;
  const around = places | (places << 1) | (places >>> 1) | (places << 2) | (places >>> 2);
  const naming = Math.min(1, to - from > 1 ? weight / WORD.pair : weight);
  for (let at = 0; at < sources.length; at++) {
    for (const { term, strength } of clue.senses[at]!) {
      const trust = strength === 1 ? 1 : strength ** (GAIN.doubt + GAIN.doubtWhenLong * wordiness);
      for (const phrase of term.phrases) {
        const { field } = phrase;
        const coverage = coverageOf(phrase, term, around);
        const least =
          field === 'name' ? PARTIAL.name : field === 'comment' ? PARTIAL.comment : PARTIAL.other;
        const fit = strength * FIELD[field] * (least + (1 - least) * coverage);
        if (fit * trust < FAINTEST) continue;
        const ofColumn = field === 'column' || field === 'keyColumn';
        const named = field === 'name' ? naming * strength * coverage ** 6 : 0;
        for (const node of phrase.nodes) {
          const candidate = candidates.of(sources[at]!, node);
          if (named > candidate.named) candidate.named = named;
          hits.add(candidate, ofColumn ? fit * node.narrowness : fit, trust);
        }
      }
    }
  }
  hits.settle(from, to, weight * Math.exp(-GAIN.whenLong * wordiness));
}

/** Notes on the clues' terms how they were asked for, for as long as `work` runs. */
function withAskedTerms(clues: Clue[], work: () => void): void {
  const terms: Term[] = [];
  for (const { senses, places } of clues) {
    for (const found of senses) {
      for (const { term, strength } of found) {
        term.asked = Math.max(term.asked, Math.sqrt(strength));
        term.places |= places;
        terms.push(term);
      }
    }
  }
  work();
  for (const term of terms) term.asked = term.places = 0;
}

/** Credits the tables that statements with this term read more often than other statements did. */
function weighPast(term: string, part: number, source: RankedSource, candidates: Candidates): void {
  const { total, tables } = source.usage.withTerm(term);
  const weight = isUnspaced(term) ? GAIN.pastUnspaced : GAIN.past;
  for (const [table, count] of tables) {
    const share = count / (total + 1);
    const candidate = share < LEAST_PAST_SHARE ? undefined : candidates.named(source, table);
    if (!candidate) continue;
    const usual = (candidate.uses + 1) / (source.usage.size + UNSEEN_STATEMENTS);
    candidate.explain(part, weight * Math.log(share / usual) * Math.sqrt(share));
  }
}

function wordinessOf(words: Word[]): number {
  const telling = words.filter(
    ({ starts, kind, operation }) => starts && kind !== 'stop' && !operation,
  );
  return Math.log(Math.max(1, telling.length / WORD.usualCount));
}

/** Gives each table that the question points to its gains. */
export function gatherEvidence(
  question: string,
  sources: RankedSource[],
  candidates: Candidates,
): Evidence {
  const words = wordsOf(question);
  const wordiness = wordinessOf(words);
  const hits = new Hits(sources.reduce((sum, { index }) => sum + index.tables.length, 0));
  const clues = cluesIn(
    words,
    sources.map(({ index }) => index.senses),
  );
  withAskedTerms(clues, () => {
    for (const clue of clues) weighClue(clue, wordiness, sources, candidates, hits);
  });

  const values = namedValues(words, sources);
  for (const { from, to, found } of values) {
    for (const { source, stored, strength } of found) {
      const candidate = candidates.named(source, stored.table);
      if (!candidate) continue;
      hits.add(candidate, strength);
      // To name one of a table's rows is as good as to name the table.
      if (strength === VALUE.name && NAME_COLUMN.test(stored.column)) candidate.named = 1;
    }
    hits.settle(from, to, VALUE.weight / (to - from) ** 0.6);
  }

  let parts = words.length;
  if (sources.some(({ usage }) => usage.size > 0)) {
    for (const term of new Set(termsOf(question).slice(0, MOST_PAST_TERMS))) {
      for (const source of sources) weighPast(term, parts, source, candidates);
      parts++;
    }
  }

  for (const candidate of candidates.all) {
    const { aside } = candidate.node;
    if (aside && words.some(({ stem }) => stem === aside)) candidate.prior -= PRIOR.aside;
  }
  return { parts, wordiness, clues, values };
}
