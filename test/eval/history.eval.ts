// Whether a short history helps or misleads: each fold is asked after a few of the other fold's queries.
import { measure, type Measures } from '@hintgate/engine/evaluation/measures';
import { startProduct } from '../support/product';
import { applicationsIn } from './field/applications';
import { percentOf, untilRead } from './field/measures';

/** A fold has 20 queries. */
const SIZES = [0, 3, 10, 20];

/** The questions are listed by their kind, which a draw must not follow. */
const mixed = <Item>(items: Item[]) => items.map((_item, at) => items[(at * 7) % items.length]!);

export default async function evaluateHistory(dataFolder: string) {
  const results: Record<string, Measures[]> = {};
  for (const { path, questions } of applicationsIn(dataFolder)) {
    const product = await startProduct({ config: { sources: { db: { type: 'sqlite', path } } } });
    await untilRead((params) => product.call('mcp.context', params));
    for (const size of SIZES)
      for (const asked of [0, 1]) {
        const scope_id = `${size} before fold ${asked}`;
        const past = mixed(questions.filter(({ fold }) => fold !== asked)).slice(0, size);
        for (const { sql: query, question } of past)
          await product.call('sql.query', { query, question, scope_id });
        for (const { question, needs } of questions.filter(({ fold }) => fold === asked)) {
          const reply = await product.call('mcp.context', { question, scope_id, format: 'text' });
          (results[`${size} past queries`] ??= []).push(measure(reply.text, needs));
        }
      }
    await product.stop();
  }
  const summaryOf = (all: Measures[]) => ({
    replies: all.length,
    'enough, %': percentOf(all, 'enough'),
    'top 10, %': percentOf(all, 'topTen'),
    'all in full, %': percentOf(all, 'inFull'),
  });
  console.log('The questions are model-labelled.');
  console.table(
    Object.fromEntries(Object.entries(results).map(([row, all]) => [row, summaryOf(all)])),
  );
}
