import { randomUUID } from 'node:crypto';
import type { RpcError, Step } from '@hintgate/protocol';
import { channelOf, PREFIX } from './connection';
import type { Session } from './link';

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

/** `replies` are each a `Reply` as JSON. They go in as few messages as stay small. */
export function sendReplies(
  { redis, id, fail }: Session,
  gateway: string,
  replies: string[],
): void {
  const channel = channelOf(redis, gateway);
  const opening = `["${id}"`;
  let text = opening;
  const flush = (): void => {
    const key = text.length > INLINE_CHARS ? PARCEL + randomUUID() : undefined;
    if (key) redis.set(key, `${text}]`, 'PX', PARCEL_MS).catch(fail);
    redis.publish(channel, key ?? `${text}]`).catch(fail);
    text = opening;
  };
  for (const reply of replies) {
    if (text !== opening && text.length + reply.length >= INLINE_CHARS) flush();
    text += `,${reply}`;
  }
  flush();
}

export function receiveReplies(
  { redis, fail }: Session,
  message: string,
  deliver: (reply: Reply, worker: string) => void,
): void {
  const open = (text: string | null): void => {
    const [worker, ...replies] = JSON.parse(text ?? '[]') as [string, ...Reply[]];
    for (const reply of replies) deliver(reply, worker);
  };
  if (message.startsWith(PARCEL)) redis.getdel(message).then(open).catch(fail);
  else open(message);
}
