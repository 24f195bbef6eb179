import { termsOf } from '@hintgate/relevance/terms';
import { allTermsOf, isNameTerm, stopTermsOf } from './stop-terms';

const MOST_TERMS = 1000;

/** Documents seldom ask questions, so these words would pass for rare and telling ones. */
const ASKING =
  /[为為]什[么麼]|什[么麼]|怎[么麼][样樣]?|怎[样樣]|如何|多少|哪[里裡儿个個些一]?|[谁誰吗嗎呢]|请问|請問|是否|[でま]すか|でしょうか|とは|なぜ|どうやって|どこ|무엇\S*|어떻게|어디\S*|누구\S*/gu;

/** The different terms of a question. Of a very long one, those at its start and its end. */
export function questionTerms(question: string): string[] {
  const telling = termsOf(question.replace(ASKING, ' '));
  // In a question that is all in capitals, they mark no name.
  const names = /\p{Ll}|\p{Lo}/u.test(question) ? stopTermsOf(question).filter(isNameTerm) : [];
  const found = [...telling, ...names];
  const terms = [...new Set(found.length > 0 ? found : allTermsOf(question))];
  terms.splice(MOST_TERMS / 2, terms.length - MOST_TERMS);
  return terms;
}
