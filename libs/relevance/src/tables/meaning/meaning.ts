import type { Vector } from '@hintgate/protocol';
import type { RankedSource } from '../selection';
import type { CatalogueVectors } from './catalogue-vectors';

/** A database whose catalogue has vectors. */
export interface EmbeddedSource {
  source: RankedSource;
  vectors: CatalogueVectors;
  /** What the team has written about tables. */
  descriptions: { table: string; vector: Vector }[];
}

/** How much meaning counts. `npm run eval -- DATA_FOLDER embeddings` shows what a change does. */
export const MEANING = {
  /** Of a table's standing, the share that its outline gives. Its name gives the rest. */
  outline: 0.6,
  /** A standing counts from these, in standard deviations: for the table's prior, and as a gain. */
  favourFrom: 0.3,
  gainFrom: 1,
  favour: 0.8,
  gain: 0.7,
  /** Tables added to every catalogue, so that one can stand out in a small one. */
  unseen: { tables: 8, likeness: 0.15, deviation: 0.08 },
  /** No table stands out for a question that is less like all of them than the first, and fully from the second. */
  onTopic: [0.15, 0.25] as [number, number],
  /** The centred cosines from which a word may stand for another or for a name, and surely does. */
  nearWord: [0.4, 0.8] as [number, number],
  nearName: [0.35, 0.8] as [number, number],
  /** How surely such a word then stands for it. The word itself is 1. */
  sense: 0.5,
  doubt: 0.3,
  /** How much the table's standing for the whole question changes that. */
  context: 0.5,
};

/** 0 up to the first bound, 1 from the second, and evenly between. */
export const ramp = (value: number, [from, to]: [number, number]): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));
