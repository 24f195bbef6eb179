import { randomUUID } from 'node:crypto';
import type { RpcError, Step } from '@hintgate/protocol';
import type { Redis } from 'ioredis';
import { Batcher } from './batcher';
import { channelOf, PREFIX } from './connection';

/** A step on its way to a worker. It names its source, and holds none of the source's settings. */
export interface QueuedStep extends Omit<Step, 'input'> {
  id: string;
  /** As JSON text. Each input is written and parsed by itself, so a bad one spoils no other. */
  input: string;
  /** On Redis's clock. */
  deadline: number;
  owner: string;
  traceparent: string | undefined;
}

export interface JobData {
  /** The session of the gateway that waits for these steps. */
  replyTo: string;
  steps: QueuedStep[];
}

export type StepResult = { kind: 'done'; output: unknown } | { kind: 'failed'; error: RpcError };

export interface Timing {
  worker: string;
  workerMs: number;
  /** The part of `workerMs` that was spent in the source, if the step got that far. */
  sourceMs: number | undefined;
}

/** A step is `lost` when the worker that took its job died or froze before finishing the job. */
export type Reply = { id: string } & ((StepResult & Timing) | { kind: 'lost' });

/** Redis disconnects a subscriber that falls 32 MB behind, so larger messages wait in a key. */
const MESSAGE_LIMITS = { items: Infinity, chars: 32 * 1024 };
const REPLY_KEY = `${PREFIX}:reply:`;
const REPLY_KEY_MS = 30_000;

/** Returns a function that publishes a `Reply`, given as JSON text, on a gateway's channel. */
export function replySender(redis: Redis, gateway: string): (reply: string) => Promise<unknown> {
  const channel = channelOf(redis, gateway);
  const batcher = new Batcher<string>(MESSAGE_LIMITS, async (replies) => {
    const message = `[${replies.join()}]`;
    if (message.length <= MESSAGE_LIMITS.chars) return redis.publish(channel, message);
    const key = REPLY_KEY + randomUUID();
    await redis.set(key, message, 'PX', REPLY_KEY_MS);
    return redis.publish(channel, key);
  });
  return (reply) => batcher.add(reply, reply.length);
}

export async function readReplies(redis: Redis, message: string): Promise<Reply[]> {
  const text = message.startsWith(REPLY_KEY) ? await redis.getdel(message) : message;
  return JSON.parse(text ?? '[]') as Reply[];
}

/** The channel on which all workers hear the ids of the steps that they should stop. */
export const CANCELLATIONS = 'cancellations';

const cancelledKey = (id: string): string => `${PREFIX}:cancelled:${id}`;

/** The key stops a step that is still in its queue, and the message stops one that is running. */
export async function cancelStep(redis: Redis, id: string, remainingMs: number): Promise<void> {
  await Promise.all([
    redis.set(cancelledKey(id), '', 'PX', remainingMs),
    redis.publish(channelOf(redis, CANCELLATIONS), id),
  ]);
}

export async function cancelledAmong(redis: Redis, ids: string[]): Promise<string[]> {
  const marks = await redis.mget(ids.map(cancelledKey));
  return ids.filter((_id, at) => marks[at] !== null);
}
