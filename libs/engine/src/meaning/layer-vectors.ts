import type { Embeddings, Vector, VectorSet } from '@hintgate/protocol';
import { wordsIn } from '@hintgate/relevance/tables/catalogue/namespaces';
import type { EmbeddedSource } from '@hintgate/relevance/tables/meaning/meaning';
import type { Layer } from '../knowledge/layer';

const TEXT_CHARS = 1000;

export interface LayerVectors extends Pick<EmbeddedSource, 'descriptions'> {
  /** Of each verified query's question, in the layer's order. */
  queries: Vector[];
}

export const NO_VECTORS: LayerVectors = { descriptions: [], queries: [] };

/** With no layer, the set is emptied. Undefined if another layer takes its place first. */
export async function layerVectorsOf(
  layer: Layer | undefined,
  set: VectorSet,
  embeddings: Embeddings,
): Promise<LayerVectors | undefined> {
  const { queries = [], annotations = [] } = layer ?? {};
  const questions = queries.map(({ entry }) => (entry.kind === 'query' ? entry.question : ''));
  const described = annotations.flatMap(({ entry, tables: [table = ''] }) => {
    const said =
      entry.kind === 'table' ? [...(entry.synonyms ?? []), entry.description ?? []].flat() : [];
    return said.length > 0
      ? { table, text: `${wordsIn(table).join(' ')}: ${said.join(', ')}` }
      : [];
  });
  const texts = [...questions, ...described.map(({ text }) => text)];
  const vectors = await embeddings.replace(
    set,
    texts.map((text) => embeddings.outgoing(text, { from: 0, to: TEXT_CHARS })),
  );
  return (
    vectors && {
      queries: vectors.slice(0, questions.length),
      descriptions: described.map(({ table }, at) => ({
        table,
        vector: vectors[questions.length + at]!,
      })),
    }
  );
}
