import { countTokens } from './tokens';

const LONGEST_KEPT = 80;
/** V8 copies a slice this short. A longer one would keep its whole text in memory. */
const LONGEST_COPIED = 12;
const MOST_KEPT = 50_000;
const SPACE = 32;
const LAST_ASCII = 126;

const known = new Map<string, number>();

function wordTokens(word: string): number {
  if (word.length > LONGEST_KEPT) return countTokens(word);
  let count = known.get(word);
  if (count === undefined) {
    if (known.size >= MOST_KEPT) known.clear();
    count = countTokens(word);
    known.set(
      word.length > LONGEST_COPIED ? Buffer.from(word, 'utf16le').toString('utf16le') : word,
      count,
    );
  }
  return count;
}

/** As `countTokens`, and faster on prose. No token runs from a visible character into a space. */
export function countTokensByWord(text: string): number {
  let [total, start] = [0, 0];
  for (let at = 1; at < text.length; at += 1) {
    if (text.charCodeAt(at) !== SPACE) continue;
    const before = text.charCodeAt(at - 1);
    if (before <= SPACE || before > LAST_ASCII) continue;
    total += wordTokens(text.slice(start, at));
    start = at;
  }
  return total + wordTokens(text.slice(start));
}
