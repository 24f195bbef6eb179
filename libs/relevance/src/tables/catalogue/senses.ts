import { distance } from 'fastest-levenshtein';
import { isUnspaced, stemOf } from '../../terms';
import { splitCompound } from '../../words/compounds';
import { isOperation, isWord, nearInMeaning, relationsOf } from '../../words/lexicon';
import { memo } from '../../words/memo';
import { singularOf, type Term, type TermIndex } from './term-index';
import { SENSE } from '../weights';

/** A term that a word of a question may stand for. */
export interface Sense {
  term: Term;
  strength: number;
}

const NO_SENSES: Sense[] = [];
/** What is unpaid or unshipped is found by way of what is paid or shipped. */
const NEGATED = /^un(?=[a-z]{2,}(?:d|t|en)$)/;
const consonantsOf = (word: string): string => word.slice(1).replace(/[aeiou]/g, '');

function hasInOrder(word: string, letters: string): boolean {
  let at = 0;
  for (const letter of word) if (letter === letters[at]) at++;
  return at === letters.length;
}

/** How likely a term with the word's first letter is to be the word, shortened or misspelt. */
function likenessOf(
  { stem: other, odd }: Term,
  word: string,
  stem: string,
  wordIsOdd: boolean,
): number {
  if (
    (odd || wordIsOdd) &&
    other.length > 4 &&
    Math.abs(other.length - stem.length) < 2 &&
    distance(other, stem) === 1
  )
    return SENSE.misspelt;
  const shorter = other.length > 2 && other.length < word.length;
  if ((shorter && word.startsWith(other)) || (stem.length > 3 && other.startsWith(stem)))
    return odd ? SENSE.clipped : SENSE.clippedToWord;
  if (!odd || other.length >= word.length - 1 || !hasInOrder(word, other) || /.[aeiou]/.test(other))
    return 0;
  return shorter && consonantsOf(word).startsWith(other.slice(1))
    ? SENSE.clipped
    : SENSE.consonants;
}

/** What the words of questions may stand for in one catalogue. */
export class Senses {
  constructor(readonly index: TermIndex) {}

  /** The terms of this very stem. */
  exactly(stem: string, strength = 1): Sense[] {
    return this.index.byStem.get(stem)?.map((term) => ({ term, strength })) ?? NO_SENSES;
  }

  /** The term that is these initials, unless it is a word of its own. */
  ofInitials(letters: string): Sense[] {
    if (!this.index.byStem.get(letters)?.[0]?.odd) return NO_SENSES;
    return this.exactly(letters, letters.length > 2 ? SENSE.initials : SENSE.twoInitials);
  }

  /** The word itself, its other forms and spellings, and words of like meaning. */
  readonly of = memo(10_000, (word): Sense[] => {
    const stem = stemOf(word);
    const strengths = this.alternativesTo(word, stem);
    strengths.delete(stem);
    const singular = singularOf(word);
    const forms = this.index.byStem.get(stem) ?? [];
    return [
      ...forms.map((term) => ({
        term,
        strength: term.singular === singular ? 1 : SENSE.otherForm,
      })),
      ...[...strengths].flatMap(([other, strength]) => this.exactly(other, strength)),
    ];
  });

  private alternativesTo(word: string, stem: string): Map<string, number> {
    const strengths = new Map<string, number>();
    const note = (other: string, strength: number): void => {
      if (strength > (strengths.get(other) ?? 0)) strengths.set(other, strength);
    };
    const present = this.index.byStem.has(stem);
    for (const [other, relation] of relationsOf(stem))
      note(
        other,
        relation === 'synonym' && isUnspaced(stem) ? SENSE.unspacedSynonym : SENSE[relation],
      );
    if (isOperation(word) || isUnspaced(word)) return strengths;
    for (const [other, nearness] of nearInMeaning(stem))
      note(other, SENSE.dictionary * nearness ** SENSE.nearnessPower);
    const odd = stem.length > 4 && !present && !isWord(stem);
    for (const term of this.index.byInitial.get(stem.charAt(0)) ?? [])
      note(term.stem, likenessOf(term, word, stem, odd));
    if (!present && NEGATED.test(word)) note(stemOf(word.replace(NEGATED, '')), SENSE.piece);
    if (!present) for (const piece of splitCompound(word)) note(stemOf(piece), SENSE.piece);
    return strengths;
  }
}
