import { expected, type Outcome } from './outcome';
import type { Task } from './plan';
import type { ContextRequest } from './request';

/** Runs one request's tasks: each once, and each as soon as those that it needs have ended. */
export class Execution {
  readonly #started = new Map<Task, Promise<void>>();
  readonly #outcomes = new Map<Task, Outcome<unknown>>();

  constructor(private readonly request: ContextRequest) {}

  /** A task that has not ended has run out of time. */
  readonly outcomeOf = <T>(task: Task<T>): Outcome<T> =>
    (this.#outcomes.get(task) ?? { error: this.request.call.deadline.reason }) as Outcome<T>;

  hasEnded(task: Task): boolean {
    return this.#outcomes.has(task);
  }

  /** Resolves when all have ended, well or badly. It rejects only for a bug. */
  run(tasks: Task[]): Promise<unknown> | undefined {
    const waits: Promise<void>[] = [];
    for (const task of tasks) {
      if (this.#outcomes.has(task)) continue;
      let started = this.#started.get(task);
      if (!started) this.#started.set(task, (started = this.#start(task)));
      waits.push(started);
    }
    return waits.length > 1 ? Promise.all(waits) : waits[0];
  }

  async #start(task: Task): Promise<void> {
    const needs = this.run(task.needs);
    if (needs) await needs;
    const { request, outcomeOf } = this;
    const span = request.call.span.child(task.id);
    const { tenant, name } = request.call.caller;
    const work = { deadline: request.patience, span, owner: `${tenant}/${name}` };
    try {
      const result = task.run({ request, work, outcomeOf });
      this.#outcomes.set(task, { value: result instanceof Promise ? await result : result });
      span.end();
    } catch (thrown) {
      const error = expected(thrown);
      this.#outcomes.set(task, { error });
      span.end(error);
    }
  }
}
