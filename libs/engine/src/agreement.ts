import type { ParamSpec, Section } from '@hintgate/protocol';
import type { Database } from './database/database';
import type { Focus } from './database/focus';
import type { Hint } from './hint';
import type { inputsOf, PlanStep } from './plan-step';
import type { Skill } from './skill';

export interface AgreedHint {
  hint: Hint;
  required: boolean;
  step: PlanStep<Section>;
  sources: string[];
}

/** What a request will get. Requests that differ only in their question or statement share one. */
export interface Agreement {
  hints: AgreedHint[];
  /** The caller named none, so the gateway chose. */
  defaulted: boolean;
  skill: Skill | undefined;
  /** Params beyond the common ones. */
  params: Record<string, ParamSpec>;
  /** The databases that the request ranks together, and the step that does so. */
  databases: Database[];
  focus: PlanStep<Focus>;
  /** Where the caller's statement runs. */
  target: Database | undefined;
  plan: PlanStep[];
  inputs: ReturnType<typeof inputsOf>;
  facts: { hints: string[]; sources: string[] };
}
