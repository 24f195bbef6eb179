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

/** The waiting jobs that may be quick, and those known to be slow, each in the order to serve. */
export function inTurn(waiting: Job[], readers: ReaderProcess[]): [quick: Job[], slow: Job[]] {
  if (!readers.some(({ isSlow }) => isSlow) && !waiting.some(({ evicted }) => evicted)) {
    return [waiting, []];
  }
  const load = loadOn(readers);
  // Jobs that keep being moved probably came in one burst with the slow ones.
  const ordered = waiting.toSorted((a, b) => load(a) - load(b) || a.moves - b.moves);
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
    (a, b) => load(b.jobs[0]) - load(a.jobs[0]) || a.ticksOnJob - b.ticksOnJob,
  )[0];
}

export function leastLoaded(readers: ReaderProcess[]): ReaderProcess | undefined {
  return readers.toSorted((a, b) => a.jobs.length - b.jobs.length)[0];
}
