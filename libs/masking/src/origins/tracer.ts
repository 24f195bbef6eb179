import type { Origin } from '@hintgate/protocol';
import type { TokenRange } from '@hintgate/sql/statement';
import { distinctOrigins, UNTRACED, type Value } from './value';

export interface Traced {
  origins: Origin[];
  /** The expressions that the value passes through. */
  ranges: TokenRange[];
}

/** Walks from the values of one statement to their origins, within a budget of steps. */
export class Tracer {
  readonly #inputs = new Map<Value, Value[]>();
  #steps = 0;
  #maxSteps = 0;

  /** Once all traces together have taken `maxSteps`, every value counts as untraceable. */
  trace(maxSteps: number, start: () => Value[]): Traced {
    this.#maxSteps = maxSteps;
    if (this.#steps > maxSteps) return { origins: [UNTRACED], ranges: [] };
    try {
      return this.#walk(start());
    } catch (error) {
      // The budget is spent, or the statement is nested deeper than the call stack.
      if (!(error instanceof RangeError)) throw error;
      this.#steps = Infinity;
      return { origins: [UNTRACED], ranges: [] };
    }
  }

  /** Ends the present trace if the budget is spent. */
  spend(steps: number): void {
    this.#steps += steps;
    if (this.#steps > this.#maxSteps)
      throw new RangeError('The statement is too intricate to trace.');
  }

  #walk(start: Value[]): Traced {
    const origins: Origin[] = [];
    const ranges: TokenRange[] = [];
    // Each value that is reached, and whether every way to it leads through a mixture.
    const reached = new Map(start.map((value) => [value, false]));
    for (const [value, isMixed] of reached) {
      if (value.range) ranges.push(value.range);
      for (const origin of value.origins ?? []) {
        origins.push(isMixed ? { ...origin, isMixed } : origin);
      }
      const inputs = this.#inputs.get(value) ?? value.inputs?.() ?? [];
      this.#inputs.set(value, inputs);
      this.spend(1 + inputs.length + (value.origins?.length ?? 0));
      const mixes = isMixed || value.mixes === true;
      for (const input of inputs) {
        // A value that is now reached unmixed is visited once more.
        if (reached.get(input) === true && !mixes) reached.delete(input);
        if (!reached.has(input)) reached.set(input, mixes);
      }
    }
    return { origins: distinctOrigins(origins), ranges };
  }
}
