import type { Job, ReaderProcess } from './reader-process';

/** How many readers the owner of a job holds with slow jobs. */
function loadOn(readers: ReaderProcess[]): (job: Job | undefined) => number {
  const held = new Map<string | undefined, number>();
  for (const { isSlow, jobs } of readers) {
    const owner = jobs[0]?.work.owner;
    if (isSlow) held.set(owner, (held.get(owner) ?? 0) + 1);
  }
  return (job) => held.get(job?.work.owner) ?? 0;
}

/** One job of each owner, then another of each. */
function interleaved(jobs: Job[], newestFirst: boolean): Job[] {
  const queues = new Map<string, Job[]>(jobs.map(({ work }) => [work.owner, []]));
  for (const job of jobs.toSorted((a, b) => (newestFirst ? b.id - a.id : a.id - b.id))) {
    queues.get(job.work.owner)?.push(job);
  }
  return [...queues.values()]
    .flatMap((queue) => queue.map((job, round) => ({ job, round })))
    .sort((a, b) => a.round - b.round)
    .map(({ job }) => job);
}

/** The waiting jobs that may be quick, and those known to be slow, each in the order to serve. */
export function inTurn(
  waiting: Job[],
  readers: ReaderProcess[],
  newestFirst: boolean,
): [quick: Job[], slow: Job[]] {
  const load = loadOn(readers);
  const ordered = interleaved(waiting, newestFirst).sort((a, b) => load(a) - load(b));
  const runaways = readers.flatMap(({ state, jobs }) => (state === 'demoted' && jobs[0]) || []);
  const isSlow = (job: Job): boolean =>
    job.evicted ||
    runaways.some(({ line, work }) => line === job.line && work.owner === job.work.owner);
  return [ordered.filter((job) => !isSlow(job)), ordered.filter(isSlow)];
}

/** The reader with the newest job of the owner who holds the most. */
export function firstToEvict(readers: ReaderProcess[]): ReaderProcess | undefined {
  const load = loadOn(readers);
  return readers.toSorted(
    ({ jobs: [a] }, { jobs: [b] }) => load(b) - load(a) || (b?.id ?? 0) - (a?.id ?? 0),
  )[0];
}

export function leastLoaded(readers: ReaderProcess[]): ReaderProcess | undefined {
  return readers.toSorted((a, b) => a.jobs.length - b.jobs.length)[0];
}
