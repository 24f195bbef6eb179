import { countTokens } from '@hintgate/text/tokens';
import type { Product } from '../support/product';

export interface Labelled {
  question: string;
  /** Those that a query for it has to read. */
  tables: string[];
}

export const TOP_TEN = { limit: 10, relevance_threshold: 0, max_tokens: 1_000_000 };

export const median = (numbers: number[]) =>
  numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? 0;

/** The tables of the `schema` hint, best first. */
export async function tablesFor(product: Pick<Product, 'call'>, params: object): Promise<string[]> {
  const { context } = await product.call('mcp.context', { context_hint: 'schema', ...params });
  return context.schema.map(({ table }: { table: string }) => table);
}

/** Asks each question for the best ten tables, then with default settings as JSON and as text. */
export async function measureRecall(
  product: Product,
  questions: Labelled[],
  scopeOf: (at: number) => string = () => 'default',
) {
  const results = [];
  for (const [at, { question, tables }] of questions.entries()) {
    const params = { question, scope_id: scopeOf(at) };
    const [topTen, usual, { text }] = await Promise.all([
      tablesFor(product, { ...params, ...TOP_TEN }),
      tablesFor(product, params),
      product.call('mcp.context', { ...params, context_hint: 'schema', format: 'text' }),
    ]);
    const hasAll = (found: string[]) => tables.every((table) => found.includes(table));
    results.push({
      topTen: hasAll(topTen),
      usual: hasAll(usual),
      tables: usual.length,
      tokens: countTokens(text),
    });
  }
  const percent = (passed: unknown[]) =>
    Number(((100 * passed.length) / questions.length).toFixed(1));
  return {
    questions: questions.length,
    'all in top 10, %': percent(results.filter(({ topTen }) => topTen)),
    'all by default, %': percent(results.filter(({ usual }) => usual)),
    'median tables': median(results.map(({ tables }) => tables)),
    'median tokens': median(results.map(({ tokens }) => tokens)),
  };
}
