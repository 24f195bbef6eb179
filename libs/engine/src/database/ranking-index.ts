import type { Table } from '@hintgate/protocol';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import type { TableShapes } from './table-shapes';

/** The index that ranks a database's tables, built from its catalogue and what the tables hold. */
export interface RankingIndex {
  readonly version: string;
  readonly index: TableIndex;
  /** Every table had been read when it was built. */
  readonly isWhole: boolean;
}

/** Keeps a database's ranking index in step. While a newer one is built, the last one serves. */
export class RankingIndexes {
  #tables: Table[] | undefined;
  #newest: RankingIndex | undefined;
  #serving: RankingIndex | undefined;

  /** The index to rank by, which may have yet to be prepared. */
  indexFor(tables: Table[], { version, profiles, isWhole }: TableShapes): RankingIndex {
    if (tables !== this.#tables) this.#newest = this.#serving = undefined;
    this.#tables = tables;
    if (this.#newest?.version !== version)
      this.#newest = {
        version,
        isWhole,
        index: new TableIndex(tables, profiles),
      };
    // An index that knew little of the contents ranks too differently to stand in.
    const canStandIn = this.#serving !== this.#newest && this.#serving?.isWhole;
    if (canStandIn && this.#newest.index.prepare(true)) return this.#serving!;
    return (this.#serving = this.#newest);
  }
}
