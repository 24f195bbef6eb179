import { HintgateError, type Step } from '@hintgate/protocol';
import type { WorkerNote } from './members';

function fault(reason: string, source: string, message: string): HintgateError {
  return new HintgateError('unavailable', reason, message, { source, retry_after_ms: 1000 });
}

export function queueUnavailable({ source }: Step): HintgateError {
  const message = `Source "${source}" cannot be read while Redis is unreachable. Try again shortly.`;
  return fault('queue_unavailable', source, message);
}

export function workerLost({ source }: Step): HintgateError {
  const message = `The worker that was reading source "${source}" stopped, and no other finished the work. Try again shortly.`;
  return fault('worker_lost', source, message);
}

export function noWorker({ source, revision }: Step, workers: WorkerNote[]): HintgateError {
  let remedy = 'Start "hintgate worker" with the same config.';
  if (workers.some(({ lacks }) => lacks.includes(revision)))
    remedy = "No worker's host has its file or folder: their logs say which is missing.";
  else if (workers.some(({ serves }) => Object.values(serves).includes(source)))
    remedy =
      'The workers have other settings for it: give them the same config, paths and variables.';
  return fault('no_worker', source, `No live worker serves source "${source}". ${remedy}`);
}
