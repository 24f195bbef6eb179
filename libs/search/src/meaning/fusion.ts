import type { Candidate } from '../ranking/candidates';

export const MEANING = {
  /** A document that has no word of the question must be this like it. */
  alone: 0.35,
  /** Likeness counts from here. */
  floor: 0.2,
  /** What each unit above that is worth, where a match of all the question's words is about 1. */
  weight: 1.5,
};

export interface ScoredCandidate extends Candidate {
  /** `matched` is the weight of the question's terms that the part has. */
  parts: (Candidate['parts'][number] & { score: number; matched: number })[];
}

/**
 * Adds to each part's score by words what its likeness to the question is worth. `asked` is the
 * weight of all the question's terms. A part that has no vector, such as an item's or a new one,
 * is taken to be as alike as any that it beats by words, so that it loses no place for that.
 */
export function addMeaning(candidates: ScoredCandidate[], asked: number): void {
  let assumed = 0;
  for (const part of candidates.flatMap(({ parts }) => parts).sort((a, b) => a.score - b.score)) {
    const { likeness = part.score > 0 ? assumed : 0 } = part.nearest ?? {};
    if (part.score > 0) assumed = Math.max(assumed, likeness);
    const added = MEANING.weight * (asked || 1) * Math.max(0, likeness - MEANING.floor);
    // Where words say little, they cannot tell which sentences to show.
    if (part.nearest && added > 2 * part.score) part.shown = part.nearest;
    part.score += added;
  }
}
