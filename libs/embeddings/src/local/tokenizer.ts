import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { headOf } from '@hintgate/text/clip';
import { Tokenizer } from '@huggingface/tokenizers';
import { SHAPE } from './bert-graph';

/** Few texts have the most tokens in fewer characters than this. */
const MOST_CHARS = 3000;
/** In UTF-16 units. */
const LONGEST_PIECE = 16;
/** No piece has this mark of a word's start anywhere but first. */
const BEFORE_WORD = /(?=▁)/;

type Piece = [text: string, score: number];

interface Definition {
  added_tokens: { content: string }[];
  model: { vocab: Piece[]; unk_id: number };
}

/**
 * Returns a function that gives the tokens of as much of a text as the model reads. The library
 * needs 450 MB for all 250,000 pieces, so for each text it is given only those that occur in it.
 */
export function openTokenizer(folder: string): (text: string) => number[] {
  const definition = JSON.parse(readFileSync(join(folder, 'tokenizer.json'), 'utf8')) as Definition;
  const { model } = definition;
  const ids = new Map<string, number>();
  const scores = new Float32Array(model.vocab.length);
  for (const [id, [piece, score]] of model.vocab.entries()) {
    ids.set(piece, id);
    scores[id] = score;
  }
  // The marks for a text's start and end come first, and the piece for what is unknown.
  model.vocab = model.vocab.slice(0, model.unk_id + 1);

  const tokenizerWith = (pieces: Piece[]): Tokenizer => {
    const vocab = [...model.vocab, ...pieces];
    return new Tokenizer({ ...definition, model: { ...model, vocab } }, {});
  };
  const { normalizer, pre_tokenizer: markWords } = tokenizerWith([]);

  function piecesIn(text: string): Piece[] {
    const pieces = new Map<string, number>();
    // A word starts after a mark such as `<s>`, as it does after a space.
    const spaced = definition.added_tokens.reduce(
      (rest, { content }) => rest.replaceAll(content, ' '),
      text,
    );
    for (const word of new Set(markWords!(normalizer!(spaced)).join('').split(BEFORE_WORD)))
      for (let from = 0; from < word.length; from++)
        for (let to = Math.min(word.length, from + LONGEST_PIECE); to > from; to--) {
          const piece = word.slice(from, to);
          const id = ids.get(piece) ?? 0;
          if (id > model.unk_id) pieces.set(piece, scores[id]!);
        }
    return [...pieces];
  }

  return (whole) => {
    const text = headOf(whole, MOST_CHARS);
    const tokens = tokenizerWith(piecesIn(text)).tokenize(text, { add_special_tokens: true });
    // The token that closes the text stays.
    return tokens
      .toSpliced(SHAPE.tokens - 1, tokens.length - SHAPE.tokens)
      .map((piece) => ids.get(piece) ?? model.unk_id);
  };
}
