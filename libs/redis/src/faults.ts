import { HintgateError, invalidParams, messageOf } from '@hintgate/protocol';
import type { WorkerInfo } from './members';

function unavailable(reason: string, source: string, message: string): HintgateError {
  return new HintgateError('unavailable', reason, message, { source, retry_after_ms: 1000 });
}

export function queueUnavailable(source: string): HintgateError {
  const message = `Source "${source}" cannot be read while Redis is unreachable. Try again shortly.`;
  return unavailable('queue_unavailable', source, message);
}

export function queueRefused(source: string): HintgateError {
  const message = `Redis refused the work for source "${source}", and may be full. Try again shortly.`;
  return unavailable('queue_unavailable', source, message);
}

export function workerLost(source: string): HintgateError {
  const message = `The worker that was reading source "${source}" stopped, and no other finished the work. Try again shortly.`;
  return unavailable('worker_lost', source, message);
}

export function noWorker(source: string, revision: string, workers: WorkerInfo[]): HintgateError {
  let remedy = 'Start "hintgate worker" with the same config.';
  if (workers.some(({ lacks }) => lacks.includes(revision)))
    remedy = "No worker's host has its file or folder: their logs say which is missing.";
  else if (workers.some(({ serves }) => Object.values(serves).includes(source)))
    remedy =
      'The workers have other settings for it: give them the same config, paths and variables.';
  return unavailable('no_worker', source, `No live worker serves source "${source}". ${remedy}`);
}

/** It is the caller's fault, so no breaker counts it. */
export function unsendable(source: string, cause: unknown): HintgateError {
  const message = `The values for source "${source}" cannot be sent to a worker: ${messageOf(cause)}`;
  return invalidParams('unsendable_input', message, { source });
}
