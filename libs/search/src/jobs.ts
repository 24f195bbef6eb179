import { removeIndex } from './index/index-file';
import { apply, compare, readState, unreadEntries } from './index/writer';
import { countPassages, linkPassages, saveVectors, unembedded } from './meaning/links';
import { rank } from './ranking/rank';

/** All that touches an index or splits text into terms, and so runs off the main thread. */
export const jobs = {
  readState,
  compare,
  apply,
  unreadEntries,
  removeIndex,
  rank,
  linkPassages,
  countPassages,
  unembedded,
  saveVectors,
};

export type Jobs = typeof jobs;

export type RunJob = <Name extends keyof Jobs>(
  name: Name,
  ...args: Parameters<Jobs[Name]>
) => Promise<ReturnType<Jobs[Name]>>;

export interface JobRequest {
  kind: 'job';
  name: keyof Jobs;
  args: unknown[];
}

export type ThreadMessage = JobRequest | { kind: 'stop' };

export type JobReply = { kind: 'done'; value: unknown } | { kind: 'failed'; message: string };
