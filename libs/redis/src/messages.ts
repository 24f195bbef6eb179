import { randomUUID } from 'node:crypto';
import type { RpcError, Step } from '@hintgate/protocol';
import type { Redis } from 'ioredis';
import { channelOf, PREFIX } from './connection';

/** A step on its way to a worker. It names its source, and holds none of its settings. */
export interface Order extends Step {
  id: number;
  /** On Redis's clock. */
  deadline: number;
  owner: string;
  traceparent: string | undefined;
}

/** One job: what a gateway had for one worker in one turn of its event loop. */
export interface Batch {
  /** The gateway that the replies go to. */
  from: string;
  orders: Order[];
  /** They travel in the queue too, so none overtakes its order. */
  cancelled: number[];
}

export interface Reply {
  id: number;
  output?: unknown;
  error?: RpcError;
  /** Microseconds in the worker, and of those, in the source. */
  worker: number;
  source: number | undefined;
}

/** Redis disconnects a subscriber that falls 32 MB behind, so larger messages wait in a key. */
const INLINE_CHARS = 32 * 1024;
const PARCEL_MS = 30_000;
const PARCEL = `${PREFIX}:reply:`;

/** `replies` are each a `Reply` as JSON. */
export function sendReplies(redis: Redis, gateway: string, replies: string[]): Promise<unknown> {
  const channel = channelOf(redis, gateway);
  const text = `[${replies.join(',')}]`;
  if (text.length <= INLINE_CHARS) return redis.publish(channel, text);
  const key = PARCEL + randomUUID();
  return Promise.all([redis.set(key, text, 'PX', PARCEL_MS), redis.publish(channel, key)]);
}

export function receiveReplies(
  redis: Redis,
  message: string,
  deliver: (reply: Reply) => void,
): Promise<void> | undefined {
  const open = (text: string | null): void =>
    (JSON.parse(text ?? '[]') as Reply[]).forEach(deliver);
  if (message.startsWith(PARCEL)) return redis.getdel(message).then(open);
  open(message);
  return undefined;
}
