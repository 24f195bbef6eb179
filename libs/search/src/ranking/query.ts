import type { AskedVector, FeedDocument, JsonObject } from '@hintgate/protocol';

/** An index that a request may search. */
export interface Corpus {
  source: string;
  path: string;
  /** The file of its vectors, which need not exist. */
  vectors: string;
  /** The generation that was brought up to date. A file of another one is not searched. */
  generation: string;
}

export interface QuestionMeaning {
  model: string;
  asked: AskedVector;
}

export interface Query {
  corpora: Corpus[];
  items: FeedDocument[];
  /** Blank asks for the latest documents. */
  question: string;
  meaning?: QuestionMeaning;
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

export type Ranking =
  /** `omitted` counts the further hits for which there was no room. `unreadVectors` names files of vectors that were of no use. */
  | { kind: 'ranked'; hits: Hit[]; omitted: number; unreadVectors: string[] }
  /** These indexes were damaged or replaced, and must be brought up to date again. */
  | { kind: 'lost'; paths: string[] };

export const DOCUMENTS = 'documents';
export const ITEMS = 'items';
