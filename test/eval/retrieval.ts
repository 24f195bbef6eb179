import { readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Document {
  id: string;
  title: string;
  text: string;
}

const linesOf = (file: string) => readFileSync(file, 'utf8').split(/\r?\n/).filter(Boolean);

/** A labelled set in the BEIR layout. Only questions with a relevant document are kept. */
export function readRetrievalSet(folder: string) {
  const records = (name: string) => linesOf(join(folder, name)).map((line) => JSON.parse(line));
  const gains = new Map<string, Map<string, number>>();
  for (const line of linesOf(join(folder, 'qrels.tsv')).slice(1)) {
    const [question, document, gain] = line.split('\t') as [string, string, string];
    if (Number(gain) > 0)
      gains.set(question, (gains.get(question) ?? new Map()).set(document, Number(gain)));
  }
  const documents: Document[] = records('corpus.jsonl').map(({ _id, title = '', text }) => ({
    id: String(_id),
    title,
    text,
  }));
  const questions = records('queries.jsonl').flatMap(({ _id, text }) => {
    const relevant = gains.get(String(_id));
    return relevant ? [{ text: text as string, relevant }] : [];
  });
  return { documents, questions };
}

export function ndcgAt10(ids: string[], relevant: Map<string, number>) {
  const discounted = (gains: number[]) =>
    gains.slice(0, 10).reduce((sum, gain, at) => sum + gain / Math.log2(at + 2), 0);
  const ideal = [...relevant.values()].sort((a, b) => b - a);
  return discounted(ids.map((id) => relevant.get(id) ?? 0)) / discounted(ideal);
}

export const mean = (values: number[]) =>
  values.reduce((sum, value) => sum + value) / values.length;

export const quantile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * share)]!;

/** The params that ask for exactly the ten best documents. */
export const TOP_TEN = {
  context_hint: 'search',
  required: 'search',
  limit: 10,
  relevance_threshold: 0,
  max_tokens: 100_000,
};

export const idsOf = (reply: any): string[] => reply.context.search.map(({ id }: Document) => id);
