import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { HintgateError, messageOf } from '@hintgate/protocol/errors';
import type { EmbeddedSettings, OpenDatabase, SetLoading } from './engine';
import type { FromReader, Outcome, SentJob, ToReader } from './messages';
import { programPath } from './program';

/** A batch ends after this long, so that the pool can let other callers' jobs go first. */
const BATCH_MS = 8;

/** Waits until the message has left, since the next job may block this process for a long time. */
const send = (message: FromReader): Promise<unknown> =>
  new Promise((resolve) => process.send?.(message, resolve));

const setLoading: SetLoading = (isLoading) => void send({ type: 'loading', isLoading });

async function perform(database: OpenDatabase, { request, canWait }: SentJob): Promise<Outcome> {
  try {
    const result = await database[request.name](request.input as never, { canWait });
    return { status: 'done', result };
  } catch (thrown) {
    const message = `The database could not be read: ${messageOf(thrown)}`;
    const error =
      thrown instanceof HintgateError
        ? thrown
        : new HintgateError('failed', 'read_failed', message);
    return { status: 'failed', error: error.toJSON() };
  }
}

async function runBatch(jobs: SentJob[], databases: Map<number, OpenDatabase>): Promise<void> {
  const end = performance.now() + BATCH_MS;
  for (const job of jobs) {
    const outcome = await perform(databases.get(job.request.source) as OpenDatabase, job);
    const endsBatch = job === jobs.at(-1) || performance.now() > end;
    await send({ type: 'answer', id: job.id, outcome, endsBatch });
    if (endsBatch) return;
  }
}

/**
 * The whole life of a reader process. `open` is called for each source and must not touch its file,
 * which may be missing: the first read does that.
 */
export async function serveDatabases(
  open: (settings: EmbeddedSettings, setLoading: SetLoading) => OpenDatabase,
): Promise<never> {
  // Signals to the whole process group are for the parent, which lets running statements finish.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => {});
  new Worker(programPath('reader-watchdog'), { workerData: Number(process.argv[2]) });

  const databases = new Map<number, OpenDatabase>();
  const messages = on(process, 'message', { close: ['disconnect'] }) as AsyncIterable<[ToReader]>;
  void send({ type: 'started' });
  for await (const [message] of messages) {
    if (message.type === 'exit') break;
    if (message.type === 'batch') await runBatch(message.jobs, databases);
    if (message.type === 'open') databases.set(message.source, open(message.settings, setLoading));
    if (message.type === 'close') {
      await databases.get(message.source)?.close();
      databases.delete(message.source);
    }
  }
  for (const database of databases.values()) await database.close();
  process.exit();
}
