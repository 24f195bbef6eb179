import { type Word, wordsOf } from '../tables/evidence/question';
import { Postings } from '../tables/tally';
import { stemOf } from '../terms';
import { regularOf, uninflected } from '../words/inflections';

/** A phrase in a question, on its words from `from` up to `to`. */
export interface Mention<Item> {
  item: Item;
  from: number;
  to: number;
  /** How many of those are its own. */
  size: number;
}

interface Phrase<Item> {
  item: Item;
  words: Word[];
  /** One for each word. */
  keys: string[];
  /** Its words may come in any order, with one other and any small words between them. */
  isLoose: boolean;
  /** It is written in capitals, so `OPS` is no plural of `op`, and `IT` is not `it`. */
  isAcronym: boolean;
}

/** Words that share a stem this long are taken to mean one thing, as `delinquent` and `delinquency` do. */
const TELLING_STEM = 7;
const MOST_PER_KEY = 200;
const MOST_MENTIONS = 100;

const keyOf = ({ text }: Pick<Word, 'text'>): string => stemOf(regularOf(text));
/** 的 stands between two Chinese words as `of` does. */
const isSmall = ({ kind, text }: Word): boolean => kind === 'stop' || text === '的';

function isSameWord(asked: Word | undefined, own: Word, isAcronym: boolean): boolean {
  if (!asked) return false;
  if (isAcronym)
    return [own.text, `${own.text}s`].includes(asked.text) && (asked.capital || !isSmall(asked));
  if (keyOf(asked) !== keyOf(own)) return false;
  return own.stem.length >= TELLING_STEM || uninflected(asked.text) === uninflected(own.text);
}

/** Where a phrase stands in order, given that its word number `own` is the question's word `at`. */
function spanInOrder(
  { words, isAcronym }: Phrase<unknown>,
  asked: Word[],
  at: number,
  own: number,
): number[] | undefined {
  const fits = words.every((word, place) => isSameWord(asked[at - own + place], word, isAcronym));
  return fits ? words.map((_word, place) => at - own + place) : undefined;
}

/** The places of a loose phrase's words, around the question's telling word number `at`. */
function spanInAnyOrder(
  { words }: Phrase<unknown>,
  keys: string[],
  at: number,
): number[] | undefined {
  for (let start = Math.max(0, at - words.length); start <= at; start++) {
    const window = keys.slice(start, start + words.length + 1);
    const places = words.map((word) => {
      const place = window.indexOf(keyOf(word));
      if (place >= 0) window[place] = '';
      return place;
    });
    if (!places.includes(-1)) return places.map((place) => start + place);
  }
  return undefined;
}

/** Finds a team's terms and synonyms in a question, in any inflection. */
export class PhraseIndex<Item> {
  /** Each phrase is under one of its words, the one that had the fewest when it was added. */
  readonly #byWord = new Postings<{ phrase: Phrase<Item>; place: number }>();

  add(text: string, item: Item): void {
    // Few who ask write all of `Gross margin (GM)` or `Revenue growth % M/M`.
    const [, lead = '', aside = ''] = /^([^(（%]+)[(（%](.+)$/.exec(text) ?? [];
    const short = /^(\p{Lu}{2,6})[)）]$/u.exec(aside)?.[1];
    for (const form of [text, lead.trim(), short]) if (form) this.#addForm(form, item);
  }

  #addForm(text: string, item: Item): void {
    const all = wordsOf(text).filter((word) => word.text !== '的');
    const telling = all.filter((word) => !isSmall(word));
    const isUnspaced = all.some(({ kind }) => kind === 'character');
    const isLoose = telling.length > 1 && !isUnspaced;
    const isAcronym = /^\p{Lu}{2,6}$/u.test(text);
    this.#file({ item, words: isLoose ? telling : all, isLoose, isAcronym });
    // `write-off` is also written `writeoff`.
    if (all.length === 2 && !isUnspaced) {
      const words = wordsOf(all.map((word) => word.text).join(''));
      if (words.length === 1) this.#file({ item, words, isLoose: false, isAcronym: false });
    }
  }

  find(question: Word[]): Mention<Item>[] {
    const places = [...question.keys()].filter((at) => question[at]!.text !== '的');
    const asked = places.map((at) => question[at]!);
    const telling = [...asked.keys()].filter((at) => !isSmall(asked[at]!));
    const keys = telling.map((at) => keyOf(asked[at]!));
    const present = new Set(keys);
    const mentions: Mention<Item>[] = [];
    const note = ({ item }: Phrase<Item>, span: number[] | undefined): void => {
      if (span)
        mentions.push({
          item,
          size: span.length,
          from: places[Math.min(...span)]!,
          to: places[Math.max(...span)]! + 1,
        });
    };
    for (const [at, word] of asked.entries()) {
      const singular = word.capital && word.text.endsWith('s') && { text: word.text.slice(0, -1) };
      for (const key of new Set([keyOf(word), ...(singular ? [keyOf(singular)] : [])]))
        for (const { phrase, place } of this.#byWord.get(key).slice(0, MOST_PER_KEY)) {
          if (!phrase.isLoose) note(phrase, spanInOrder(phrase, asked, at, place));
          else if (!isSmall(word) && phrase.keys.every((own) => present.has(own)))
            note(
              phrase,
              spanInAnyOrder(phrase, keys, telling.indexOf(at))?.map((one) => telling[one]!),
            );
        }
      // `chargeback` is also written `charged back`.
      const next = asked[at + 1];
      if (word.kind !== 'word' || !next || next.kind === 'character') continue;
      for (const text of new Set([word.text, uninflected(word.text), `${uninflected(word.text)}e`]))
        for (const { phrase } of this.#byWord.get(keyOf({ text: text + next.text })))
          if (phrase.words.length === 1 && !phrase.isAcronym && !isSmall(next))
            note(phrase, [at, at + 1]);
    }
    return mentions;
  }

  #file(written: Omit<Phrase<Item>, 'keys'>): void {
    const phrase = { ...written, keys: written.words.map(keyOf) };
    const counts = phrase.keys.map((key) => this.#byWord.get(key).length);
    const place = counts.indexOf(Math.min(...counts));
    if (place >= 0) this.#byWord.add([phrase.keys[place]!], { phrase, place });
  }
}

/** Leaves out a mention that lies within a longer one, as `revenue` does within `net revenue`. */
export function longestMentions<Item>(mentions: Mention<Item>[]): Mention<Item>[] {
  const isWithin = (one: Mention<Item>, other: Mention<Item>): boolean =>
    other.size > one.size && other.from <= one.from && one.to <= other.to;
  const kept = new Map<Item, Mention<Item>>();
  const fullest = mentions.toSorted((a, b) => b.size - a.size || a.to - a.from - (b.to - b.from));
  for (const one of fullest.slice(0, MOST_MENTIONS))
    if (!kept.has(one.item) && !fullest.some((other) => isWithin(one, other)))
      kept.set(one.item, one);
  return [...kept.values()];
}
