// Whether a short history helps or misleads: each fold is asked after a few of the other fold's queries.
import { measure, type Measures } from '@hintgate/engine/evaluation/measures';
import { startProduct } from '../support/product';
import { applicationsIn } from './field/applications';

/** A fold has 20 queries, so the shorter histories are each tried with two different draws. */
const DRAWS = [
  { size: 0, from: 0 },
  { size: 3, from: 0 },
  { size: 3, from: 10 },
  { size: 10, from: 0 },
  { size: 10, from: 10 },
  { size: 20, from: 0 },
];

/** The questions are listed by their kind, which a draw must not follow. */
const mixed = <Item>(items: Item[]) => items.map((_item, at) => items[(at * 7) % items.length]!);

export default async function evaluateHistory(dataFolder: string) {
  const results: Record<string, Measures[]> = {};
  for (const { path, questions } of applicationsIn(dataFolder)) {
    const product = await startProduct({ config: { sources: { db: { type: 'sqlite', path } } } });
    for (const { size, from } of DRAWS)
      for (const withQuestions of size === 0 ? [false] : [false, true])
        for (const asked of [0, 1]) {
          const row = `${size} past queries${withQuestions ? ', with their questions' : ''}`;
          const scope_id = `${row} ${from} ${asked}`;
          const past = mixed(questions.filter(({ fold }) => fold !== asked));
          for (const { sql: query, question } of past.slice(from, from + size))
            await product.call('sql.query', {
              query,
              scope_id,
              ...(withQuestions && { question }),
            });
          for (const { question, needs } of questions.filter(({ fold }) => fold === asked)) {
            const reply = await product.call('mcp.context', { question, scope_id, format: 'text' });
            (results[row] ??= []).push(measure(reply.text, needs));
          }
        }
    await product.stop();
  }
  const summaryOf = (all: Measures[]) => {
    const percent = (name: keyof Measures) =>
      Number(((100 * all.filter((one) => one[name]).length) / all.length).toFixed(1));
    return {
      replies: all.length,
      'enough, %': percent('enough'),
      'top 10, %': percent('topTen'),
      'all in full, %': percent('inFull'),
    };
  };
  console.log('The questions are model-labelled.');
  console.table(
    Object.fromEntries(Object.entries(results).map(([row, all]) => [row, summaryOf(all)])),
  );
}
