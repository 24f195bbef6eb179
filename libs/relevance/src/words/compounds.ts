import { isStopWord, stemOf } from '../terms';
import { isCommonWord, isWord } from './lexicon';

const SHORT_PIECES = new Set(['id', 'no', 'of', 'to', 'by', 'is', 'at', 'in']);
const RUN_TOGETHER = /^[a-z]{5,40}$/;

const isPiece = (piece: string): boolean =>
  piece.length > 2 ? isCommonWord(stemOf(piece)) || isStopWord(piece) : SHORT_PIECES.has(piece);

/** The words of one that is run together, as `unitprice` is; any other word stays whole. */
export function splitCompound(word: string): string[] {
  if (!RUN_TOGETHER.test(word) || isWord(stemOf(word))) return [word];
  const splits: (string[] | undefined)[] = [[]];
  for (let start = 0; start < word.length; start++) {
    const before = splits[start];
    if (!before) continue;
    for (let end = start + 2; end <= word.length; end++) {
      const piece = word.slice(start, end);
      if (before.length + 1 < (splits[end]?.length ?? Infinity) && isPiece(piece))
        splits[end] = [...before, piece];
    }
  }
  const pieces = splits[word.length];
  // Any string can be cut into enough tiny words.
  return pieces && word.length / pieces.length >= 3 ? pieces : [word];
}
