import { isStopWord, isUnspaced, partsOf, runsOf, stemOf } from '../../terms';
import { isOperation } from '../../words/lexicon';
import { memo } from '../../words/memo';
import { WORD } from '../weights';

/** A word, or one character of a script without spaces. */
export interface Word {
  text: string;
  stem: string;
  kind: 'word' | 'stop' | 'number' | 'character';
  operation: boolean;
  capital: boolean;
  /** False for the later characters of a word. */
  starts: boolean;
}

const MOST_CHARS = 2000;
const MOST_WORDS = 200;

function kindOf(text: string): Word['kind'] {
  if (isUnspaced(text)) return 'character';
  return isStopWord(text) ? 'stop' : /^\d/.test(text) ? 'number' : 'word';
}

const wordsOfRun = memo(20_000, (run) => {
  const capital = /^\p{Lu}/u.test(run);
  return partsOf(run).map((text): Word => ({
    text,
    stem: stemOf(text),
    kind: kindOf(text),
    operation: isOperation(text),
    capital,
    starts: true,
  }));
});

let segmenter: Intl.Segmenter | undefined;

function charactersOf(run: string): Word[] {
  segmenter ??= new Intl.Segmenter('zh', { granularity: 'word' });
  return Array.from(segmenter.segment(run)).flatMap(({ segment }) => {
    const operation = isOperation(segment) || Array.from(segment).every(isOperation);
    return Array.from(segment, (text, at): Word => ({
      text,
      stem: text,
      kind: 'character',
      operation,
      capital: false,
      starts: at === 0,
    }));
  });
}

/** The words of a question. A very long one counts by its start and its end. */
export function wordsOf(text: string): Word[] {
  const kept =
    text.length > MOST_CHARS
      ? `${text.slice(0, MOST_CHARS / 2)} ${text.slice(-MOST_CHARS / 2)}`
      : text;
  const words: Word[] = [];
  for (const run of runsOf(kept))
    words.push(...(isUnspaced(run) ? charactersOf(run) : wordsOfRun(run)));
  if (words.length > MOST_WORDS) words.splice(MOST_WORDS / 2, words.length - MOST_WORDS);
  return words;
}

export interface Question {
  text: string;
  words: Word[];
  /** The logarithm of how much longer than usual it is, or 0. */
  wordiness: number;
}

export function readQuestion(text: string): Question {
  const words = wordsOf(text);
  const telling = words.filter(
    ({ starts, kind, operation }) => starts && kind !== 'stop' && !operation,
  );
  return { text, words, wordiness: Math.log(Math.max(1, telling.length / WORD.usualCount)) };
}
