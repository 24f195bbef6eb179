import type { Caller, ContextParams, Deadline, Scope, Searcher, Work } from '@hintgate/protocol';
import type { Outcome, Provenance } from './outcome';

/** All that a step may know of a request. All of it is part of the key of a cached reply. */
export interface StepRequest extends Scope {
  caller: Pick<Caller, 'documents'>;
  params: ContextParams;
}

export interface StepContext {
  request: StepRequest;
  /** Its deadline comes early where there is a way to go on without a slow source. */
  work: Work;
  requestDeadline: Deadline;
  /** It starts as that of the step's needs, and each read from a source adds to it. */
  provenance: Provenance;
}

/** The ways out of the engine. Only an input step is handed them. */
export interface InputPorts {
  searcher: Searcher;
}

/** Equal versions mean equal content. Null means that nothing made from it may be reused. */
export interface Versioned {
  readonly version: string | null;
}

type Outcomes<Needs> = {
  [Place in keyof Needs]: Needs[Place] extends PlanStep<infer Value> ? Outcome<Value> : never;
};

interface Definition<Needs extends PlanStep[], Value> {
  /** Its name in `explain` and in traces. */
  id: string;
  /** `run` is given their outcomes, in this order, and has no way to ask for any other's. */
  needs: [...Needs];
  /** Whether it calls a source, which in team mode a worker does. */
  callsSource?: boolean;
  /** The sources that the reply and the audit log name for it. */
  sources?: string[];
  run(needs: Outcomes<Needs>, context: StepContext, ports: InputPorts): Value | Promise<Value>;
}

type DefinitionWithoutPorts<Needs extends PlanStep[], Value> = Omit<
  Definition<Needs, Value>,
  'run'
> & {
  run(needs: Outcomes<Needs>, context: StepContext): Value | Promise<Value>;
};

/** One step of a plan. Hints that need the same step share it, so it runs once for a request. */
export interface PlanStep<Value = unknown> {
  kind: 'input' | 'derived' | 'uncached';
  id: string;
  needs: PlanStep[];
  callsSource?: boolean;
  sources?: string[];
  run(needs: Outcome<unknown>[], context: StepContext, ports?: InputPorts): Value | Promise<Value>;
}

/**
 * A step that brings in state from outside the request. Each field of its value has a version,
 * and a cached reply is served only while every such version in its plan is unchanged. It runs
 * before the cache is asked, so it should be cheap.
 */
export function inputStep<Needs extends PlanStep[], Value extends Record<keyof Value, Versioned>>(
  definition: Definition<Needs, Value>,
): PlanStep<Value> {
  return { ...definition, kind: 'input' } as PlanStep<Value>;
}

/** A step whose value follows from the request and its needs alone. */
export function derivedStep<Needs extends PlanStep[], Value>(
  definition: DefinitionWithoutPorts<Needs, Value>,
): PlanStep<Value> {
  return { ...definition, kind: 'derived' } as PlanStep<Value>;
}

/** A step that reads what has no version. The reply of a plan that has one is never cached. */
export function uncachedStep<Needs extends PlanStep[], Value>(
  definition: DefinitionWithoutPorts<Needs, Value>,
): PlanStep<Value> {
  return { ...definition, kind: 'uncached' } as PlanStep<Value>;
}

/** The goals and all that they need: each step once, and after its needs. */
export function planOf(goals: PlanStep[]): PlanStep[] {
  return [...new Set(goals.flatMap((goal) => [...planOf(goal.needs), goal]))];
}

/** The sources that a step reads, and then those that its needs read. */
export function sourcesOf({ sources = [], needs }: PlanStep): string[] {
  return [...new Set([...sources, ...needs.flatMap(sourcesOf)])];
}

/** The steps whose versions a cached reply must match. Undefined where no reply may be cached. */
export function inputsOf(plan: PlanStep[]): PlanStep<Record<string, Versioned>>[] | undefined {
  if (plan.some(({ kind }) => kind === 'uncached')) return undefined;
  return plan.filter(({ kind }) => kind === 'input') as PlanStep<Record<string, Versioned>>[];
}
