import { parentPort } from 'node:worker_threads';
import { closeIndexes } from './index/index-file';
import { jobs, type JobMessage, type JobReply } from './jobs';

function replyTo({ name, args }: NonNullable<JobMessage>): JobReply {
  try {
    return { value: (jobs[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { error: (error as Error).message };
  }
}

parentPort?.on('message', (message: JobMessage) => {
  if (message) {
    parentPort?.postMessage(replyTo(message));
    closeIndexes();
  } else {
    closeIndexes(0);
    parentPort?.close();
  }
});
