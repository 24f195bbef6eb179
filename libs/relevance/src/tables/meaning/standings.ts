import type { AskedVector } from '@hintgate/protocol';
import { likeness } from '../../vectors';
import { UNSEEN, type EmbeddedSource } from './meaning';

export interface StandingSource extends EmbeddedSource {
  /** By how many standard deviations each table is more like the question than tables usually are. */
  standings: Float32Array;
}

export interface Standings {
  sources: StandingSource[];
  /** Of the table that is most like the question. */
  likest: { likeness: number; standing: number };
}

/** The mean and the standard deviation of the lists' likenesses. */
function spreadOf(lists: Float32Array[]): { mean: number; deviation: number } {
  const { tables, likeness: usual, deviation } = UNSEEN;
  let [count, sum, squares] = [tables, tables * usual, tables * (usual ** 2 + deviation ** 2)];
  for (const list of lists) {
    count += list.length;
    for (const one of list) {
      sum += one;
      squares += one * one;
    }
  }
  const mean = sum / count;
  return { mean, deviation: Math.sqrt(squares / count - mean * mean) };
}

/** A table is as like the question as its outline is, or else the team's description of it. */
export function standingsOf(asked: AskedVector, sources: EmbeddedSource[]): Standings {
  const lists = sources.map(({ vectors }) => likeness(asked, vectors.outlines));
  const { mean, deviation } = spreadOf(lists);
  let likest = 0;
  for (const [at, { source, descriptions }] of sources.entries()) {
    const own = lists[at]!;
    const described = likeness(
      asked,
      descriptions.map(({ vector }) => vector),
    );
    for (const [place, { table }] of descriptions.entries()) {
      const id = source.index.graph.nodeOf.get(table)?.id;
      if (id !== undefined) own[id] = Math.max(own[id]!, described[place]!);
    }
    for (const one of own) likest = Math.max(likest, one);
  }
  const standingOf = (alike: number): number => (alike - mean) / deviation;
  return {
    sources: sources.map((one, at) => ({ ...one, standings: lists[at]!.map(standingOf) })),
    likest: { likeness: likest, standing: standingOf(likest) },
  };
}
