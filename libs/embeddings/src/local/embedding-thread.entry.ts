import { getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { Encoder } from './encoder';
import type { ThreadJob, ThreadSettings } from './model-thread';
import { openTokenizer } from './tokenizer';

const BACKGROUND_PRIORITY = 5;

const { folder, isBackground } = workerData as ThreadSettings;
// Elsewhere this would lower the whole process, and not this thread alone.
if (isBackground && process.platform === 'linux')
  setPriority(Math.max(getPriority(), BACKGROUND_PRIORITY));

const encoder = await Encoder.open(folder);
let tokenize: ReturnType<typeof openTokenizer> | undefined;

async function perform(job: ThreadJob): Promise<unknown> {
  if (job.kind === 'encode') return encoder.embed(job.tokens);
  const tokens = job.texts.map((tokenize ??= openTokenizer(folder)));
  return job.kind === 'tokenize' ? tokens : encoder.embed(tokens);
}

// Jobs are answered in order. One that fails ends the thread, and the next job starts another.
let last = Promise.resolve();
parentPort?.on('message', (job: ThreadJob) => {
  last = last.then(async () => parentPort?.postMessage(await perform(job)));
});
