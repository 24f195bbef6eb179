import { existsSync } from 'node:fs';
import { readNote, vectorIn, withVectorFile } from '@hintgate/embeddings/vector-file';
import { likeness } from '@hintgate/relevance/vectors';
import Sqlite from 'better-sqlite3';
import {
  storedCandidate,
  weightOf,
  type Candidate,
  type OpenCorpus,
  type Preferences,
} from '../ranking/candidates';
import { itemPasses } from '../ranking/facets';
import type { QuestionMeaning } from '../ranking/query';
import type { Split } from '../ranking/stop-terms';
import { MEANING } from './fusion';
import type { LinkNote } from './links';
import type { Nearest, Passage } from './passages';
import { shortlistFor } from './shortlist';

const LOCK_WAIT_MS = 250;
/** So many passages are looked at for each document that is wanted, since filters drop some. */
const PASSAGES_PER_DOCUMENT = 10;
const MOST_ADDED = 20;

interface Comparison {
  /** The parts that are most like the question, best first. */
  likest: number[];
  nearest: Map<number, Nearest>;
}

function compare(
  corpus: OpenCorpus,
  meaning: QuestionMeaning,
  parts: number[],
): Comparison | undefined {
  if (!existsSync(corpus.vectors)) return undefined;
  return withVectorFile(corpus.vectors, LOCK_WAIT_MS, (file) => {
    const note = readNote<LinkNote>(file);
    if (note?.generation !== corpus.reader.state.generation) return undefined;
    const count = MOST_ADDED * PASSAGES_PER_DOCUMENT;
    const shortlist = shortlistFor(file, note, meaning);
    const alike = likeness(meaning.asked, shortlist.vectors);
    const ids = [...alike.keys()]
      .filter((at) => alike[at]! >= MEANING.alone)
      .sort((a, b) => alike[b]! - alike[a]!)
      .map((at) => shortlist.ids[at]);
    const likest = file
      .prepare<unknown[], number>(
        `SELECT part FROM json_each(?) AS likest CROSS JOIN vectors ON vectors.id = likest.value
         CROSS JOIN passages USING (digest) LIMIT ?`,
      )
      .pluck()
      .all(JSON.stringify(ids), count);
    const rows = file
      .prepare<unknown[], Passage & { part: number; vector: Buffer }>(
        `SELECT part, start AS "from", end AS "to", vector FROM passages CROSS JOIN vectors USING (digest)
         WHERE part IN (SELECT value FROM json_each(?)) AND model = ?`,
      )
      .all(JSON.stringify([...parts, ...likest]), meaning.model);
    const scores = likeness(
      meaning.asked,
      rows.map(({ vector }) => vectorIn(vector)),
    );
    const nearest = new Map<number, Nearest>();
    for (const [at, { part, from, to }] of rows.entries())
      if (scores[at]! > (nearest.get(part)?.likeness ?? -Infinity))
        nearest.set(part, { from, to, likeness: scores[at]! });
    return { likest, nearest };
  });
}

/**
 * The candidates of one index, with its likest documents added, and each part's nearest passage.
 * Undefined if its file of vectors is missing, damaged or locked, which must not fail a search.
 */
export function withNearest(
  corpus: OpenCorpus,
  byWords: Candidate[],
  meaning: QuestionMeaning,
  { weights, filter }: Preferences,
  split: Split,
): Candidate[] | undefined {
  const { source, reader } = corpus;
  const idsOf = ({ parts }: Candidate): number[] => parts.map(({ id }) => id!);
  let comparison: Comparison | undefined;
  try {
    comparison = compare(corpus, meaning, byWords.flatMap(idsOf));
  } catch (error) {
    if (!(error instanceof Sqlite.SqliteError)) throw error;
  }
  if (!comparison) return undefined;
  const { likest, nearest } = comparison;
  const candidates = new Map(byWords.map((one) => [reader.documentOf(idsOf(one)[0]!), one]));
  const seen = new Set<number>();
  for (const part of likest) {
    // A part that has just been deleted has no document.
    const document = reader.documentOf(part) as number | undefined;
    if (document === undefined || seen.has(document)) continue;
    const known = candidates.get(document);
    const heading = known?.heading ?? reader.heading(document);
    if (!itemPasses(heading, filter) || weightOf(weights, source, heading.type) <= 0) continue;
    const ids = known ? idsOf(known) : [];
    if (!ids.includes(part))
      candidates.set(document, storedCandidate(corpus, document, [...ids, part], split));
    if (seen.add(document).size === MOST_ADDED) break;
  }
  for (const { parts } of candidates.values())
    for (const part of parts) part.nearest = nearest.get(part.id!);
  return [...candidates.values()];
}
