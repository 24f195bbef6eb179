import { type Product, startProduct } from '../support/product';
import { labelledSets, type Question } from './labelled-sets';
import { measureRecall } from './table-recall';

/** Each fold is asked in a scope of its own, where only the other fold's queries have run. */
async function withHistory(product: Product, questions: Question[], sendQuestions: boolean) {
  const scopeOf = (fold: number) => `${sendQuestions ? 'asked' : 'ran'}-for-${fold}`;
  let refused = 0;
  for (const { sql, question, fold } of questions) {
    const params = { query: sql, scope_id: scopeOf(1 - fold), ...(sendQuestions && { question }) };
    await product.call('sql.query', params).catch(() => refused++);
  }
  if (refused > 0)
    console.log(`${refused} of the set's queries failed, and are not in the history.`);
  return measureRecall(product, questions, (at) => scopeOf(questions[at]!.fold));
}

export default async function evaluateTables(dataFolder: string) {
  for (const { name, path, questions } of labelledSets(dataFolder)) {
    const rows: Record<string, object> = {};
    const product = await startProduct({ config: { sources: { set: { type: 'sqlite', path } } } });
    rows[`${name}, cold`] = await measureRecall(product, questions);
    if (questions.some(({ sql }) => sql)) {
      rows[`${name}, past SQL`] = await withHistory(product, questions, false);
      rows[`${name}, past SQL and questions`] = await withHistory(product, questions, true);
    }
    await product.stop();
    console.table(rows);
  }
}
