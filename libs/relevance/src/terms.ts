import { stem } from 'porter2';
import { memo } from './words/memo';

const STOP_WORDS = new Set(
  `a about all also am an and any are as at be been being both but by can could did do does doing
  each either for from had has have having he her here hers him his how i if in into is it its me
  my nor of on onto or our ours she should so some such than that the their theirs them then there
  these they this those to too us very was we were what when where whether which while who whom
  whose why will with would you your yours`.split(/\s+/),
);

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}ー`;
const RUNS = new RegExp(String.raw`[${UNSPACED}]+|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');
const ASCII_RUNS = /[A-Za-z\d]+/g;
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, 'u');
const NOT_ASCII = /[\u0080-\uffff]/;
const PLAIN_WORD = /^(?:[A-Z]?[a-z]*|\d+)$/;
const CONTRACTION = /(?<=\p{L})['’](?:s|t|d|m|re|ve|ll)(?!\p{L})/giu;
/** A soft hyphen and a word joiner, as pasted text has them within words. */
const INVISIBLE = /[\u00ad\u2060]/g;
const BOUNDARY =
  /(?<=\p{Ll})(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}(?!s(?!\p{Ll}))\p{Ll})|(?<=\p{L})(?=\p{N})|(?<=\p{N})(?=\p{L})/u;
const LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ı: 'i',
};
const LONGEST_WORD = 64;

/** Whether the word is in a script that puts no spaces between words, or joins particles to them. */
export function isUnspaced(word: string): boolean {
  return word.charCodeAt(0) > 0xdff && STARTS_UNSPACED.test(word);
}

export function isStopWord(word: string): boolean {
  return STOP_WORDS.has(word);
}

/** Without letter case, accents or width. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđı]/g, (letter) => LETTERS[letter] ?? letter)
    .normalize('NFC');
}

/** The runs of letters and digits, as written. A change of script ends a run. */
export function runsOf(text: string): string[] {
  const bare = text.replace(CONTRACTION, '');
  if (!NOT_ASCII.test(bare)) return bare.match(ASCII_RUNS) ?? [];
  return bare.replace(INVISIBLE, '').normalize('NFKC').match(RUNS) ?? [];
}

/** The folded words of one run: `HTTPServer2` is `http`, `server` and `2`. */
export function partsOf(run: string): string[] {
  return PLAIN_WORD.test(run) ? [run.toLowerCase()] : run.split(BOUNDARY).map(fold);
}

/** The folded words of a name or a text. */
export function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const run of runsOf(text)) for (const part of partsOf(run)) words.push(part);
  return words;
}

const knownStem = memo(50_000, stem);

const cutShort = (word: string): string => Array.from(word).slice(0, LONGEST_WORD).join('');

export const stemOf = (word: string): string =>
  word.length > LONGEST_WORD ? cutShort(word) : knownStem(word);

/** The same for a word that is unlikely to come again, such as a stored value's. It is not remembered. */
export const stemOnce = (word: string): string =>
  word.length > LONGEST_WORD ? cutShort(word) : stem(word);

/** Each character of an unspaced run, and each pair of neighbours. */
export function gramsOf(run: string): string[] {
  const grams: string[] = [];
  let previous = '';
  for (const character of run) {
    if (previous) grams.push(previous + character);
    grams.push((previous = character));
  }
  return grams;
}

/**
 * The terms that a text is indexed and searched by, in order and with repeats. A term holds only
 * letters, digits and marks. An identifier gives its parts and its whole, so that `JavaScript`
 * meets both `javascript` and `script`.
 */
export function termsOf(text: string): string[] {
  const terms: string[] = [];
  for (const run of runsOf(text)) {
    if (isUnspaced(run)) {
      for (const gram of gramsOf(run)) terms.push(gram);
      continue;
    }
    const parts = partsOf(run);
    if (parts.length > 1) parts.push(parts.join(''));
    for (const part of parts) if (part && !isStopWord(part)) terms.push(stemOf(part));
  }
  return terms;
}
