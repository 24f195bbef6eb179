import { exactTermsOf, isExactTerm, spellingOf, withLetterNamesSpelled } from './exact-terms';
import { allTermsOf, isNameTerm, stopTermsOf, wordTermsOf } from './stop-terms';

const MOST_TERMS = 1000;
/** What is left of the weight of a name's parts where some document has the name itself. */
const PART_SHARE = 0.05;

/** Documents seldom ask questions, so these words would pass for rare and telling ones. */
const ASKING =
  /[为為]什[么麼]|什[么麼]|怎[么麼][样樣]?|怎[样樣]|如何|多少|哪[里裡儿个個些一]?|[谁誰吗嗎呢]|请问|請問|是否|[でま]すか|でしょうか|とは|なぜ|どうやって|どこ|무엇\S*|어떻게|어디\S*|누구\S*/gu;

const isHyphenatedWord = (name: string): boolean => /^[a-z\d-]+$/.test(name) && /[a-z]/.test(name);

/** The different terms of a question. Of a very long one, those at its start and its end. */
export function questionTerms(question: string): string[] {
  const telling = wordTermsOf(question.replace(ASKING, ' '));
  // In a question that is all in capitals, they mark no name.
  const names = /\p{Ll}|\p{Lo}/u.test(question) ? stopTermsOf(question).filter(isNameTerm) : [];
  // In a sentence, a word's hyphen is a matter of taste: IL-6 is also written IL6.
  const exact = exactTermsOf(withLetterNamesSpelled(question)).filter(
    (term) => !/\s/.test(question.trim()) || !isHyphenatedWord(spellingOf(term)),
  );
  const found = [...telling, ...names, ...exact];
  const terms = [...new Set(found.length > 0 ? found : allTermsOf(question))];
  terms.splice(MOST_TERMS / 2, terms.length - MOST_TERMS);
  return terms;
}

/** Lets a name that is the whole question, or a version, outweigh its parts in any other order. */
export function favourExactNames(weights: Map<string, number>, question: string): void {
  const names = [...weights.keys()]
    .filter(isExactTerm)
    .map((term) => ({ term, name: spellingOf(term) }));
  const isAlone = !/\s/.test(question.trim());
  for (const { term, name } of names) {
    if (!isAlone && !/^\d+(\.\d+)+$/.test(name)) continue;
    for (const part of new Set(wordTermsOf(name))) {
      const weight = weights.get(part);
      if (weight === undefined) continue;
      weights.set(part, weight * PART_SHARE);
      weights.set(term, (weights.get(term) ?? 0) + weight * (1 - PART_SHARE));
    }
  }
}
