import type { Node } from '../catalogue/node';
import { START_LETTERS } from '../catalogue/spellings';
import type { RankedSource } from '../selection';
import type { Question } from './question';

const LONGEST_NAME_WORDS = 10;

/**
 * The tables that the question spells out, and that would otherwise rank too low: one with no rows
 * by its own name, and any table by its whole name, prefix included. A name within a longer one does
 * not count.
 */
export function spelledTables(
  { words }: Question,
  sources: RankedSource[],
): { source: RankedSource; node: Node }[] {
  return sources.flatMap((source) => {
    const { bySpelling, spellingStarts } = source.index.graph;
    const found: Node[] = [];
    let coveredTo = 0;
    for (let from = 0; from < words.length; from++) {
      let letters = '';
      let longest: Node[] = [];
      for (let at = from; at < Math.min(words.length, from + LONGEST_NAME_WORDS); at++) {
        const { text, stem } = words[at]!;
        const nodes = bySpelling.get(letters + stem);
        if (nodes && at >= coveredTo) [longest, coveredTo] = [nodes, at + 1];
        letters += text;
        if (!spellingStarts.has(letters.slice(0, START_LETTERS))) break;
      }
      found.push(...longest);
    }
    return found.map((node) => ({ source, node }));
  });
}
