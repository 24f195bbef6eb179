import type { AskedVector } from '@hintgate/protocol';
import { likeness } from '../../vectors';
import { MEANING, ramp, type EmbeddedSource } from './meaning';

/** Returns a function that says by how many standard deviations a likeness exceeds the mean of these. */
function scaleOf(lists: Float32Array[]): (likeness: number) => number {
  const { tables, likeness: usual, deviation } = MEANING.unseen;
  let [count, sum, squares] = [tables, tables * usual, tables * (usual ** 2 + deviation ** 2)];
  for (const list of lists) {
    count += list.length;
    for (const one of list) {
      sum += one;
      squares += one * one;
    }
  }
  const mean = sum / count;
  const spread = Math.sqrt(squares / count - mean * mean);
  return (likeness) => (likeness - mean) / spread;
}

/** How far each table of each source stands out from all others, by likeness to the whole question. */
export function standingsOf(asked: AskedVector, sources: EmbeddedSource[]): Float32Array[] {
  const outlines = sources.map(({ vectors }) => likeness(asked, vectors.outlines));
  const names = sources.map(({ vectors }) => likeness(asked, vectors.names));
  const [byOutline, byName] = [scaleOf(outlines), scaleOf(names)];
  for (const [at, { source, descriptions }] of sources.entries()) {
    const described = likeness(
      asked,
      descriptions.map(({ vector }) => vector),
    );
    for (const [place, { table }] of descriptions.entries()) {
      const id = source.index.graph.nodeOf.get(table)?.id;
      if (id === undefined) continue;
      for (const own of [outlines[at]!, names[at]!])
        own[id] = Math.max(own[id]!, described[place]!);
    }
  }
  const likest = [...outlines, ...names].map((list) => list.reduce((a, b) => Math.max(a, b), 0));
  const weight = ramp(Math.max(...likest), MEANING.onTopic);
  return outlines.map((own, at) =>
    own.map(
      (outline, id) =>
        weight *
        (MEANING.outline * byOutline(outline) + (1 - MEANING.outline) * byName(names[at]![id]!)),
    ),
  );
}
