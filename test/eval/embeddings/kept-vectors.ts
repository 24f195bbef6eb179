import { openEmbedder, VectorSets } from '@hintgate/embeddings/open';
import { UNRELATED } from '@hintgate/embeddings/unrelated';
import { askedVector } from '@hintgate/relevance/vectors';
import { CACHED_MODEL } from '../../support/embeddings';
import { keptFolder } from './side-by-side';

const SILENT = { info() {}, warn: console.warn } as any;

/** The local model's vectors of the texts, made as the product makes them, and kept for the next run. */
export async function keptVectors(texts: string[]) {
  const embedder = openEmbedder(CACHED_MODEL, undefined as never, SILENT);
  const sets = new VectorSets(embedder, keptFolder('texts'));
  const all = [...UNRELATED, ...texts];
  const vectors = (await sets.add({ kind: 'tables', source: 'all', identity: '' }, all))!;
  await embedder.close();
  const byText = new Map(all.map((text, at) => [text, vectors[at]!]));
  const unrelated = vectors.slice(0, UNRELATED.length);
  const of = (text: string) => byText.get(text)!;
  return { of, asked: (text: string) => askedVector(of(text), unrelated) };
}

export type KeptVectors = Awaited<ReturnType<typeof keptVectors>>;
