import { isDeepStrictEqual } from 'node:util';
import type { Job } from './job';
import type { ReaderProcess } from './reader-process';

/** Returns a function that counts the readers which a job's owner holds with slow jobs. */
function readersHeld(readers: ReaderProcess[]): (job: Job | undefined) => number {
  const owners = readers.filter(({ isSlow }) => isSlow).map(({ jobs }) => jobs[0]?.work.owner);
  return (job) => owners.filter((owner) => owner === job?.work.owner).length;
}

/** One job of each owner, then another of each. */
function interleaved(jobs: Job[], newestFirst: boolean): Job[] {
  const byAge = jobs.toSorted((a, b) => (newestFirst ? b.id - a.id : a.id - b.id));
  if (jobs.every(({ work }) => work.owner === jobs[0]!.work.owner)) return byAge;
  const rounds = new Map<string, number>();
  return byAge
    .map((job) => {
      const round = (rounds.get(job.work.owner) ?? 0) + 1;
      rounds.set(job.work.owner, round);
      return { job, round };
    })
    .sort((a, b) => a.round - b.round)
    .map(({ job }) => job);
}

/**
 * The waiting jobs that may be quick, and those known to be slow, each in the order to serve.
 * `newestFirst` counts only while some reader is held by a slow job.
 */
export function inTurn(
  waiting: Job[],
  readers: ReaderProcess[],
  newestFirst: boolean,
): { quick: Job[]; slow: Job[] } {
  // As a rule nothing is slow, and then there is nothing to weigh but whose turn it is.
  if (!readers.some(({ isSlow }) => isSlow) && !waiting.some(({ isEvicted }) => isEvicted))
    return { quick: interleaved(waiting, false), slow: [] };
  const held = readersHeld(readers);
  const ordered = interleaved(waiting, newestFirst && readers.some(({ isSlow }) => isSlow)).sort(
    (a, b) => held(a) - held(b),
  );
  const runaways = readers.filter(({ state }) => state === 'demoted').flatMap(({ jobs }) => jobs);
  const isSlow = ({ isEvicted, work, request }: Job): boolean =>
    isEvicted ||
    runaways.some((it) => it.work.owner === work.owner && isDeepStrictEqual(it.request, request));
  return { quick: ordered.filter((job) => !isSlow(job)), slow: ordered.filter(isSlow) };
}

/** The reader with the newest job of the owner who holds the most. */
export function firstToEvict(readers: ReaderProcess[]): ReaderProcess | undefined {
  const held = readersHeld(readers);
  return readers.toSorted(
    ({ jobs: [a] }, { jobs: [b] }) => held(b) - held(a) || (b?.id ?? 0) - (a?.id ?? 0),
  )[0];
}
