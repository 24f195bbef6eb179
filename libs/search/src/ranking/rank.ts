import { rarity } from '@hintgate/relevance/bm25';
import { openIndex, removeIfDamaged } from '../index/index-file';
import { IndexReader } from '../index/reader';
import { addMeaning, type ScoredCandidate } from '../meaning/fusion';
import { withNearest } from '../meaning/nearness';
import { lengthOf, scoreOf, type Statistics } from './score';
import {
  countMatches,
  itemCandidates,
  storedCandidates,
  weightOf,
  type Candidate,
  type OpenCorpus,
} from './candidates';
import { isExactTerm } from './exact-terms';
import { filterOf } from './facets';
import { excerptsOf, MOST_PASSAGES } from './passages';
import { DOCUMENTS, ITEMS, type Hit, type Query, type Ranking } from './query';
import { favourExactNames, questionTerms } from './question';
import { splitFor } from './stop-terms';

const DEFAULT_LIMIT = 10;
/** Of the best match before weights, so that a light weight lowers a type and does not hide it. */
const DEFAULT_THRESHOLD = 0.25;
/** With no limit either, each further place asks for this much more. */
const THRESHOLD_STEP = 0.07;
/** Where no document has this share of the question's weight, a few of them are enough. */
const WEAK_MATCH = 0.25;
const WEAK_LIMIT = 3;
/** How many documents get an exact score, beyond those that are wanted. */
const SPARE_CANDIDATES = 40;
/** The rarest terms of a long question decide. */
const SCORED_TERMS = 128;

interface Scored extends ScoredCandidate {
  score: number;
  weighted: number;
  matched: number;
}

function statisticsOf(question: string, corpora: OpenCorpus[], items: Candidate[]): Statistics {
  const holders = new Map(questionTerms(question).map((term) => [term, 0]));
  let [parts, length] = [0, 0];
  for (const { reader } of corpora) {
    parts += reader.state.parts;
    length += reader.state.length;
    for (const [term, count] of holders) holders.set(term, count + reader.holders(term));
  }
  for (const { fields } of items.flatMap((item) => item.parts)) {
    parts++;
    length += lengthOf(fields);
    const held = [...fields.title, ...fields.text].filter((term) => holders.has(term));
    for (const term of new Set(held)) holders.set(term, (holders.get(term) ?? 0) + 1);
  }
  const rarest = [...holders]
    // A spelling that no document has is asked for by its parts.
    .filter(([term, count]) => count > 0 || !isExactTerm(term))
    .sort(([, a], [, b]) => (a || parts + 1) - (b || parts + 1))
    .slice(0, SCORED_TERMS);
  const weights = new Map(rarest.map(([term, count]) => [term, rarity(count || 1, parts)]));
  favourExactNames(weights, question);
  return { weights, averageLength: length / parts || 1 };
}

function scoredByWords(candidate: Candidate, statistics: Statistics | undefined): ScoredCandidate {
  const parts = candidate.parts.map((part) => ({
    ...part,
    ...(statistics ? scoreOf(part.fields, statistics) : { score: 1, matched: 0 }),
  }));
  return { ...candidate, parts };
}

/** A document scores as its best part does. */
function byBestPart(candidate: ScoredCandidate, weight: number): Scored {
  const parts = candidate.parts.sort((a, b) => b.score - a.score).slice(0, MOST_PASSAGES);
  const { score = 0, matched = 0 } = parts[0] ?? {};
  return { ...candidate, parts, score, matched, weighted: score * weight };
}

/** Folders hold copies of files, and a passage that has been given says nothing more a second time. */
function withoutCopies(ranked: Scored[]): Scored[] {
  const seen = new Set<string>();
  return ranked.filter(({ source, heading, parts }) => {
    if (source === DOCUMENTS || source === ITEMS || !heading.metadata?.path) return true;
    const passage = JSON.stringify([heading.title, ...parts.map(({ text }) => text)]);
    return !seen.has(passage) && seen.add(passage);
  });
}

