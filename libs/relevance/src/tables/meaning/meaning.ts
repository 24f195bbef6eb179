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

/** Tables added to every catalogue, so that one can stand out in a small one. */
export const UNSEEN = { tables: 8, likeness: 0.15, deviation: 0.08 };

/** 0 up to the first bound, 1 from the second, and evenly between. */
export const ramp = (value: number, [from, to]: [number, number]): number =>
  Math.min(1, Math.max(0, (value - from) / (to - from)));
