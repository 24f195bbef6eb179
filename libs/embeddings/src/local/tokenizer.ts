import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { headOf } from '@hintgate/text/clip';
import { Tokenizer } from '@huggingface/tokenizers';
import { SHAPE } from './bert-graph';

/** Few texts have the most tokens in fewer characters than this. */
const MOST_CHARS = 3000;

/** Returns a function that gives the tokens of as much of a text as the model reads. */
export function openTokenizer(folder: string): (text: string) => number[] {
  const definition = JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')) as object;
  const tokenizer = new Tokenizer(definition, {});
  return (text) => {
    const { ids } = tokenizer.encode(headOf(text, MOST_CHARS));
    // The token that closes the text stays.
    return ids.toSpliced(SHAPE.tokens - 1, ids.length - SHAPE.tokens);
  };
}
