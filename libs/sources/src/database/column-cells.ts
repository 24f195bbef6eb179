import type { CellMask } from '@hintgate/masking/mask-rows';
import type { Json } from '@hintgate/protocol';

/** One column of the rows that were read. Most cells repeat, so a profile works on the distinct ones. */
export class ColumnCells {
  /** How often each cell occurs, apart from null. */
  readonly counts = new Map<Json, number>();
  readonly filled: number = 0;
  /** The cells that some row's label masks, as in a table of settings, and in how many rows. */
  readonly #labelled = new Map<Json, number>();

  constructor(
    rows: Json[][],
    at: number,
    private readonly mask: CellMask,
  ) {
    for (const row of rows) {
      const cell = row[at] ?? null;
      if (cell === null) continue;
      this.filled++;
      this.counts.set(cell, (this.counts.get(cell) ?? 0) + 1);
      if (mask.byLabel(cell, row) !== cell)
        this.#labelled.set(cell, (this.#labelled.get(cell) ?? 0) + 1);
    }
  }

  /** In how many rows no label masks this cell. */
  unlabelled(cell: Json): number {
    return this.counts.get(cell)! - (this.#labelled.get(cell) ?? 0);
  }

  /** Whether it is masked in any row. */
  isMasked(cell: Json): boolean {
    return this.#labelled.has(cell) || this.mask.byColumn(cell) !== cell;
  }

  get hasMasked(): boolean {
    return [...this.counts.keys()].some((cell) => this.isMasked(cell));
  }
}
