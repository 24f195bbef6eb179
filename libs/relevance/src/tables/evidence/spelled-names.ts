import { stemOf } from '../../terms';
import type { Node } from '../catalogue/node';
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
    const { bySpelling } = source.index.graph;
    const found: Node[] = [];
    let coveredTo = 0;
    for (const from of words.keys()) {
      let [letters, longest]: [string, Node[]] = ['', []];
      for (const [at, { text }] of words.slice(from, from + LONGEST_NAME_WORDS).entries()) {
        const nodes = bySpelling.get(letters + stemOf(text));
        letters += text;
        if (nodes && from + at >= coveredTo) [longest, coveredTo] = [nodes, from + at + 1];
      }
      found.push(...longest);
    }
    return found.map((node) => ({ source, node }));
  });
}
