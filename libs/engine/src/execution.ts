import { HintgateError, type Caller, type Span } from '@hintgate/protocol';
import type { Outcome } from './outcome';
import type { Task } from './plan';
import type { ContextRequest } from './request';

interface Progress {
  outcome: Outcome<unknown> | undefined;
  /** Called when it ends. */
  waiters: (() => void)[];
}

/**
 * Runs one request's tasks: each once, and each as soon as those that it needs have ended. Most are
 * answered from memory, so a task that does not wait costs no promise.
 */
export class Execution {
  readonly #progress = new Map<Task, Progress>();
  readonly #owner: string;
  /** What was thrown that is not a HintgateError: a bug of ours, which fails the request. */
  #bug: { thrown: unknown } | undefined;
  /** Ends the wait that is going on. */
  #wake: (() => void) | undefined;

  constructor(private readonly request: ContextRequest) {
    this.#owner = ownerOf(request.call.caller);
  }

  /** A task that has not ended has run out of time. */
  readonly outcomeOf = <T>(task: Task<T>): Outcome<T> =>
    (this.#progress.get(task)?.outcome ?? {
      error: this.request.call.deadline.reason,
    }) as Outcome<T>;

  /**
   * Starts the tasks, and waits until all have ended, well or badly. It waits no longer than the
   * deadline or `limitMs`, nor after `vital` has failed. With nothing to wait for, it returns nothing.
   */
  run(
    tasks: Task[],
    { limitMs, vital }: { limitMs?: number; vital?: Task } = {},
  ): Promise<void> | undefined {
    let finish: (() => void) | undefined;
    let finished = false;
    const wake = (): void => {
      finished = true;
      finish?.();
    };
    this.#wake = wake;
    this.#afterAll(tasks, wake);
    if (vital && tasks.length > 1)
      this.#afterAll([vital], () => this.outcomeOf(vital).error && wake());
    if (this.#bug) throw this.#bug.thrown;
    if (finished) return undefined;
    return new Promise((resolve, reject) => {
      const timer = limitMs === undefined ? undefined : setTimeout(wake, limitMs);
      finish = () => {
        clearTimeout(timer);
        if (this.#bug) reject(this.#bug.thrown);
        else resolve();
      };
      this.request.call.deadline.onAbort(wake);
    });
  }

  #afterAll(tasks: Task[], then: () => void): void {
    let left = 1;
    const countDown = (): void => {
      if (--left === 0) then();
    };
    for (const task of tasks) {
      const progress = this.#progress.get(task) ?? this.#add(task);
      if (progress.outcome) continue;
      left++;
      progress.waiters.push(countDown);
    }
    countDown();
  }

  #add(task: Task): Progress {
    const progress: Progress = { outcome: undefined, waiters: [] };
    this.#progress.set(task, progress);
    if (task.needs.length === 0) this.#start(task, progress);
    else this.#afterAll(task.needs, () => this.#start(task, progress));
    return progress;
  }

  #start(task: Task, progress: Progress): void {
    const { request, outcomeOf } = this;
    const span = request.call.span.child(task.id);
    let result: unknown;
    try {
      result = task.run({
        request,
        work: { deadline: request.patience, span, owner: this.#owner },
        outcomeOf,
      });
    } catch (thrown) {
      return this.#fail(progress, span, thrown);
    }
    if (!(result instanceof Promise)) return this.#end(progress, span, { value: result });
    result.then(
      (value: unknown) => this.#end(progress, span, { value }),
      (thrown: unknown) => this.#fail(progress, span, thrown),
    );
  }

  #fail(progress: Progress, span: Span, thrown: unknown): void {
    if (thrown instanceof HintgateError) return this.#end(progress, span, { error: thrown });
    this.#bug ??= { thrown };
    this.#wake?.();
  }

  #end(progress: Progress, span: Span, outcome: Outcome<unknown>): void {
    progress.outcome = outcome;
    span.end(outcome.error);
    for (const waiter of progress.waiters) waiter();
  }
}

const owners = new WeakMap<Caller, string>();

/** The same string each time, since queues look it up for every step. */
function ownerOf(caller: Caller): string {
  let owner = owners.get(caller);
  if (owner === undefined) owners.set(caller, (owner = `${caller.tenant}/${caller.name}`));
  return owner;
}
