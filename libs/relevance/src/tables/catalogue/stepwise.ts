import { Pace } from '@hintgate/text/pace';

/** Long work, which yields wherever it may be interrupted. */
export type Steps<T> = Generator<void, T>;

/** A value that is built once: between other requests if there is time, and otherwise at once. */
export class Stepwise<T> {
  private built?: T;
  private building?: Promise<void>;

  constructor(private readonly steps: Steps<T>) {}

  get value(): T {
    while (this.built === undefined) this.step();
    return this.built;
  }

  /** Undefined once the value is there. */
  prepare(): Promise<void> | undefined {
    return this.built === undefined ? (this.building ??= this.build()) : undefined;
  }

  *remainingSteps(): Steps<T> {
    while (this.built === undefined) yield this.step();
    return this.built;
  }

  private async build(): Promise<void> {
    const pace = new Pace();
    for (const _step of this.remainingSteps()) if (pace.due) await pace.pause();
  }

  private step(): void {
    const { done, value } = this.steps.next();
    if (!done) return;
    if (value === undefined) throw new Error('The index of the catalogue could not be built.');
    this.built = value;
  }
}

export function* mapInSteps<T, U>(items: T[], change: (item: T, at: number) => U): Steps<U[]> {
  const changed: U[] = [];
  for (const item of items) {
    changed.push(change(item, changed.length));
    yield;
  }
  return changed;
}
