import type { Vector } from '@hintgate/protocol';
import type { Node } from '../catalogue/node';
import type { Finding } from '../evidence/evidence';
import { Matches } from '../evidence/gains';
import type { Question } from '../evidence/question';
import { FIELD, GAIN, PARTIAL, SENSE, WORD } from '../weights';
import { ramp } from './meaning';
import type { StandingSource } from './standings';
import { FINDING } from './weights';

const MOST = { asked: 12, near: 12 };
const SHORTEST = { word: 3, character: 2 };
/** What is left of a sense when a column's name has other words too. */
const PART_OF_COLUMN = 0.15;
/** Words with this centred cosine count as synonyms do. */
const SYNONYMS_FROM = 0.8;
/** The power of a sense's strength by which it is trusted. */
const DOUBT = 0.3;
/** A near word counts for more in a table that is like the whole question, and for less in others. */
const CONTEXT = { weight: 0.5, neutral: 1.5, least: 0.1, most: 1.5 };

/** A word of a question that may say something of tables, and its place among the question's words. */
export interface TellingWord {
  text: string;
  stem: string;
  from: number;
  to: number;
  isName: boolean;
}

export interface EmbeddedWord {
  word: TellingWord;
  vector: Vector;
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

/** The tables that have a word which means much the same as a word of the question. */
export function nearWordFinding(
  { stem, from, to, isName }: TellingWord,
  vector: Vector,
  { wordiness }: Question,
  sources: StandingSource[],
): Finding {
  const matches = new Matches(sources.map(({ source }) => source));
  for (const { source, vectors, standings } of sources) {
    const note = (node: Node, fit: number, trust: number): void => {
      const context = 1 + CONTEXT.weight * (standings[node.id]! - CONTEXT.neutral);
      const weighed = fit * Math.min(CONTEXT.most, Math.max(CONTEXT.least, context));
      matches.note(source, node, weighed, trust, 0);
    };
    for (const { at, cosine } of vectors.short.words.near(vector).slice(0, MOST.near)) {
      const strength = SENSE.synonym * ramp(cosine, [FINDING.nearFrom, SYNONYMS_FROM]);
      if (strength === 0 || vectors.stems[at] === stem) continue;
      const trust = strength ** DOUBT;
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
