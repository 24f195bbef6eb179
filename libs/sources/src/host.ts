import {
  Deadline,
  HintgateError,
  messageOf,
  Span,
  type Dispatcher,
  type Logger,
  type Operation,
  type Output,
  type Review,
  type Source,
  type SourceInfo,
  type Step,
  type Work,
} from '@hintgate/protocol';
import type { ConfiguredSource } from './describe';
import { HostedSource } from './hosted-source';
import { kindOf } from './kinds';

/** After a change of config, how long the old sources go on serving requests that began before. */
export const RETIREMENT_MS = 30_000;

/** Runs steps on this process's own sources: the embedded dispatcher, and the inside of a worker. */
export class SourceHost implements Dispatcher {
  readonly #byRevision = new Map<string, HostedSource>();
  readonly #retiring = new Map<HostedSource, NodeJS.Timeout>();

  constructor(private readonly log: Logger) {}

  /** Opens the sources that are new, and retires those that are gone. */
  configure(sources: ConfiguredSource[], folder: string): void {
    const known = new Set(this.#byRevision.values());
    const current = new Map<string, HostedSource>();
    const open = (name: string): Promise<Source> =>
      current.get(name)?.open() ?? Promise.reject(notHosted(name));
    for (const { info, settings } of sources) {
      const hosted =
        this.#byRevision.get(info.revision) ??
        new HostedSource(info, async () =>
          kindOf(settings).open(settings, { info, folder, log: this.log, open }),
        );
      clearTimeout(this.#retiring.get(hosted));
      this.#retiring.delete(hosted);
      this.#byRevision.set(info.revision, hosted);
      current.set(info.name, hosted);
    }
    for (const hosted of this.#byRevision.values()) {
      const source = hosted.info.name;
      const isNew = !known.has(hosted);
      if (current.get(source) === hosted) {
        hosted.open().then(
          () => (isNew ? this.#warnOfRole(hosted) : undefined),
          (error: unknown) => {
            this.log.warn({ source, error: messageOf(error) }, 'A source could not be opened');
          },
        );
      } else if (!this.#retiring.has(hosted)) {
        const grace = RETIREMENT_MS + hosted.info.timeoutMs;
        this.#retiring.set(hosted, setTimeout(() => void this.#close(hosted), grace).unref());
      }
    }
  }

  run<Op extends Operation>(step: Step<Op>, work: Work): Promise<Output<Op>> {
    return (
      this.#byRevision.get(step.revision)?.run(step, work) ?? Promise.reject(notHosted(step.source))
    );
  }

  review({ name: source, revision, timeoutMs }: SourceInfo): Promise<Review> {
    const deadline = new Deadline(timeoutMs);
    const work = { deadline, span: new Span('review'), owner: '' };
    return this.run({ source, revision, op: 'review', input: null }, work).finally(() =>
      deadline.release(),
    );
  }

  async close(): Promise<void> {
    await Promise.all([...this.#byRevision.values()].map((hosted) => this.#close(hosted)));
  }

  /** Tells of an unsafe role before any caller meets it. A server that is down is reported by its users. */
  async #warnOfRole({ info }: HostedSource): Promise<void> {
    const { refusal } = await this.review(info).catch((): Review => ({}));
    if (refusal) this.log.warn({ source: info.name, reason: 'unsafe_role' }, refusal);
  }

  async #close(hosted: HostedSource): Promise<void> {
    clearTimeout(this.#retiring.get(hosted));
    this.#retiring.delete(hosted);
    this.#byRevision.delete(hosted.info.revision);
    await hosted.close().catch((error: unknown) => {
      this.log.warn(
        { source: hosted.info.name, error: messageOf(error) },
        'A source did not close',
      );
    });
  }
}

function notHosted(source: string): HintgateError {
  return new HintgateError('unavailable', 'no_worker', `Source "${source}" is not served here.`, {
    source,
  });
}
