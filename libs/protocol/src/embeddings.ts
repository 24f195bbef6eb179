import type { Deadline } from './deadline';

/** A text's meaning, as a direction. */
export type Vector = Int8Array;

/** The vector of a question, or of a word of one. */
export interface AskedVector {
  vector: Vector;
  /** Its usual cosine with unrelated text, which differs from model to model. */
  baseline: number;
}

/** Texts whose vectors are kept together. The name says whose they are, and where to read them again. */
export type VectorSet =
  | { kind: 'tables'; source: string; identity: string }
  /** With no tenant, the knowledge in the source's files. */
  | { kind: 'knowledge'; source: string; identity: string; tenant?: string }
  | { kind: 'chain'; tenant: string; scope: string; name: string };

/** Where some of a text starts and ends. */
export interface Stretch {
  from: number;
  to: number;
}

/** How much of a text around a stretch can show that it holds a secret, such as a key's heading. */
export const MASKING_CONTEXT = { before: 4000, after: 300 };

/** A model that turns texts into vectors, and the vectors that it has made so far. */
export interface Embeddings {
  /** Names the model. Null until it has answered. */
  readonly version: string | null;
  /**
   * The text as the model gets it: masked and without hidden names, if it leaves this process.
   * Cut a text with `stretch` and not beforehand, or half of a secret could go unrecognised.
   */
  outgoing(text: string, stretch?: Stretch): string;
  /** For a request. Undefined if the model is missing, slow or down. */
  ask(texts: string[], tenant: string, deadline: Deadline): Promise<AskedVector[] | undefined>;
  /**
   * Makes these the set's only texts. The vectors of all others are gone by the time that it
   * returns. Its result takes as long as the model does, and is undefined if the set is replaced first.
   */
  replace(set: VectorSet, texts: string[]): Promise<Vector[] | undefined>;
  /** As `replace`, but the set keeps what it has. */
  add(set: VectorSet, texts: string[]): Promise<Vector[] | undefined>;
  /** Stops making the set's vectors, and lets go of their texts. Those on disk stay. */
  abandon(set: VectorSet): void;
  /** The sets of one kind that have vectors on this disk, and have not changed for so long. */
  stored(kind: VectorSet['kind'], unchangedMs?: number): Promise<VectorSet[]>;
}

/** Names that no model outside may be told, in lower case. `*` stands for any letters. */
export interface HiddenNames {
  hidden: string[];
  /** Names of tables and columns that are shown, though a hidden one may have the same. */
  shown: ReadonlySet<string>;
}

/** The hidden names of all databases. Only a catalogue has them all, as with a view of a hidden table. */
export interface HiddenNameSource {
  readonly known: HiddenNames[];
  readonly isComplete: boolean;
  /** Reads the catalogues that are missing, or rejects. */
  complete(): Promise<void>;
}

/** What a reply says when it was made without meaning. */
export const WORDS_ALONE = {
  noModel: 'by words alone, since the embedding model is not available just now',
  noVectors: 'in part by words alone, since vectors are still being made',
};
