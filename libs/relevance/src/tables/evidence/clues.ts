import { isCommonWord, isInVocabulary, isOperation } from '../../words/lexicon';
import type { Word } from './question';
import type { Sense, Senses } from '../catalogue/senses';
import { SENSE, WORD } from '../weights';

/** Words of a question, `from` up to `to`, that may stand for terms of a catalogue. */
export interface Clue {
  text: string;
  stem: string;
  from: number;
  to: number;
  /** How much a match counts for each of its words. */
  weight: number;
  /** What it may stand for in each source. */
  senses: Sense[][];
  /** A bit for each place where the question has it. Places wrap around at 32. */
  places: number;
}

/** Records a clue that starts at the word in hand, if some catalogue has a sense for it. */
type Note = (
  text: string,
  length: number,
  weight: number,
  find: (senses: Senses, text: string) => Sense[],
) => void;

const YEAR = /^(?:1[89]|20)\d\d$/;
const SORTING = /^(?:ascending|descending|alphabetic|lexicographic|reverse|increasing|decreasing)/;
const MOST_INITIALS = 4;

const asWord = (senses: Senses, text: string): Sense[] => senses.of(text);
const asWritten = (senses: Senses, text: string): Sense[] => senses.exactly(text);
const asInitials = (senses: Senses, text: string): Sense[] => senses.ofInitials(text);
const asCharacters = (senses: Senses, text: string): Sense[] =>
  isInVocabulary(text) ? senses.of(text) : senses.exactly(text);
const asYear = (senses: Senses, text: string): Sense[] => [
  ...senses.exactly(text),
  ...senses.exactly('year', SENSE.year),
  ...senses.exactly('年', SENSE.year),
  ...senses.exactly('date', SENSE.date),
];

function weightOf(words: Word[], at: number): number {
  const { text, operation, capital } = words[at]!;
  const sorts =
    (text === 'order' || text === 'ordered') &&
    (words[at + 1]?.text === 'by' || SORTING.test(words[at - 1]?.text ?? ''));
  if (sorts) return 0;
  if (operation) return at === 0 ? 0 : WORD.operation;
  return capital && at > 0 ? WORD.capitalised : 1;
}

function noteWord(words: Word[], at: number, note: Note): void {
  const { text, operation, capital } = words[at]!;
  const next = words[at + 1];
  note(text, 1, weightOf(words, at), asWord);
  // Two capitalised words, the second of them unusual, are probably someone's name.
  if (capital && at > 0 && next?.capital && !isCommonWord(next.stem))
    note('fullname', 1, WORD.person, asWord);
  if (next?.kind === 'word') note(text + next.stem, 2, WORD.joined, asWritten);
  if (operation) return;
  let initials = text.charAt(0);
  for (const later of words.slice(at + 1, at + MOST_INITIALS)) {
    initials += later.text.charAt(0);
    if (later.kind === 'word' && !later.operation)
      note(initials, initials.length, WORD.joined, asInitials);
  }
}

/** Where words are found is only a guess, so every character and every pair is a clue. */
function noteCharacter(words: Word[], at: number, note: Note): void {
  const { text, starts, operation } = words[at]!;
  const next = words[at + 1];
  const place = next && !next.starts ? WORD.inner : starts ? WORD.alone : WORD.last;
  note(text, 1, place * (operation ? WORD.operation : 1), asCharacters);
  if (next?.kind !== 'character') return;
  const pair = text + next.text;
  let weight = WORD.pair * (next.starts ? WORD.straddling : 1);
  if (isOperation(pair) || (operation && next.operation)) weight *= WORD.operation;
  else if (operation || next.operation) weight *= WORD.halfOperation;
  note(pair, 2, weight, asCharacters);
  const third = words[at + 2];
  if (third && isInVocabulary(pair + third.text)) note(pair + third.text, 3, WORD.pair, asWord);
}

export function cluesIn(words: Word[], catalogues: Senses[]): Clue[] {
  const clues: Clue[] = [];
  let at = 0;
  let place = 0;
  const note: Note = (text, length, weight, find) => {
    if (weight === 0) return;
    const senses = catalogues.map((catalogue) => find(catalogue, text));
    if (senses.every((found) => found.length === 0)) return;
    const stem = text === words[at]!.text ? words[at]!.stem : text;
    const known = clues.find((clue) => clue.stem === stem);
    if (known) {
      known.places |= 1 << place;
      known.weight = Math.max(known.weight, weight) + WORD.again * weight;
    } else
      clues.push({ text, stem, from: at, to: at + length, weight, senses, places: 1 << place });
  };
  for (; at < words.length; at++) {
    const { text, kind } = words[at]!;
    if (kind !== 'stop') place++;
    if (kind === 'word') noteWord(words, at, note);
    else if (kind === 'character') noteCharacter(words, at, note);
    else if (kind === 'number') note(text, 1, WORD.number, YEAR.test(text) ? asYear : asWritten);
    else if (isInVocabulary(text)) note(text, 1, 1, asWord);
  }
  return clues;
}
