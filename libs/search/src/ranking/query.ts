import type { FeedDocument, JsonObject } from '@hintgate/protocol';

/** An index that a request may search. */
export interface Corpus {
  source: string;
  path: string;
  /** That of the index which was brought up to date. */
  birth: string;
}

export interface Query {
  corpora: Corpus[];
  items: FeedDocument[];
  /** Blank asks for the latest documents. */
  question: string;
  weights: Record<string, number> | undefined;
  filter: JsonObject | undefined;
  threshold: number | undefined;
  limit: number | undefined;
  /** The most hits that the reply could hold. */
  room: number;
}

export interface Hit extends Omit<FeedDocument, 'text'> {
  source: string;
  type: string;
  /** A share of the best hit's score. */
  score: number;
  /** The fullest first. */
  excerpts: string[];
}

export interface Ranking {
  hits: Hit[];
  /** Further hits, for which there was no room. */
  omitted: number;
  /** The paths of indexes that were damaged or replaced. There are then no hits. */
  lost: string[];
}

export const DOCUMENTS = 'documents';
export const ITEMS = 'items';
