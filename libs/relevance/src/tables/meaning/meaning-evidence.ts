import type { AskedVector } from '@hintgate/protocol';
import type { Evidence, Pointer } from '../evidence/evidence';
import { TELLING } from '../evidence/gains';
import type { Question } from '../evidence/question';
import type { Candidate } from '../ranker/candidates';
import { chanceOf, weightedSum } from '../weights';
import { ramp, type EmbeddedSource } from './meaning';
import { nearWordFinding, type EmbeddedWord } from './near-words';
import { meaningSigns, type MeaningSigns } from './signs';
import { standingsOf, type StandingSource } from './standings';
import { FINDING, REVISION } from './weights';

/** The standings from which a table is favoured, gains, has it among its reasons, and is a match. */
const FROM = { favour: 0.3, gain: 1, reason: 1.5, match: 2 };
/** A question less like every table than the first bound is about none. From the second it may be. */
const ON_TOPIC: [number, number] = [0.15, 0.25];

export interface EmbeddedQuestion {
  question: Question;
  asked: AskedVector;
  words: EmbeddedWord[];
}

export interface MeaningEvidence extends Evidence {
  /** What `revise` goes by, which a fit of its weights needs too. */
  signs: (...ranked: Parameters<NonNullable<Evidence['revise']>>) => [Candidate, MeaningSigns][];
}

function pointersTo(sources: StandingSource[]): Pointer[] {
  const pointers: Pointer[] = [];
  for (const { source, standings } of sources)
    for (const node of source.index.graph.nodes) {
      const standing = standings[node.id]!;
      if (standing <= FROM.favour) continue;
      const gain = FINDING.gain * Math.max(0, standing - FROM.gain);
      const favour = FINDING.favour * (standing - FROM.favour);
      pointers.push({ source, node, gain, favour, fit: gain > 0 ? standing / 5 : undefined });
    }
  return pointers;
}

/** The tables that are like the whole question in meaning, and those that are like one of its words. */
export function meaningEvidence(
  { question, asked, words }: EmbeddedQuestion,
  embedded: EmbeddedSource[],
): MeaningEvidence {
  const { sources, likest } = standingsOf(asked, embedded);
  const ofWords = words.map(({ word, vector }) => nearWordFinding(word, vector, question, sources));
  const findings = [{ pointers: pointersTo(sources) }, ...ofWords];
  const signs: MeaningEvidence['signs'] = (chances, candidates, all) => {
    const others = all.filter((one) => !findings.includes(one));
    return meaningSigns(sources, words, others, chances, candidates);
  };
  return {
    findings,
    isVague: true,
    isMatch: likest.standing * ramp(likest.likeness, ON_TOPIC) >= FROM.match,
    signs,
    revise(chances, candidates, all) {
      for (const [candidate, amounts] of signs(chances, candidates, all)) {
        const weights = REVISION[candidate.source.index.graph.hasRows ? 'withRows' : 'withoutRows'];
        const chance = chanceOf(weightedSum<string>(weights, amounts));
        chances.set(candidate, Math.max(candidate.least, chance));
      }
    },
    accountOf: (source, node) => ({
      reasons() {
        const standing = sources.find((one) => one.source === source)?.standings[node.id] ?? 0;
        const near = words.filter((_word, at) =>
          ofWords[at]!.pointers.some((one) => one.node === node && one.fit! >= TELLING),
        );
        return [
          ...(standing >= FROM.reason ? ['is like the question in meaning'] : []),
          ...near.map(({ word }) => `has a name like "${word.text}" in meaning`),
        ];
      },
    }),
  };
}
