import { isStopWord, runsOf, termsOf } from '@hintgate/relevance/terms';
import { exactTermsOf, withLetterNamesSpelled } from './exact-terms';

// Stop words have terms of their own, which no stem can equal. They add nothing to a text's length,
// and a question asks for them only where they are all that it has, or are names such as IT and WHO.

const CAPITALS = /^(?!AND$|OR$)[A-Z]{2,}$/;

export const isStopTerm = (term: string): boolean => term.endsWith('_');

export const isNameTerm = (term: string): boolean => term.endsWith('__');

export function stopTermsOf(text: string): string[] {
  const terms: string[] = [];
  for (const run of runsOf(text)) {
    const word = run.toLowerCase();
    if (!isStopWord(word)) continue;
    terms.push(`${word}_`);
    if (word !== run && CAPITALS.test(run)) terms.push(`${word}__`);
  }
  return terms;
}

export type Split = (text: string) => string[];

export const wordTermsOf: Split = (text) => termsOf(withLetterNamesSpelled(text));

export const allTermsOf: Split = (text) =>
  wordTermsOf(text).concat(stopTermsOf(text), exactTermsOf(text));

/** The cheapest way to split a text that finds all of these terms in it. */
export function splitFor(weights: Map<string, number> | undefined): Split {
  return [...(weights?.keys() ?? [])].some(isStopTerm) ? allTermsOf : wordTermsOf;
}
