import { on } from 'node:events';
import { HintgateError, messageOf } from '@hintgate/protocol/errors';
import { SentColumns } from './column-lists';
import type { EmbeddedSettings, OpenDatabase, ReadContext, SetLoading } from './engine';
import {
  MEMORY_LIMIT_MB,
  type FromReader,
  type Outcome,
  type SentJob,
  type ToReader,
} from './messages';
import { Watchdog } from './watchdog';

/** A batch ends after this long, so that the pool can let other callers' jobs go first. */
const BATCH_MS = 8;

/** One source inside a reader: its reads by name, and the rest of an `OpenDatabase`. */
type OpenSource = Record<string, (input: never, context: ReadContext) => unknown> &
  Pick<OpenDatabase, 'endRun' | 'release' | 'close'>;

/** Waits until the message has left, since the next job may block this process for a long time. */
const send = (message: FromReader): Promise<unknown> =>
  new Promise((resolve) => process.send?.(message, resolve));

const setLoading: SetLoading = (isLoading) => void send({ type: 'loading', isLoading });

const sentColumns = new SentColumns();

/** A source is opened by its first read, so that a failure to open it fails only that read. */
interface KnownSource {
  open(): OpenSource;
  opened?: OpenSource;
}

export async function perform(known: KnownSource, { request, canWait }: SentJob): Promise<Outcome> {
  try {
    const source = (known.opened ??= known.open());
    const result = await source[request.name]?.(request.input as never, { canWait });
    return sentColumns.pack(result);
  } catch (thrown) {
    const message = `The database could not be read: ${messageOf(thrown)}`;
    const error =
      thrown instanceof HintgateError
        ? thrown
        : new HintgateError('failed', 'read_failed', message);
    return { status: 'failed', error: error.toJSON() };
  }
}

async function runBatch(jobs: SentJob[], sources: Map<number, KnownSource>): Promise<void> {
  const end = performance.now() + BATCH_MS;
  for (const [at, job] of jobs.entries()) {
    const source = sources.get(job.request.source) as KnownSource;
    const outcome = await perform(source, job);
    const next = jobs[at + 1];
    const endsBatch = !next || performance.now() > end;
    if (endsBatch || next.request.source !== job.request.source) source.opened?.endRun?.();
    await send({ type: 'answer', id: job.id, outcome, endsBatch });
    if (endsBatch) return;
  }
}

/** The whole life of a reader process. If `open` throws, the next read calls it again. */
export async function serveReads(
  open: (settings: never, setLoading: SetLoading) => OpenSource,
  memoryLimitMb: number = MEMORY_LIMIT_MB,
): Promise<never> {
  // Signals to the whole process group are for the parent, which lets running statements finish.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  const sources = new Map<number, KnownSource>();
  const watchdog = new Watchdog({ parentPid: Number(process.argv[2]), memoryLimitMb }, () => {
    for (const { opened } of sources.values()) opened?.release?.();
  });

  const messages = on(process, 'message', { close: ['disconnect'] }) as AsyncIterable<[ToReader]>;
  void send({ type: 'started' });
  for await (const [message] of messages) {
    if (message.type === 'exit') break;
    if (message.type === 'batch') {
      watchdog.workStarts();
      await runBatch(message.jobs, sources);
      watchdog.workEnds(message.jobs.some(({ request }) => request.name === 'query'));
    }
    if (message.type === 'open')
      sources.set(message.source, { open: () => open(message.settings as never, setLoading) });
    if (message.type === 'close') {
      await sources.get(message.source)?.opened?.close();
      sources.delete(message.source);
    }
  }
  for (const source of sources.values()) await source.opened?.close();
  process.exit();
}

export const serveDatabases: (
  open: (settings: EmbeddedSettings, setLoading: SetLoading) => OpenDatabase,
  memoryLimitMb?: number,
) => Promise<never> = serveReads;
