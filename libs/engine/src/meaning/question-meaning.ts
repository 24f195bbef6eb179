import { WORDS_ALONE } from '@hintgate/protocol';
import type { Evidence } from '@hintgate/relevance/tables/evidence/evidence';
import { readQuestion } from '@hintgate/relevance/tables/evidence/question';
import { meaningEvidence } from '@hintgate/relevance/tables/meaning/meaning-evidence';
import { tellingWordsOf } from '@hintgate/relevance/tables/meaning/near-words';
import type { RankedSource } from '@hintgate/relevance/tables/selection';
import { likeness } from '@hintgate/relevance/vectors';
import type { Layer } from '../knowledge/layer';
import type { StepContext } from '../plan-step';
import type { OpenVectors } from './database-vectors';

/** What meaning says of one request's question. */
export interface QuestionMeaning {
  evidence: Evidence[];
  /** How like the question that of each of the layer's queries is, if that is known. */
  likenessOfQueries?: (layer: Layer) => Float32Array | undefined;
  /** Tells the caller if words alone had to do. */
  note?: string;
}

export const NO_MEANING: QuestionMeaning = { evidence: [] };

const noteOn = (lack: keyof typeof WORDS_ALONE): string => `[Ranked ${WORDS_ALONE[lack]}.]`;

/** `opened` has the vectors of each of `sources`. */
export async function meaningOf(
  opened: OpenVectors[],
  sources: RankedSource[],
  { request, work, provenance }: StepContext,
): Promise<QuestionMeaning> {
  const embeddings = opened[0]!.embeddings!;
  const question = readQuestion(request.params.question!);
  const embedded = opened.flatMap(({ catalogue, layers }, at) => {
    const descriptions = [...layers.values()].flatMap((layer) => layer.descriptions);
    return catalogue ? { source: sources[at]!, vectors: catalogue, descriptions } : [];
  });
  if (embedded.length === 0)
    return { evidence: [], note: noteOn(embeddings.version ? 'noVectors' : 'noModel') };

  // A word that masking takes out of the question must not reach the model by itself.
  const masked = embeddings.outgoing(question.text);
  const kept = masked === question.text ? undefined : tellingWordsOf(readQuestion(masked));
  const telling = tellingWordsOf(question).filter(
    ({ text }) => kept?.some((word) => word.text === text) ?? true,
  );
  const known = telling.map(({ stem }) =>
    embedded.map(({ vectors }) => vectors.vectorOfStem.get(stem)).find(Boolean),
  );
  const unknown = telling.filter((_word, at) => !known[at]).map(({ text }) => text);
  const answer = await embeddings.ask([question.text, ...unknown], request.tenant, work.deadline);
  const [asked, ...others] = answer ?? [];
  if (!asked) {
    provenance.volatile = true;
    return { evidence: [], note: noteOn('noModel') };
  }
  const words = telling.map((word, at) => ({ word, vector: known[at] ?? others.shift()!.vector }));
  return {
    evidence: [meaningEvidence({ question, asked, words }, embedded)],
    likenessOfQueries(layer) {
      const vectors = opened.map(({ layers }) => layers.get(layer)).find(Boolean);
      return vectors && likeness(asked, vectors.queries);
    },
    note: opened.some(({ version }) => version === null) ? noteOn('noVectors') : undefined,
  };
}
