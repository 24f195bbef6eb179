import type { Candidate, Candidates } from './candidates';

/** It is no whole number, so that the list holds fractions from the start. */
const NONE = -0.5;

/** The chance that a question needs each table. A table that was given none has 0. */
export class Chances {
  /** Those that were given one, in that order. */
  readonly tables: Candidate[] = [];
  private readonly byPlace: number[];

  constructor(candidates: Candidates) {
    this.byPlace = Array<number>(candidates.tableCount).fill(NONE);
  }

  get top(): number {
    return this.byPlace.reduce((most, chance) => (chance > most ? chance : most), 0);
  }

  of({ place }: Candidate): number {
    const chance = this.byPlace[place]!;
    return chance === NONE ? 0 : chance;
  }

  set(candidate: Candidate, chance: number): void {
    if (this.byPlace[candidate.place] === NONE) this.tables.push(candidate);
    this.byPlace[candidate.place] = chance;
  }

  add(candidate: Candidate, chance: number): void {
    this.set(candidate, this.of(candidate) + chance);
  }

  /** Gives the table at least this chance. */
  raise(candidate: Candidate, chance: number): void {
    this.set(candidate, Math.max(this.of(candidate), chance));
  }
}
