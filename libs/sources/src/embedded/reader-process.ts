import { fork, type ChildProcess } from 'node:child_process';
import type { Socket } from 'node:net';
import { constants, setPriority } from 'node:os';
import { HintgateError, steadyNow } from '@hintgate/protocol';
import { ReceivedColumns } from './column-lists';
import type { Job } from './job';
import type { FromReader, ToReader } from './messages';
import { childEnvironment, programPath } from './program';

/** With less time than this before its deadline, a job is not made to wait for a better moment. */
const TIME_TO_SPARE_MS = 1000;

export type ReaderState =
  | 'starting'
  | 'idle'
  /** It is running a batch of jobs that are taken to be quick. */
  | 'busy'
  /** It is left to one slow job. */
  | 'slow'
  /** As `slow`, at a low CPU priority. A process cannot raise that again, so it ends with the job. */
  | 'demoted'
  | 'ending';

export interface ReaderEvents {
  /** It has started, or has ended a batch. Its `jobs` are those that it skipped. */
  ready(reader: ReaderProcess): void;
  /** It ended without being told to. */
  died(reader: ReaderProcess, stderr: string): void;
}

/** The pool's handle on one child process. */
export class ReaderProcess {
  state: ReaderState = 'starting';
  /** The unanswered jobs of its batch. The first is running. */
  jobs: Job[] = [];
  /** Ticks of the pool's clock since it began the running job. */
  ticksOnJob = 0;
  isLoading = false;
  lastUsed = steadyNow();
  readonly ended: Promise<void>;
  readonly #child: ChildProcess;
  readonly #columns = new ReceivedColumns();

  constructor(
    program: string,
    private readonly events: ReaderEvents,
  ) {
    const child = (this.#child = fork(programPath(program), [String(process.pid)], {
      // With any flag of V8's own, Node would compile its built-in modules anew: 28 ms of a start.
      execArgv: ['--v8-pool-size=1'],
      env: childEnvironment(),
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    }));
    let stderr = '';
    child.on('message', (message: FromReader) => this.#receive(message));
    child.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + String(chunk)).slice(0, 4000)));
    child.on('error', (error) => (stderr = error.message));
    this.ended = new Promise((resolve) => {
      child.on('close', () => {
        resolve();
        if (this.state !== 'ending') events.died(this, stderr);
      });
    });
    // An idle reader does not keep the program alive. While there is work, the pool's clock does.
    for (const handle of this.#handles) handle?.unref();
  }

  get isSlow(): boolean {
    return this.state === 'slow' || this.state === 'demoted';
  }

  get isWorking(): boolean {
    return this.state === 'busy' || this.isSlow;
  }

  tell(message: ToReader): void {
    // Sending fails only when the process is gone, which its `close` event reports.
    if (this.#child.connected) this.#child.send(message, () => {});
  }

  run(jobs: Job[], state: 'busy' | 'slow'): void {
    this.jobs = jobs;
    this.state = state;
    const sent = jobs.map(({ id, request, work }) => {
      return { id, request, canWait: work.deadline.remainingMs > TIME_TO_SPARE_MS };
    });
    this.tell({ type: 'batch', jobs: sent });
  }

  demote(): void {
    this.state = 'demoted';
    try {
      if (this.#child.pid) setPriority(this.#child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It has just ended, or already has a lower priority.
    }
  }

  /** With `exit` it closes its databases first, which it can do only between batches. */
  end(how: 'exit' | 'kill'): void {
    this.state = 'ending';
    for (const handle of this.#handles) handle?.ref();
    if (how === 'exit') this.tell({ type: 'exit' });
    else this.#child.kill('SIGKILL');
  }

  get #handles(): ({ ref(): void; unref(): void } | null | undefined)[] {
    return [this.#child, this.#child.channel, this.#child.stderr as Socket | null];
  }

  #receive(message: FromReader): void {
    if (this.state === 'ending') return;
    if (message.type === 'started') return this.events.ready(this);
    if (message.type === 'loading') {
      this.isLoading = message.isLoading;
      if (!message.isLoading) this.ticksOnJob = 0;
      return;
    }
    const { id, outcome, endsBatch } = message;
    this.#columns.unpack(outcome);
    // The pool may have taken the job back, to give it to another reader.
    const job = this.jobs[0]?.id === id ? this.jobs.shift() : undefined;
    if (outcome.status === 'done') job?.resolve(outcome.result);
    else job?.fail(HintgateError.fromJSON(outcome.error));
    this.ticksOnJob = 0;
    this.lastUsed = steadyNow();
    if (endsBatch) this.events.ready(this);
  }
}
