import { isUnspaced, termsOf } from '../terms';
import type { Candidate, Candidates } from './candidates';
import { type Clue, cluesIn } from './clues';
import { type NamedValues, namedValues } from './named-values';
import { wordsOf } from './question';
import type { RankedSource } from './selection';
import type { Phrase, Term } from './term-index';
import { WEIGHTS } from './weights';

export interface Evidence {
  /** How many parts the question has: its words, then its terms that past questions had. */
  parts: number;
  clues: Clue[];
  values: NamedValues[];
}

const LEAST_PAST_SHARE = 0.03;

/** The tables that one clue points to. The more there are, the less it says of each. */
class Hits {
  private readonly hit: Candidate[] = [];

  constructor(private readonly tableCount: number) {}

  add(candidate: Candidate, strength: number, outer = 1): void {
    const known = candidate.strength;
    if (strength > known) candidate.outer = outer;
    if (known === 0) this.hit.push(candidate);
    candidate.strength = Math.max(known, strength) + WEIGHTS.repeat * Math.min(known, strength);
  }

  settle(from: number, to: number, weight: number): void {
    let mass: number = WEIGHTS.massFloor;
    for (const { strength } of this.hit) mass += strength ** WEIGHTS.massPower;
    const rarity = (this.tableCount + WEIGHTS.unseen) / mass;
    const linear = WEIGHTS.linear * Math.log1p(rarity);
    for (let candidate = this.hit.pop(); candidate; candidate = this.hit.pop()) {
      const { strength } = candidate;
      const gain =
        weight *
        candidate.outer *
        (WEIGHTS.logs * Math.log(1 + WEIGHTS.sharp * strength * rarity) + linear * strength);
      for (let part = from; part < to; part++) candidate.explain(part, gain);
      candidate.strength = 0;
    }
  }
}

/** How much of a phrase the question has, around a clue that stands for one of its terms. */
function coverageOf(phrase: Phrase, term: Term, around: number): number {
  let covered = 0;
  for (const other of phrase.terms)
    covered +=
      other.weight *
      (other === term ? 1 : other.asked * (other.places & around ? 1 : WEIGHTS.apart));
  return covered / phrase.weight;
}

function weighClues(
  clues: Clue[],
  sources: RankedSource[],
  candidates: Candidates,
  hits: Hits,
): void {
  for (const { senses, places } of clues)
    for (const found of senses)
      for (const { term, strength } of found) {
        term.asked = Math.max(term.asked, strength ** WEIGHTS.askedPower);
        term.places |= places;
      }
  for (const { senses, from, to, weight, places } of clues) {
    const around = places | (places << 1) | (places >>> 1) | (places << 2) | (places >>> 2);
    for (let at = 0; at < sources.length; at++) {
      for (const { term, strength } of senses[at]!) {
        const outer = strength ** WEIGHTS.outer;
        for (const phrase of term.phrases) {
          const coverage = coverageOf(phrase, term, around);
          const least = phrase.field === 'name' ? WEIGHTS.partialName : WEIGHTS.partial;
          const fit =
            strength *
            WEIGHTS[phrase.field] *
            (least + (1 - least) * coverage ** WEIGHTS.coveragePower);
          if (fit < WEIGHTS.faint) continue;
          const ofColumn = phrase.field === 'column' || phrase.field === 'keyColumn';
          const named =
            phrase.field === 'name'
              ? Math.min(1, weight / (from + 1 < to ? WEIGHTS.pair : 1)) *
                strength ** WEIGHTS.namedPower *
                coverage ** 2
              : 0;
          for (const node of phrase.nodes) {
            const candidate = candidates.of(sources[at]!, node);
            if (named > candidate.named) candidate.named = named;
            hits.add(candidate, ofColumn ? fit * node.narrowness : fit, outer);
          }
        }
      }
    }
    hits.settle(from, to, weight);
  }
  for (const { senses } of clues)
    for (const found of senses) for (const { term } of found) term.asked = term.places = 0;
}

/** Credits the tables that queries with this term read more often than other queries did. */
function weighPast(term: string, part: number, source: RankedSource, candidates: Candidates): void {
  const { total, tables } = source.usage.withTerm(term);
  const weight = WEIGHTS.past * (isUnspaced(term) ? WEIGHTS.pastGram : 1);
  for (const [table, count] of tables) {
    const share = count / (total + WEIGHTS.pastDoubt);
    const candidate = share < LEAST_PAST_SHARE ? undefined : candidates.named(source, table);
    if (!candidate) continue;
    const usual = (candidate.uses + WEIGHTS.pastFloor) / (source.usage.size + WEIGHTS.pastUnseen);
    candidate.explain(part, weight * Math.log(share / usual) * share ** WEIGHTS.pastPower);
  }
}

/** Gives each table that the question points to its gains. */
export function gatherEvidence(
  question: string,
  sources: RankedSource[],
  candidates: Candidates,
): Evidence {
  const words = wordsOf(question);
  const hits = new Hits(sources.reduce((sum, { index }) => sum + index.tables.length, 0));
  const clues = cluesIn(
    words,
    sources.map(({ index }) => index.terms),
  );
  weighClues(clues, sources, candidates, hits);

  const values = namedValues(words, sources);
  for (const { from, to, found } of values) {
    for (const { source, stored, strength } of found) {
      const candidate = candidates.named(source, stored.table);
      if (candidate) hits.add(candidate, strength);
    }
    hits.settle(from, to, to - from > 1 ? WEIGHTS.longValue : 1);
  }

  let parts = words.length;
  if (sources.some(({ usage }) => usage.size > 0)) {
    for (const term of new Set(termsOf(question).slice(0, 200))) {
      for (const source of sources) weighPast(term, parts, source, candidates);
      parts++;
    }
  }
  return { parts, clues, values };
}
