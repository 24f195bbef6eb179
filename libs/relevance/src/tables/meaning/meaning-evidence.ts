import type { AskedVector, Vector } from '@hintgate/protocol';
import type { Evidence, Pointer } from '../evidence/evidence';
import { TELLING } from '../evidence/gains';
import type { Question } from '../evidence/question';
import { MEANING, type EmbeddedSource } from './meaning';
import { nearWordFinding, type TellingWord } from './near-words';
import { standingsOf } from './standings';

/** A table that stands out this far has that among its reasons. */
const NOTABLE = 1.5;

export interface EmbeddedQuestion {
  question: Question;
  asked: AskedVector;
  words: { word: TellingWord; vector: Vector }[];
}

/** The tables that are like the whole question in meaning, and those that are like one of its words. */
export function meaningEvidence(
  { question, asked, words }: EmbeddedQuestion,
  embedded: EmbeddedSource[],
): Evidence {
  const all = standingsOf(asked, embedded);
  const sources = embedded.map((one, at) => ({ ...one, standings: all[at]! }));
  const pointers: Pointer[] = [];
  for (const { source, standings } of sources)
    for (const node of source.index.graph.nodes) {
      const standing = standings[node.id]!;
      if (standing <= MEANING.favourFrom) continue;
      const gain = MEANING.gain * Math.max(0, standing - MEANING.gainFrom);
      const favour = MEANING.favour * (standing - MEANING.favourFrom);
      pointers.push({ source, node, gain, favour, fit: gain > 0 ? standing / 5 : undefined });
    }
  const ofWords = words.map(({ word, vector }) => nearWordFinding(word, vector, question, sources));
  return {
    findings: [{ pointers }, ...ofWords],
    accountOf: (source, node) => ({
      reasons() {
        const standing = sources.find((one) => one.source === source)?.standings[node.id] ?? 0;
        const near = words.filter((_word, at) =>
          ofWords[at]!.pointers.some((one) => one.node === node && one.fit! >= TELLING),
        );
        return [
          ...(standing >= NOTABLE ? ['is like the question in meaning'] : []),
          ...near.map(({ word }) => `has a name like "${word.text}" in meaning`),
        ];
      },
    }),
  };
}
