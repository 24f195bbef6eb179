// Chooses the terms and verified queries that a request calls up, before its tables are ranked.
import { subjectOf } from '@hintgate/protocol';
import { withParaphrases } from '@hintgate/relevance/knowledge/paraphrases';
import { longestMentions } from '@hintgate/relevance/knowledge/phrases';
import type { Citation } from '@hintgate/relevance/tables/evidence/knowledge-evidence';
import { wordsOf } from '@hintgate/relevance/tables/evidence/question';
import type { RankedSource } from '@hintgate/relevance/tables/selection';
import { clip } from '@hintgate/text/clip';
import type { QuestionMeaning } from '../meaning/question-meaning';
import { expected } from '../outcome';
import type { StepContext } from '../plan-step';
import type { Layer } from './layer';
import type { Resolved } from './resolve';
import type { OpenKnowledge } from './team-knowledge';

export type Layers = NonNullable<OpenKnowledge['layers']>;

export interface Recalled extends Resolved {
  source: string;
  isVerified: boolean;
  /** How surely it is what the question means, from 0 to 1. */
  strength: number;
  words?: Citation['words'];
}

const MOST = { terms: 10, queries: 3 };
/** How alike two questions must be, alone and as a share of the best, and when they are as good as the same. */
const SIMILAR = { least: 0.33, ofBest: 0.6, same: 0.7 };
/** How much a proposal counts, beside an entry that a person has accepted. */
const PROPOSED = 0.7;
/** How much a term counts where the question has other terms for the same words. */
const AMBIGUOUS = 0.7;

/** What the layers hold of one kind. An accepted entry hides a file's that is about the same thing. */
export function fromLayers<Found extends { item: Resolved }>(
  { files, accepted, proposed }: Layers,
  source: string,
  find: (layer: Layer) => Found[],
): (Found & { item: Recalled })[] {
  const recalled = new Map<Resolved, Recalled>();
  const from = (layer: Layer, isVerified: boolean): (Found & { item: Recalled })[] =>
    find(layer).map((found) => {
      const item = recalled.get(found.item) ?? { ...found.item, source, isVerified, strength: 1 };
      recalled.set(found.item, item);
      return { ...found, item };
    });
  return [
    ...from(accepted, true),
    ...from(files, true).filter(
      ({ item }) => item.entry.kind === 'table' || !accepted.keys.has(item.key),
    ),
    ...from(proposed, false),
  ];
}

/** The first so many that compile. One that cannot be checked now is left out, and the reply is not kept. */
export async function soundOnes<Candidate extends Recalled>(
  candidates: Candidate[],
  most: number,
  { compiler }: Layers,
  { work, provenance }: StepContext,
): Promise<Candidate[]> {
  const sound: Candidate[] = [];
  for (const candidate of candidates) {
    if (sound.length === most) break;
    const { probe } = candidate;
    try {
      if (!probe || !(await work.deadline.race(compiler.problemOf(probe)))) sound.push(candidate);
    } catch (error) {
      expected(error);
      provenance.volatile = true;
    }
  }
  return sound;
}

/** The terms and the synonyms of tables that the question uses, and the queries whose questions are like it. */
export async function recall(
  layers: Layers,
  source: string,
  context: StepContext,
  { likenessOfQueries }: Pick<QuestionMeaning, 'likenessOfQueries'> = {},
): Promise<Recalled[]> {
  const { question, limit } = context.request.params;
  if (!question) return [];
  const words = wordsOf(question);
  const found = fromLayers(layers, source, ({ phrases }) => phrases.find(words));
  // A proposal must not hide what is verified, nor a table's synonym a definition.
  const mentions = [
    longestMentions(found.filter(({ item }) => item.isVerified && item.entry.kind === 'term')),
    longestMentions(found).filter(({ item }) => !item.isVerified || item.entry.kind !== 'term'),
  ].flat();
  const terms = mentions.map(({ item, from, to }) => {
    const isShared = mentions.some(
      (one) => one.item !== item && one.from === from && one.to === to,
    );
    const tables = item.entry.kind === 'table' ? item.tables.slice(0, 1) : item.tables;
    return { ...item, tables, words: { from, to }, strength: isShared ? AMBIGUOUS : 1 };
  });

  const similar = fromLayers(layers, source, (layer) => {
    const [byWords, likeness] = [layer.queryIndex.similarTo(question), likenessOfQueries?.(layer)];
    return likeness ? withParaphrases(byWords, layer.queries, likeness) : byWords;
  })
    .filter(({ similarity }) => similarity >= SIMILAR.least)
    .sort(
      (a, b) =>
        Number(b.item.isVerified) - Number(a.item.isVerified) || b.similarity - a.similarity,
    )
    .map(({ item, similarity }) => ({
      ...item,
      strength: Math.min(1, similarity / SIMILAR.same),
      similarity,
    }));
  const queries = await soundOnes(similar, limit ?? MOST.queries, layers, context);
  return [
    ...queries.filter(({ similarity }) => similarity >= SIMILAR.ofBest * queries[0]!.similarity),
    ...(await soundOnes(terms, Math.max(limit ?? 0, MOST.terms), layers, context)),
  ];
}

export function citationOf(recalled: Recalled, source: RankedSource): Citation {
  const { entry, tables, columns, words, strength, isVerified } = recalled;
  const reason =
    entry.kind === 'table'
      ? 'the question uses its synonym'
      : `named by the ${entry.kind} "${clip(subjectOf(entry), 80)}"`;
  return {
    source,
    tables,
    columns,
    words,
    reason,
    strength: strength * (isVerified ? 1 : PROPOSED),
  };
}
