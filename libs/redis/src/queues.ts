import { Queue } from 'bullmq';
import type { Redis } from 'ioredis';
import { PREFIX } from './connection';
import { forgetMembers, REVISIONS } from './members';
import type { JobData } from './messages';

/**
 * Each revision of a source has two queues. All of its workers compete for `steps`. Only one at a
 * time consumes `versions`, because two workers may give the same data different version names, and
 * a cache entry is used only under the name that it was stored with.
 */
export const QUEUE_KINDS = ['steps', 'versions'] as const;
export type QueueKind = (typeof QUEUE_KINDS)[number];

export const queueName = (kind: QueueKind, revision: string): string => `${kind}-${revision}`;

/** BullMQ's version check sends INFO, which hosted servers often forbid. */
export const BULLMQ_OPTIONS = { prefix: PREFIX, skipVersionCheck: true };

export function openQueue(redis: Redis, kind: QueueKind, revision: string): Queue<JobData> {
  const queue = new Queue<JobData>(queueName(kind, revision), {
    ...BULLMQ_OPTIONS,
    connection: redis,
    defaultJobOptions: { removeOnComplete: true, removeOnFail: true },
    streams: { events: { maxLen: 10 } },
  });
  // The session hears of every fault of the connection itself.
  return queue.on('error', () => {});
}

async function forEachQueue(
  redis: Redis,
  revision: string,
  action: (queue: Queue<JobData>) => Promise<void>,
): Promise<void> {
  for (const kind of QUEUE_KINDS) {
    const queue = openQueue(redis, kind, revision);
    await action(queue).finally(() => queue.close());
  }
}

/** Removes all that Redis holds for a revision that nobody uses any more. */
export async function removeQueues(redis: Redis, revision: string): Promise<void> {
  await forEachQueue(redis, revision, (queue) => queue.obliterate({ force: true }));
  await redis.srem(REVISIONS, revision);
}

/** Drops every job that no worker holds, using only commands that a full server accepts. */
export async function emptyQueues(redis: Redis): Promise<void> {
  for (const revision of await redis.smembers(REVISIONS)) {
    await forEachQueue(redis, revision, async (queue) => {
      await queue.drain();
      for (const id of await queue.getRanges(['active'])) await queue.remove(id);
    });
  }
  await forgetMembers(redis);
}
