import { isCommonWord, isInVocabulary, isOperation } from '../words/lexicon';
import type { Word } from './question';
import type { Sense, TermIndex } from './term-index';
import { WEIGHTS } from './weights';

/** Words of a question, `from` up to `to`, that may stand for terms of a catalogue. */
export interface Clue {
  text: string;
  from: number;
  to: number;
  /** How much a match counts for each of its words. */
  weight: number;
  /** What it may stand for in each source. */
  senses: Sense[][];
  places: number;
}

const YEAR = /^(?:1[89]|20)\d\d$/;
const SORTING = /^(?:ascending|descending|alphabetic|lexicographic|reverse|increasing|decreasing)/;

function weightOf(words: Word[], at: number): number {
  const { text, kind, operation, capital } = words[at]!;
  if (kind === 'character') return WEIGHTS.character * (operation ? WEIGHTS.opCharacter : 1);
  if (kind === 'number') return WEIGHTS.digits;
  if (text === 'order' || text === 'ordered') {
    if (words[at + 1]?.text === 'by' || SORTING.test(words[at - 1]?.text ?? '')) return 0;
  }
  if (operation) return at === 0 ? 0 : WEIGHTS.operation;
  return capital && at > 0 ? WEIGHTS.proper : 1;
}

export function cluesIn(words: Word[], indexes: TermIndex[]): Clue[] {
  const clues: Clue[] = [];
  let place = 0;
  const add = (
    text: string,
    from: number,
    to: number,
    weight: number,
    find: (index: TermIndex) => Sense[],
  ): void => {
    if (weight === 0) return;
    const senses = indexes.map(find);
    if (!senses.some((found) => found.length > 0)) return;
    const known = clues.find((clue) => clue.text === text);
    if (!known) return void clues.push({ text, from, to, weight, senses, places: 1 << place });
    known.places |= 1 << place;
    known.weight = Math.max(known.weight, weight) + WEIGHTS.again * weight;
  };
  for (let at = 0; at < words.length; at++) {
    const { text, stem, kind, operation, capital } = words[at]!;
    const [next, third] = [words[at + 1], words[at + 2]];
    const weight = weightOf(words, at);
    if (kind !== 'stop') place++;
    if (kind === 'number' && YEAR.test(text))
      add(text, at, at + 1, weight, (index) => [
        ...index.exactly(text),
        ...index.exactly('year', WEIGHTS.yearHint),
        ...index.exactly('date', WEIGHTS.dateHint),
        ...index.exactly('年', WEIGHTS.yearHint),
      ]);
    else if (kind === 'word') {
      add(stem, at, at + 1, weight, (index) => index.sensesOf(text));
      if (capital && at > 0 && next?.capital && !isCommonWord(next.stem))
        add(' name', at + 1, at + 2, WEIGHTS.personHint, (index) => index.sensesOf('fullname'));
    } else if (kind !== 'stop') add(text, at, at + 1, weight, (index) => index.exactly(stem));
    else if (isInVocabulary(text))
      add(text, at, at + 1, WEIGHTS.whWord, (index) => index.sensesOf(text));
    if (!next) break;
    const pair = text + next.text;
    if (kind === 'character' && next.kind === 'character') {
      const pairWeight =
        WEIGHTS.pair *
        (isOperation(pair) ? WEIGHTS.opPair : operation || next.operation ? WEIGHTS.halfOpPair : 1);
      add(pair, at, at + 2, pairWeight, (index) =>
        isInVocabulary(pair) ? index.sensesOf(pair) : index.exactly(pair),
      );
      const triple = pair + third?.text;
      if (isInVocabulary(triple))
        add(triple, at, at + 3, WEIGHTS.pair, (index) => index.sensesOf(triple));
    } else if (kind === 'word' && next.kind === 'word') {
      add(pair, at, at + 2, WEIGHTS.joined, (index) => index.exactly(text + next.stem));
    }
    if (kind === 'word' && !operation) {
      let initials = text.charAt(0);
      for (let end = at + 1; end < at + 4 && end < words.length; end++) {
        const word = words[end]!;
        initials += word.text.charAt(0);
        if (word.kind === 'word' && !word.operation)
          add(initials, at, end + 1, WEIGHTS.joined, (index) => index.initials(initials));
      }
    }
  }
  return clues;
}
