import type { IndexReader } from '../index/reader';
import { LEVEL_COUNTS, tokenOf, type Heading } from '../index/tokens';
import type { Nearest } from '../meaning/passages';
import { fieldsOf, type Fields, type Statistics } from './score';
import { ANY_FACET, anyOf, conditionOf, itemPasses, typeFacet, type Filter } from './facets';
import { MOST_PASSAGES, partsOf, type Part } from './passages';
import { ITEMS, type Query } from './query';
import { splitFor, type Split } from './stop-terms';

interface LinkedPart extends Part {
  /** Its row in the index. An item's parts have none. */
  id?: number;
  nearest?: Nearest;
  /** A passage may run on into it. */
  next(): Part | undefined;
}

/** A document that is worth an exact score, with those of its parts that may be the best. */
export interface Candidate {
  source: string;
  /** The index that has it. An item has none. */
  reader?: IndexReader;
  heading: Heading;
  parts: (LinkedPart & { fields: Fields })[];
}

export interface OpenCorpus {
  source: string;
  reader: IndexReader;
  vectors: string;
}

export interface Preferences {
  weights: Map<string, number>;
  filter: Filter;
}

/** Documents of one weight, and the FTS5 condition that picks them. */
interface Group {
  weight: number;
  condition: string;
}

function candidateOf(
  source: string,
  heading: Heading,
  parts: LinkedPart[],
  split?: Split,
): Candidate {
  const { title, metadata } = heading;
  const analysed = parts.map((part) => ({
    ...part,
    fields: fieldsOf(title, metadata?.path, part.text, split),
  }));
  return { source, heading, parts: analysed };
}

export function itemCandidates(items: Query['items'], filter: Filter): Candidate[] {
  return items.flatMap(({ text, type = ITEMS, ...fields }) => {
    const heading = { ...fields, type, chars: text.length };
    const parts = partsOf(text).map((part, at, all) => ({ ...part, next: () => all[at + 1] }));
    return itemPasses(heading, filter) ? candidateOf(ITEMS, heading, parts) : [];
  });
}

/** A type's own weight comes before that of its source. */
export function weightOf(weights: Map<string, number>, source: string, type?: string): number {
  return (type === undefined ? undefined : weights.get(type)) ?? weights.get(source) ?? 1;
}

function groupsOf(source: string, weights: Map<string, number>, filter: Filter): Group[] {
  const filtered = conditionOf(filter);
  const usual = weightOf(weights, source);
  const byWeight = new Map<number, string[]>();
  for (const [type, weight] of weights) {
    if (weight !== usual) byWeight.set(weight, [...(byWeight.get(weight) ?? []), typeFacet(type)]);
  }
  const named = [...byWeight.values()].flat();
  return [
    { weight: usual, condition: named.length > 0 ? `${filtered} NOT ${anyOf(named)}` : filtered },
    ...[...byWeight].map(([weight, types]) => ({
      weight,
      condition: `${filtered} AND ${anyOf(types)}`,
    })),
  ].filter(({ weight }) => weight > 0);
}

/** How many documents match at all. A long one counts once for each part that does. */
export function countMatches(
  corpora: OpenCorpus[],
  statistics: Statistics | undefined,
  { weights, filter }: Preferences,
): number {
  const tokens = statistics
    ? [...statistics.weights.keys()].flatMap((term) =>
        LEVEL_COUNTS.map((_, level) => tokenOf(term, level)),
      )
    : [ANY_FACET];
  return corpora
    .flatMap(({ source, reader }) =>
      groupsOf(source, weights, filter).map(({ condition }) =>
        reader.count(anyOf(tokens) + condition),
      ),
    )
    .reduce((sum, count) => sum + count, 0);
}

/** Up to `count` documents of one group, by their parts' rough scores. */
function bestDocuments(
  reader: IndexReader,
  parts: [id: number, score: number][],
  count: number,
): { document: number; score: number; ids: number[] }[] {
  const found = new Map<number, { document: number; score: number; ids: number[] }>();
  for (const [id, score] of parts) {
    const document = reader.documentOf(id);
    const known = found.get(document);
    if (!known && found.size === count) break;
    if (!known) found.set(document, { document, score, ids: [id] });
    else if (known.ids.length < 2 * MOST_PASSAGES) known.ids.push(id);
  }
  return [...found.values()];
}

export function storedCandidate(
  { source, reader }: OpenCorpus,
  document: number,
  ids: number[],
  split: Split,
): Candidate {
  const parts = ids.map((id) => ({ ...reader.part(id), id, next: () => reader.partAfter(id) }));
  return { ...candidateOf(source, reader.heading(document), parts, split), reader };
}

/** The `count` likeliest documents of all indexes. With no statistics, the latest ones. */
export function storedCandidates(
  corpora: OpenCorpus[],
  statistics: Statistics | undefined,
  { weights, filter }: Preferences,
  count: number,
): Candidate[] {
  const found = corpora.flatMap((corpus) =>
    groupsOf(corpus.source, weights, filter).flatMap(({ weight, condition }) => {
      const { reader } = corpus;
      const bestParts = statistics
        ? reader.ranking(statistics, condition)
        : (wanted: number): [number, number][] =>
            reader.latest(`"${ANY_FACET}"${condition}`, wanted).map((id) => [id, 1]);
      // The parts of a few long documents may crowd out all others.
      for (let wanted = 2 * count; ; wanted *= 8) {
        const parts = bestParts(wanted);
        const documents = bestDocuments(reader, parts, count);
        if (documents.length < count && parts.length === wanted) continue;
        return documents.map((one) => ({ ...one, score: one.score * weight, corpus }));
      }
    }),
  );
  const split = splitFor(statistics?.weights);
  return found
    .sort((a, b) => b.score - a.score)
    .slice(0, count)
    .map(({ corpus, document, ids }) => storedCandidate(corpus, document, ids, split));
}
