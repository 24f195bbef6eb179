import type { Catalogue, Dialect, Rows, Table } from '@hintgate/protocol';
import { TableIndex } from '@hintgate/relevance/tables/table-index';
import { dialectOf } from '@hintgate/sql/dialects';
import { expected, type Outcome } from '../outcome';
import type { StepContext, StepRequest } from '../plan-step';
import type { SourceHandle } from '../sources/source-handle';

/** Estimates are fetched and cached for this many neighbours in the catalogue at a time. */
const ESTIMATE_GROUP = 16;

/** A catalogue with what is derived from it. */
export interface IndexedCatalogue {
  catalogue: Catalogue;
  index: TableIndex;
  /** Each table's place in the catalogue, by its name. */
  positions: Map<string, number>;
  /** Those that were read at the latest version of the data, for the latest tenant to ask. */
  estimates?: { version: string; tenant: string; rows: Map<string, number | null> };
}

export function indexCatalogue(catalogue: Catalogue): IndexedCatalogue {
  const { tables } = catalogue;
  return {
    catalogue,
    index: new TableIndex(tables),
    positions: new Map(tables.map((table, position) => [table.name, position])),
  };
}

/** A database at the versions that were confirmed for one request. Hints read it through this. */
export class DatabaseSnapshot {
  readonly name: string;
  readonly dialect: Dialect;
  /** That of its catalogue. */
  readonly version: string;

  constructor(
    private readonly source: SourceHandle,
    readonly indexed: IndexedCatalogue,
    private readonly dataVersion: Outcome<string | null>,
  ) {
    this.name = source.info.name;
    this.dialect = dialectOf(source.info);
    this.version = indexed.catalogue.version;
  }

  sample({ name, volatile }: Table, context: StepContext): Promise<Rows> {
    return this.source.read(
      { op: 'sample', input: name, tenant: context.request.tenant, catalogue: this.version },
      volatile && !this.dataVersion.error ? { value: null } : this.dataVersion,
      context,
    );
  }

  /** About how many rows each table has, by its name. One whose estimate cannot be had is left out. */
  async estimates(
    tables: Table[],
    context: StepContext,
  ): Promise<ReadonlyMap<string, number | null>> {
    const { catalogue, positions } = this.indexed;
    const { tenant } = context.request;
    const estimates = this.#knownEstimates(context.request);
    const unknown = tables.filter(({ name }) => !estimates.has(name));
    if (unknown.length === 0) return estimates;
    const readGroup = async (group: number): Promise<void> => {
      const members = catalogue.tables.slice(group * ESTIMATE_GROUP, (group + 1) * ESTIMATE_GROUP);
      const input = members.map(({ name }) => name);
      try {
        const read = { op: 'estimates', input, tenant, catalogue: this.version } as const;
        const counts = await this.source.read(read, this.dataVersion, context);
        members.forEach((table, at) => estimates.set(table.name, counts[at] ?? null));
      } catch (error) {
        expected(error);
      }
    };
    const groups = new Set(
      unknown.map((table) => Math.floor(positions.get(table.name)! / ESTIMATE_GROUP)),
    );
    await Promise.all([...groups].map(readGroup));
    return estimates;
  }

  /** Estimates that may be stale, or that no version vouches for, are not kept. */
  #knownEstimates({ tenant, params }: StepRequest): Map<string, number | null> {
    const { indexed } = this;
    const version = this.dataVersion.value;
    if (typeof version !== 'string' || params.allow_stale) return new Map();
    if (indexed.estimates?.version !== version || indexed.estimates.tenant !== tenant)
      indexed.estimates = { version, tenant, rows: new Map() };
    return indexed.estimates.rows;
  }
}
