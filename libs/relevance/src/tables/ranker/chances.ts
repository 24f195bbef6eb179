import type { Candidate } from './candidates';

const NONE = -1;

/** The chance that a question needs each table. A table that was given none has 0. */
export class Chances {
  /** Those that were given one, in that order. */
  readonly tables: Candidate[] = [];
  private readonly byPlace: number[] = [];

  get top(): number {
    return this.byPlace.reduce((most, chance) => Math.max(most, chance), 0);
  }

  has({ place }: Candidate): boolean {
    return place < this.byPlace.length && this.byPlace[place] !== NONE;
  }

  of(candidate: Candidate): number {
    return this.has(candidate) ? this.byPlace[candidate.place]! : 0;
  }

  set(candidate: Candidate, chance: number): void {
    if (!this.has(candidate)) this.tables.push(candidate);
    while (this.byPlace.length < candidate.place) this.byPlace.push(NONE);
    this.byPlace[candidate.place] = chance;
  }

  /** Gives the table at least this chance. */
  raise(candidate: Candidate, chance: number): void {
    this.set(candidate, Math.max(this.of(candidate), chance));
  }
}
