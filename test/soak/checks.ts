import { median } from '../bench/load';

export const DEADLINE_MS = 5000;
/** Time for a reply to travel, on a machine that is busy on every core. */
export const GRACE_MS = 1000;
/** A process's memory may end this far above where it settled. */
const GROWTH = 1.25;

export const KINDS = [
  'acknowledged write lost',
  'stale read',
  'cross-tenant read',
  'cross-scope read',
  "another call's reply",
  'not answered by its deadline',
  'unexpected error',
  'memory not flat',
  'too little load',
] as const;

export class Findings {
  readonly counts = new Map<string, number>();
  readonly #faults = new Map(KINDS.map((kind) => [kind, { count: 0, examples: [] as string[] }]));

  count(what: string) {
    this.counts.set(what, (this.counts.get(what) ?? 0) + 1);
  }

  fault(kind: (typeof KINDS)[number], detail: string) {
    const { examples } = this.#faults.get(kind)!;
    this.#faults.get(kind)!.count++;
    if (examples.length < 5) examples.push(detail.slice(0, 300));
  }

  /** Compares the last third of the run with the middle one. The first is for caches to fill. */
  checkMemory(name: string, megabytes: number[]) {
    const third = Math.floor(megabytes.length / 3);
    const [middle, last] = [
      median(megabytes.slice(third, -third)),
      median(megabytes.slice(-third)),
    ];
    const text = `${name}: ${middle} MB in the middle third, ${last} MB in the last`;
    console.log(text);
    if (!(last <= middle * GROWTH)) this.fault('memory not flat', text);
  }

  /** Prints everything, and returns whether the run passed. */
  report() {
    for (const [what, count] of [...this.counts].toSorted(([a], [b]) => a.localeCompare(b)))
      console.log(`${String(count).padStart(9)}  ${what}`);
    console.log();
    for (const [kind, { count, examples }] of this.#faults)
      console.log(
        [`${count === 0 ? 'pass' : 'FAIL'}  ${kind}: ${count}`, ...examples].join('\n      '),
      );
    return [...this.#faults.values()].every(({ count }) => count === 0);
  }
}
