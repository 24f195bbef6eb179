import type { Work } from '@hintgate/protocol';
import type { Outcome } from './outcome';
import type { ContextRequest } from './request';

export interface StepContext {
  request: ContextRequest;
  work: Work;
  /** The outcome of a task in `needs`. */
  outcomeOf: <T>(task: Task<T>) => Outcome<T>;
}

/** What one step of a plan does. Hints that need the same task share it, so it runs once. */
export interface Task<T = unknown> {
  id: string;
  needs: Task[];
  /** Whether it reads from a source, which in team mode a worker does. */
  touchesSource: boolean;
  run(step: StepContext): T | Promise<T>;
}

export interface PlanStep {
  id: string;
  needs: string[];
  runs_on: 'gateway' | 'worker';
}

/** The steps that `goals` expand to, as plain data, each after those that it needs. */
export function planOf(goals: Task[], sourcesRunOn: PlanStep['runs_on']): PlanStep[] {
  const steps = new Map<string, PlanStep>();
  const add = ({ id, needs, touchesSource }: Task): void => {
    if (steps.has(id)) return;
    needs.forEach(add);
    steps.set(id, {
      id,
      needs: needs.map((need) => need.id),
      runs_on: touchesSource ? sourcesRunOn : 'gateway',
    });
  };
  goals.forEach(add);
  return [...steps.values()];
}
