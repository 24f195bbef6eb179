/** Sums of scores by rowid, in typed arrays: a Map would take most of a large search's time. */
export class Totals {
  readonly #ids: Float64Array;
  readonly #sums: Float32Array;
  readonly #shift: number;

  constructor(capacity: number) {
    const bits = Math.ceil(Math.log2(capacity * 1.5 + 2));
    this.#shift = 32 - bits;
    this.#ids = new Float64Array(2 ** bits);
    this.#sums = new Float32Array(2 ** bits);
  }

  /** Ids and scores are above zero. */
  add(id: number, score: number): void {
    const ids = this.#ids;
    let slot = Math.imul(id, 0x9e3779b1) >>> this.#shift;
    while (ids[slot] !== id && ids[slot] !== 0) slot = (slot + 1) & (ids.length - 1);
    ids[slot] = id;
    this.#sums[slot] = (this.#sums[slot] as number) + score;
  }

  /** The highest sums first, and among equals the latest. */
  best(count: number): [id: number, sum: number][] {
    const best: [number, number][] = [];
    let [floorId, floor] = [Infinity, 0];
    const trim = (): void => {
      best.sort((a, b) => b[1] - a[1] || b[0] - a[0]).splice(count);
      [floorId, floor] = best[count - 1] ?? [floorId, floor];
    };
    for (let slot = 0; slot < this.#sums.length; slot++) {
      const sum = this.#sums[slot] as number;
      if (sum < floor || (sum === floor && (this.#ids[slot] as number) < floorId)) continue;
      if (best.push([this.#ids[slot] as number, sum]) >= 2 * count) trim();
    }
    trim();
    return best;
  }
}
