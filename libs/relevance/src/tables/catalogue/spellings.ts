import { groupBy } from '@hintgate/text/group-by';
import { stemOf } from '../../terms';
import { isOperation } from '../../words/lexicon';
import type { Node } from './node';
import { isEmpty } from './traits';

/** The words run together, with the last one stemmed so that a plural is spelled the same. */
export const spellingOf = (words: string[]): string =>
  words.slice(0, -1).join('') + stemOf(words.at(-1) ?? '');

/**
 * Under each spelling of a table's name, the table that it puts first, if any. The plain name of a
 * table with rows puts none first, but is listed, since it hides the shorter names within it.
 */
export function spellingsOf(nodes: Node[]): Map<string, Node[]> {
  const spellings = new Map<string, Node[]>();
  for (const [spelling, named] of groupBy(nodes, ({ own }) => spellingOf(own))) {
    const isTelling = named.length === 1 && isEmpty(named[0]!) && !named[0]!.own.every(isOperation);
    spellings.set(spelling, isTelling ? named : []);
  }
  for (const node of nodes) {
    const whole = spellingOf([...node.namespace, ...node.own]);
    if (!spellings.has(whole)) spellings.set(whole, [node]);
  }
  return spellings;
}

export const START_LETTERS = 8;

/** Each start of each spelling, of up to `START_LETTERS`. */
export function startsOf(spellings: Iterable<string>): Set<string> {
  const starts = new Set<string>();
  for (const spelling of spellings)
    for (let length = 0; length <= START_LETTERS; length++) starts.add(spelling.slice(0, length));
  return starts;
}
