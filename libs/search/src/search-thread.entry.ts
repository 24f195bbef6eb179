import { parentPort } from 'node:worker_threads';
import { closeIndexes } from './index/index-file';
import { jobs, type JobReply, type ThreadMessage } from './jobs';

const reply = (message: JobReply): void => parentPort?.postMessage(message);
const fail = (error: unknown): void => reply({ kind: 'failed', message: (error as Error).message });

// Every job gets one reply, even a job that cannot be read or whose result cannot be sent.
parentPort?.on('messageerror', fail).on('message', (message: ThreadMessage) => {
  if (message.kind === 'stop') {
    closeIndexes(0);
    parentPort?.close();
    return;
  }
  try {
    const job = jobs[message.name] as (...args: unknown[]) => unknown;
    reply({ kind: 'done', value: job(...message.args) });
  } catch (error) {
    fail(error);
  }
  closeIndexes();
});
