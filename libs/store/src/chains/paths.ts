import type { Place, Range } from '@hintgate/protocol';

/** Objects that one chain appended one after another. */
export type Run = [chain: number, firstSeq: number, count: number];

/** The objects from the root to a head. Its size follows the forks and branches, not the objects. */
export type Path = Run[];

export function lengthOf(path: Path): number {
  return path.reduce((length, [, , count]) => length + count, 0);
}

export function slice(path: Path, [from, to]: Range): Path {
  const runs: Path = [];
  let start = 0;
  for (const [chain, firstSeq, count] of path) {
    const skipped = Math.max(0, from - start);
    const taken = Math.min(count, to - start) - skipped;
    if (taken > 0) runs.push([chain, firstSeq + skipped, taken]);
    start += count;
  }
  return runs;
}

export function holds(path: Path, { chain, seq }: Place): boolean {
  return path.some(
    ([owner, first, count]) => owner === chain && seq >= first && seq < first + count,
  );
}

export function ownersOf(path: Path): number[] {
  return [...new Set(path.map(([chain]) => chain))];
}

/** The fewest runs that hold these objects. */
export function runsOf(places: Place[]): Path {
  const runs: Path = [];
  for (const { chain, seq } of places) {
    const last = runs.at(-1);
    if (last?.[0] === chain && last[1] + last[2] === seq) last[2] += 1;
    else runs.push([chain, seq, 1]);
  }
  return runs;
}

const MOST_OBJECTS = 2 ** 31 - 1;

/** The runs of one chain's objects that none of these runs holds. */
export function gapsIn(runs: Path, chain: number): Path {
  const gaps: Path = [];
  let next = 0;
  const own = runs.filter(([owner]) => owner === chain).sort((a, b) => a[1] - b[1]);
  for (const [, first, count] of own) {
    if (first > next) gaps.push([chain, next, first - next]);
    next = Math.max(next, first + count);
  }
  return [...gaps, [chain, next, MOST_OBJECTS - next]];
}

/** The same objects, in runs of at most `longest`. */
export function* shortRuns(path: Path, longest: number): Generator<Run> {
  for (const [chain, firstSeq, count] of path) {
    for (let done = 0; done < count; done += longest) {
      yield [chain, firstSeq + done, Math.min(longest, count - done)];
    }
  }
}
