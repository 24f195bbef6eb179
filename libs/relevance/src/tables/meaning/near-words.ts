import type { Vector } from '@hintgate/protocol';
import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { Finding } from '../evidence/evidence';
import { Matches } from '../evidence/gains';
import type { Question } from '../evidence/question';
import { FIELD, GAIN, PARTIAL, WORD } from '../weights';
import type { ShortTexts } from './catalogue-vectors';
import { MEANING, ramp, type EmbeddedSource } from './meaning';

const MOST = { asked: 12, words: 12, names: 20 };
const SHORTEST = { word: 3, character: 2 };
/** What is left of a sense when a column's name has other words too. */
const PART_OF_COLUMN = 0.15;

/** A word of a question that may say something of tables, and its place among the question's words. */
export interface TellingWord {
  text: string;
  stem: string;
  from: number;
  to: number;
  isName: boolean;
}

export function tellingWordsOf({ words }: Question): TellingWord[] {
  const telling = new Map<string, TellingWord>();
  for (const [from, { kind, starts, operation, capital, stem }] of words.entries()) {
    if (!starts || operation || kind === 'stop' || kind === 'number') continue;
    let to = from + 1;
    while (words[to]?.starts === false) to++;
    const text = words.slice(from, to).reduce((whole, one) => whole + one.text, '');
    if (text.length >= SHORTEST[kind] && !telling.has(text))
      telling.set(text, { text, stem, from, to, isName: capital && from > 0 });
  }
  return [...telling.values()].slice(0, MOST.asked);
}

/** The places of the texts that are nearest to a word, each with how surely the word stands for it. */
function nearest(
  texts: ShortTexts,
  word: Vector,
  bounds: [number, number],
  most: number,
): [number, number][] {
  const near = texts.near(word).filter(({ cosine }) => cosine > bounds[0]);
  return best(near, most, ({ cosine }) => cosine).map(({ at, cosine }) => [
    at,
    MEANING.sense * ramp(cosine, bounds),
  ]);
}

/** The tables that have a name or a word which means much the same as a word of the question. */
export function nearWordFinding(
  { stem, from, to, isName }: TellingWord,
  vector: Vector,
  { wordiness }: Question,
  sources: (EmbeddedSource & { standings: Float32Array })[],
): Finding {
  const matches = new Matches(sources.map(({ source }) => source));
  for (const { source, vectors, standings } of sources) {
    const { names, words } = vectors.short;
    const note = (node: Node, fit: number, trust: number): void => {
      const context = 1 + MEANING.context * (standings[node.id]! - 1.5);
      const weighed = fit * Math.min(1.5, Math.max(0.1, context));
      matches.note(source, node, weighed, trust, 0);
    };
    for (const [id, strength] of nearest(names, vector, MEANING.nearName, MOST.names))
      note(source.index.graph.nodes[id]!, strength, strength ** MEANING.doubt);
    for (const [at, strength] of nearest(words, vector, MEANING.nearWord, MOST.words)) {
      if (vectors.stems[at] === stem) continue;
      const trust = strength ** MEANING.doubt;
      for (const { term } of source.index.senses.exactly(vectors.stems[at]!))
        for (const { field, weight, nodes } of term.phrases) {
          const isOfTable = field === 'name' || field === 'title';
          const least = isOfTable ? PARTIAL.name : PART_OF_COLUMN;
          const fit = strength * FIELD[field] * (least + ((1 - least) * term.weight) / weight);
          for (const node of nodes) note(node, isOfTable ? fit : fit * node.narrowness, trust);
        }
    }
  }
  const weight = (isName ? WORD.capitalised : 1) * Math.exp(-GAIN.whenLong * wordiness);
  return {
    words: { from, to },
    pointers: matches.pointers(weight / (to - from)),
  };
}
