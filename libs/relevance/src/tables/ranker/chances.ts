import type { Candidate } from './candidates';

const NONE = -1;

/** The chance that a question needs each table. A table that was given none has 0. */
export class Chances {
  /** Those that were given one, in that order. */
  readonly tables: Candidate[] = [];
  private readonly byPlace: number[] = [];

  get top(): number {
    let top = 0;
    for (const chance of this.byPlace) if (chance > top) top = chance;
    return top;
  }

  of({ place }: Candidate): number {
    return place < this.byPlace.length ? Math.max(0, this.byPlace[place]!) : 0;
  }

  set(candidate: Candidate, chance: number): void {
    const { byPlace } = this;
    while (byPlace.length <= candidate.place) byPlace.push(NONE);
    if (byPlace[candidate.place] === NONE) this.tables.push(candidate);
    byPlace[candidate.place] = chance;
  }

  add(candidate: Candidate, chance: number): void {
    this.set(candidate, this.of(candidate) + chance);
  }

  /** Gives the table at least this chance. */
  raise(candidate: Candidate, chance: number): void {
    this.set(candidate, Math.max(this.of(candidate), chance));
  }
}
