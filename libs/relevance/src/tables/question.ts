import { isStopWord, isUnspaced, partsOf, runsOf, stemOf } from '../terms';
import { isOperation } from '../words/lexicon';
import { memo } from '../words/memo';

/** A word, or one character of a script without spaces. */
export interface Word {
  text: string;
  stem: string;
  kind: 'word' | 'stop' | 'number' | 'character';
  operation: boolean;
  capital: boolean;
}

const MOST_CHARS = 4000;
const MOST_WORDS = 200;

function kindOf(text: string): Word['kind'] {
  if (isUnspaced(text)) return 'character';
  return isStopWord(text) ? 'stop' : /^\d/.test(text) ? 'number' : 'word';
}

const wordOf = (text: string, capital: boolean): Word => ({
  text,
  stem: stemOf(text),
  kind: kindOf(text),
  operation: isOperation(text),
  capital,
});

const wordsOfRun = memo(20_000, (run) => {
  const capital = /^\p{Lu}/u.test(run);
  return partsOf(run).map((text) => wordOf(text, capital));
});

/** The words of a question. A very long one counts by its start and its end. */
export function wordsOf(text: string): Word[] {
  const kept =
    text.length > MOST_CHARS
      ? `${text.slice(0, MOST_CHARS / 2)} ${text.slice(-MOST_CHARS / 2)}`
      : text;
  const words: Word[] = [];
  for (const run of runsOf(kept)) {
    if (isUnspaced(run)) for (const character of run) words.push(...wordsOfRun(character));
    else words.push(...wordsOfRun(run));
  }
  if (words.length > MOST_WORDS) words.splice(MOST_WORDS / 2, words.length - MOST_WORDS);
  return words;
}
