import { ownerOf, type Call, type Deadline } from '@hintgate/protocol';
import { addProvenance, expected, type Outcome, type Provenance } from './outcome';
import type { InputPorts, PlanStep, StepRequest } from './plan-step';

export type StepResult<T> = Outcome<T> & { provenance: Provenance };

/** Most lists of steps have one, and gathering that would cost more than many steps do. */
export const allOf = (running: Promise<unknown>[]): Promise<unknown> =>
  running.length === 1 ? running[0]! : Promise.all(running);

/** Runs one request's steps: each once, and each as soon as those that it needs have ended. */
export class Execution {
  readonly #started = new Map<PlanStep, Promise<StepResult<unknown>>>();
  readonly #ended = new Map<PlanStep, StepResult<unknown>>();
  readonly #owner: string;

  constructor(
    private readonly request: StepRequest,
    private readonly call: Call,
    private readonly sourceDeadline: Deadline,
    private readonly ports: InputPorts,
  ) {
    this.#owner = ownerOf(call.caller);
  }

  /** Starts the step unless it has started. It rejects only for a bug of ours. */
  run(step: PlanStep): Promise<StepResult<unknown>> {
    let result = this.#started.get(step);
    if (!result) this.#started.set(step, (result = this.#perform(step)));
    return result;
  }

  /** A step that has not ended has run out of time. */
  resultOf<T>(step: PlanStep<T>): StepResult<T> {
    const result = this.#ended.get(step);
    return (result ?? {
      error: this.call.deadline.reason,
      provenance: { cached: false },
    }) as StepResult<T>;
  }

  async #perform(step: PlanStep): Promise<StepResult<unknown>> {
    const unended = step.needs.filter((need) => !this.#ended.has(need));
    if (unended.length > 0) await allOf(unended.map((need) => this.run(need)));
    const needs = step.needs.map((need) => this.resultOf(need));
    const provenance: Provenance = { cached: true };
    for (const need of needs) addProvenance(provenance, need.provenance);

    const span = this.call.span.child(step.id);
    const context = {
      request: this.request,
      work: { deadline: this.sourceDeadline, span, owner: this.#owner },
      requestDeadline: this.call.deadline,
      provenance,
    };
    let result: StepResult<unknown>;
    try {
      const ports = step.kind === 'input' ? this.ports : undefined;
      result = { value: await step.run(needs, context, ports), provenance };
    } catch (error) {
      result = { error: expected(error), provenance };
    }
    span.end(result.error);
    this.#ended.set(step, result);
    return result;
  }
}
