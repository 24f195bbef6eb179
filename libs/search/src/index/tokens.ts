import type { FeedDocument } from '@hintgate/protocol';
import { countsOf, fieldsOf, lengthOf } from '../ranking/score';

// FTS5's own bm25() knows one table, and scores every row that holds any term. Here a term's token
// also says roughly how often a part holds it, and the part's rowid says roughly how long it is. So
// lists of rowids alone give a close score, and the lists that matter least need not be read.

/** The count that each level stands for. */
export const LEVEL_COUNTS = [1, 2, 3.5, 6, 12];
const LEVEL_OF_COUNT = [0, 0, 1, 2, 2, 3, 3, 3, 3];

export const LENGTH_CLASSES = 32;
const LENGTH_STEP = 1.3;

export const tokenOf = (term: string, level: number): string => `${term}_${level}`;

export const lengthOfClass = (lengthClass: number): number => LENGTH_STEP ** lengthClass;

export function rowidOf(serial: number, length: number): number {
  const lengthClass = Math.round(Math.log(Math.max(1, length)) / Math.log(LENGTH_STEP));
  return serial * LENGTH_CLASSES + Math.min(lengthClass, LENGTH_CLASSES - 1);
}

/** All of a document but its text. */
export type Heading = Omit<FeedDocument, 'text'> & { type: string; chars: number };

export function tokensOf(
  { title, metadata }: Heading,
  facets: string,
  text: string,
): { tokens: string; length: number } {
  const fields = fieldsOf(title, metadata?.path, text);
  let tokens = facets;
  for (const [term, count] of countsOf(fields)) {
    tokens += ` ${tokenOf(term, LEVEL_OF_COUNT[count] ?? LEVEL_COUNTS.length - 1)}`;
  }
  return { tokens, length: lengthOf(fields) };
}
