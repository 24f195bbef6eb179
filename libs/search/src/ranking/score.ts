import { saturation, type Bm25Tuning } from '@hintgate/relevance/bm25';
import { isExactTerm } from './exact-terms';
import { allTermsOf, isStopTerm } from './stop-terms';

export const TUNING: Bm25Tuning = { k1: 1.2, b: 0.75 };
/** A term in the title counts as this many in the text. */
const TITLE_COUNT = 3;
/** And earns this share of its weight besides, however often the text repeats it. */
const TITLE_BONUS = 0.2;
/** The most that a term earns, as a share of its weight, for standing near other terms asked for. */
const NEARNESS_BONUS = 0.5;

/** The terms of one part of a document. */
export interface Fields {
  title: string[];
  text: string[];
}

/** What a question's terms are worth among all the documents that one request searches. */
export interface Statistics {
  weights: Map<string, number>;
  averageLength: number;
}

export function fieldsOf(
  title: string | undefined,
  path: unknown,
  text: string,
  split = allTermsOf,
): Fields {
  return {
    title: split(title ?? ''),
    text: split(typeof path === 'string' ? `${path}\n${text}` : text),
  };
}

/** Stop terms come last, and do not count. */
const lengthOfField = (terms: string[]): number =>
  terms.findLastIndex((term) => !isStopTerm(term)) + 1;

export const lengthOf = ({ title, text }: Fields): number =>
  lengthOfField(title) + lengthOfField(text);

export function countsOf({ title, text }: Fields): Map<string, number> {
  const counts = new Map<string, number>();
  for (const term of title) counts.set(term, (counts.get(term) ?? 0) + TITLE_COUNT);
  for (const term of text) counts.set(term, (counts.get(term) ?? 0) + 1);
  return counts;
}

/** BM25 with the two bonuses. `matched` is the weight of the terms that were found. */
export function scoreOf(
  fields: Fields,
  { weights, averageLength }: Statistics,
): { score: number; matched: number } {
  const found = new Map<string, { count: number; nearness: number; inTitle: boolean }>();
  for (const terms of [fields.title, fields.text]) {
    const inTitle = terms === fields.title;
    let previous: { nearness: number } | undefined;
    let previousAt = 0;
    terms.forEach((term, at) => {
      if (!weights.has(term)) return;
      let match = found.get(term);
      if (!match) found.set(term, (match = { count: 0, nearness: 0, inTitle }));
      match.count += inTitle ? TITLE_COUNT : 1;
      // Its place in the list is not its place in the text.
      if (isExactTerm(term)) return;
      if (previous && previous !== match) {
        const nearness = 1 / (at - previousAt) ** 2;
        previous.nearness += nearness;
        match.nearness += nearness;
      }
      previous = match;
      previousAt = at;
    });
  }
  const length = lengthOf(fields) / averageLength;
  let score = 0;
  let matched = 0;
  for (const [term, { count, nearness, inTitle }] of found) {
    const weight = weights.get(term) ?? 0;
    const bonus =
      NEARNESS_BONUS * saturation(TUNING, nearness, length) + (inTitle ? TITLE_BONUS : 0);
    score += weight * ((TUNING.k1 + 1) * saturation(TUNING, count, length) + bonus);
    matched += weight;
  }
  return { score, matched };
}
