import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { countTokens } from '@hintgate/text/tokens';
import { startProduct } from '../support/product';
import { idsOf, mean, ndcgAt10, quantile, readRetrievalSet, TOP_TEN } from './retrieval';

const PUT_SIZE = 500;

export default async function evaluateDocuments(dataFolder: string) {
  const folder = join(dataFolder, 'retrieval');
  if (!existsSync(folder)) return console.log(`There is no ${folder}, so no documents are ranked.`);
  const product = await startProduct({ config: {}, mode: 'embedded' });
  const table: Record<string, unknown> = {};
  for (const set of readdirSync(folder).sort()) {
    if (!existsSync(join(folder, set, 'corpus.jsonl'))) continue;
    const { documents, questions } = readRetrievalSet(join(folder, set));
    for (let at = 0; at < documents.length; at += PUT_SIZE) {
      const some = documents.slice(at, at + PUT_SIZE);
      await product.call('documents.put', { scope_id: set, documents: some });
    }
    const results = [];
    for (const { text: question, relevant } of questions) {
      const asked = { scope_id: set, question, context_hint: 'search' };
      const [topTen, byDefault] = await Promise.all([
        product.call('mcp.context', { ...asked, ...TOP_TEN }),
        product.call('mcp.context', asked),
      ]);
      const returned = idsOf(byDefault);
      results.push({
        ndcg: ndcgAt10(idsOf(topTen), relevant),
        recall: returned.filter((id) => relevant.has(id)).length / relevant.size,
        returned: returned.length,
        tokens: countTokens(JSON.stringify(byDefault.context)),
      });
    }
    table[set] = {
      documents: documents.length,
      questions: questions.length,
      'nDCG@10': Number(mean(results.map(({ ndcg }) => ndcg)).toFixed(4)),
      'default: recall': Number(mean(results.map(({ recall }) => recall)).toFixed(3)),
      'median documents': quantile(
        results.map(({ returned }) => returned),
        0.5,
      ),
      'median tokens': quantile(
        results.map(({ tokens }) => tokens),
        0.5,
      ),
    };
  }
  console.table(table);
  await product.stop();
}
