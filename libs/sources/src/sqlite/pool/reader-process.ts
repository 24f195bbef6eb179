import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { createRequire } from 'node:module';
import type { Socket } from 'node:net';
import { constants, setPriority } from 'node:os';
import { HintgateError, steadyNow, type Work } from '@hintgate/protocol';
import { columnRestorer } from '../repeated-columns';
import { lineSplitter } from '../lines';
import type { Loading, Message, Reply } from '../messages';

export interface Job {
  file: number;
  /** Its message, ready to send. */
  line: string;
  work: Work;
  /** Nothing but its deadline bounds its work: it is a caller's statement, or a view. */
  mayRunAway: boolean;
  /** The longest that it may run, not counting its wait. */
  limitMs: number | undefined;
  /** Counts up, in the order of arrival. */
  id: number;
  /** A reader has died under it once. */
  crashed: boolean;
  /** It was stopped to make room, and starts again only in a reader of its own. */
  evicted: boolean;
  resolve(result: never): void;
  reject(error: HintgateError): void;
}

export interface ReaderEvents {
  /** It can take work again, and gives back the jobs that it skipped. */
  free(reader: ReaderProcess, skipped: Job[]): void;
  /** It ended by itself. */
  died(reader: ReaderProcess, stderr: string): void;
}

export const lineOf = (message: Message): string => `${JSON.stringify(message)}\n`;

/** One child process, and the jobs that were sent to it. It runs them in order. */
export class ReaderProcess {
  /** The first is running. A gap is a job that was sent, but whose reply nobody wants. */
  jobs: (Job | undefined)[] = [];
  /** A `slow` one gets no more jobs. A `demoted` one also has a low priority, and only one life. */
  state: 'starting' | 'free' | 'slow' | 'demoted' = 'starting';
  /** Ticks of the pool's clock since the first job began, and since there last was none. */
  ticksOnJob = 0;
  ticksBusy = 0;
  /** It is taking in a schema, which every other reader would have to do too. */
  isLoading = false;
  lastUsed = steadyNow();
  readonly closed: Promise<void>;
  readonly #child: ChildProcessWithoutNullStreams;
  readonly #restoreColumns = columnRestorer();
  #killed = false;

  constructor(readonly events: ReaderEvents) {
    const program = createRequire(import.meta.url).resolve('#dist/sqlite-reader.js');
    const child = (this.#child = spawn(
      process.execPath,
      ['--max-semi-space-size=2', program, String(process.pid)],
      { env: { ...process.env, NODE_OPTIONS: '' }, windowsHide: true },
    ));
    let stderr = '';
    const linesOf = lineSplitter();
    child.stdout.setEncoding('utf8').on('data', (chunk: string) => {
      for (const line of linesOf(chunk))
        if (!this.#killed) this.#receive(JSON.parse(line) as Reply | Loading);
    });
    child.stderr.on('data', (chunk: Buffer) => (stderr = (stderr + String(chunk)).slice(0, 4000)));
    // A write fails only when the process is gone, which `close` reports.
    child.stdin.on('error', () => {});
    child.on('error', (error) => (stderr = error.message));
    this.closed = new Promise((resolve) => {
      child.on('close', () => {
        resolve();
        if (!this.#killed) events.died(this, stderr);
      });
    });
    // While there is work, the pool's clock keeps the program alive.
    for (const handle of [child, child.stdin, child.stdout, child.stderr])
      (handle as Socket).unref();
  }

  get isSlow(): boolean {
    return this.state === 'slow' || this.state === 'demoted';
  }

  tell(message: Message): void {
    this.#child.stdin.write(lineOf(message));
  }

  send(jobs: Job[]): void {
    let lines = '';
    for (const job of jobs) {
      this.jobs.push(job);
      lines += job.line;
    }
    this.#child.stdin.write(lines);
  }

  /** Takes back the jobs from `position` on. */
  recall(position: number): Job[] {
    const recalled = this.jobs.slice(position).filter((job) => job !== undefined);
    this.jobs.fill(undefined, position);
    return recalled;
  }

  demote(): void {
    this.state = 'demoted';
    try {
      if (this.#child.pid) setPriority(this.#child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It has just ended, or already has a lower priority.
    }
  }

  kill(): void {
    this.#killed = true;
    for (const handle of [this.#child, this.#child.stdout]) (handle as Socket).ref();
    this.#child.kill('SIGKILL');
  }

  #receive(reply: Reply | Loading): void {
    if (typeof reply === 'boolean') {
      this.isLoading = reply;
      if (!reply) this.ticksOnJob = 0;
      return;
    }
    const [paused, result, error] = reply;
    this.#restoreColumns(result);
    if (this.state !== 'starting') {
      const job = this.jobs.shift();
      if (error) job?.reject(HintgateError.fromJSON(error));
      else job?.resolve(result as never);
    }
    const skipped = paused ? this.recall(0) : undefined;
    if (paused) {
      this.jobs = [];
      this.tell(['resume']);
    }
    this.ticksOnJob = 0;
    if (this.jobs.length > 0) return;
    if (!skipped?.length) this.ticksBusy = 0;
    if (paused || this.state !== 'free') this.events.free(this, skipped ?? []);
  }
}
