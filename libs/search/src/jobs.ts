import { removeIndex } from './index/index-file';
import { apply, compare, readState } from './index/writer';
import { rank } from './ranking/rank';

/** All that touches an index or splits text into terms, and so runs off the main thread. */
export const jobs = { readState, compare, apply, removeIndex, rank };

export type Jobs = typeof jobs;

export type RunJob = <Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
) => Promise<ReturnType<Jobs[Name]>>;

/** Null tells a thread to end. */
export type JobMessage = { name: keyof Jobs; args: unknown[] } | null;

export interface JobReply {
  value?: unknown;
  error?: string;
}