/** Those of the ranked documents that the request asks for. */
function selected(ranked: Scored[], { threshold, limit }: Query, asked: number): Scored[] {
  if (threshold !== undefined) {
    const floor = threshold * (ranked[0]?.weighted ?? 0);
    return ranked.filter(({ weighted }) => weighted >= floor).slice(0, limit);
  }
  const isWeak = ranked.every(({ matched }) => matched < WEAK_MATCH * asked);
  const most = limit ?? (isWeak ? WEAK_LIMIT : DEFAULT_LIMIT);
  const step = limit === undefined ? THRESHOLD_STEP : 0;
  const chosen: Scored[] = [];
  for (const one of withoutCopies(ranked)) {
    const floor = (DEFAULT_THRESHOLD + step * chosen.length) * (ranked[0]?.score ?? 0);
    if (chosen.length < most && one.score >= floor) chosen.push(one);
  }
  return chosen;
}

function rankIn(corpora: OpenCorpus[], query: Query): Ranking {
  const weights = new Map(Object.entries(query.weights ?? {}));
  const filter = filterOf(query.filter);
  const items = itemCandidates(query.items, filter);
  const statistics = query.question.trim()
    ? statisticsOf(query.question, corpora, items)
    : undefined;
  const wanted = query.limit ?? (query.threshold === undefined ? DEFAULT_LIMIT : query.room);
  const count = Math.min(wanted, query.room) + SPARE_CANDIDATES;

  const stored = storedCandidates(corpora, statistics, { weights, filter }, count);
  const termWeights = statistics?.weights ?? new Map<string, number>();
  const asked = [...termWeights.values()].reduce((sum, weight) => sum + weight, 0);
  const { meaning } = query;
  const unreadVectors: string[] = [];
  const found = meaning
    ? corpora.flatMap((corpus) => {
        const own = stored.filter(({ reader }) => reader === corpus.reader);
        const all = withNearest(corpus, own, meaning, { weights, filter }, splitFor(termWeights));
        if (!all) unreadVectors.push(corpus.vectors);
        return all ?? own;
      })
    : stored;
  const scored = [...items, ...found].map((one) => scoredByWords(one, statistics));
  if (meaning) addMeaning(scored, asked);
  const ranked = scored
    .map((one) => byBestPart(one, weightOf(weights, one.source, one.heading.type)))
    .filter(({ weighted }) => weighted > 0)
    .sort((a, b) => b.weighted - a.weighted);
  const chosen = selected(ranked, query, asked);
  const best = ranked[0]?.weighted ?? 1;
  const hits = chosen
    .slice(0, query.room)
    .map(({ source, heading: { chars, ...heading }, parts, weighted }): Hit => ({
      ...heading,
      source,
      score: weighted / best,
      excerpts: excerptsOf(
        [...parts, ...parts.flatMap((part) => part.next() ?? [])],
        chars,
        termWeights,
        // An API's operation is of little use without its parameters and schemas.
        heading.metadata?.operation !== undefined,
      ),
    }));
  const wantsAll = query.threshold === 0 && chosen.length > hits.length && stored.length === count;
  const unscored = wantsAll ? countMatches(corpora, statistics, { weights, filter }) - count : 0;
  const matches = Math.min(chosen.length + unscored, query.limit ?? Infinity);
  return { kind: 'ranked', hits, omitted: matches - hits.length, unreadVectors };
}

/** One ranking over the indexes and the items, with the statistics of exactly those. */
export function rank(query: Query): Ranking {
  const corpora: OpenCorpus[] = [];
  const lost: string[] = [];
  // A fault while ranking may lie in any of the files.
  let suspects = query.corpora;
  try {
    for (const corpus of query.corpora) {
      suspects = [corpus];
      const reader = new IndexReader(openIndex(corpus.path));
      corpora.push({ source: corpus.source, reader, vectors: corpus.vectors });
      if (reader.state.generation !== corpus.generation) lost.push(corpus.path);
    }
    suspects = query.corpora;
    if (lost.length === 0) return rankIn(corpora, query);
  } catch (error) {
    for (const { path } of suspects) if (removeIfDamaged(path, error)) lost.push(path);
    if (lost.length === 0) throw error;
  } finally {
    for (const { reader } of corpora) reader.close();
  }
  return { kind: 'lost', paths: lost };
}
