import { distance } from 'fastest-levenshtein';

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The candidate that `name` most likely misspells, if any is close. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const wanted = fold(name.slice(0, 128));
  let best: string | undefined;
  let least = Math.max(1, Math.ceil(wanted.length / 3)) + 1;
  for (const candidate of candidates) {
    const folded = fold(candidate);
    const contained =
      Math.min(wanted.length, folded.length) >= 3 &&
      (folded.includes(wanted) || wanted.includes(folded));
    const edits = distance(wanted, folded);
    const cost = contained ? Math.min(edits, 1 + edits / 100) : edits;
    if (cost < least && cost < wanted.length) [best, least] = [candidate, cost];
  }
  return best;
}

/** ` Did you mean "x"?`, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const found = nearest(name, candidates);
  return found === undefined ? '' : ` Did you mean "${found}"?`;
}
