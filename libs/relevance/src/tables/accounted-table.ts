import type { Table } from '@hintgate/protocol';
import type { Account, Evidence } from './evidence/evidence';
import type { RankedTable } from './ranker/rank';
import type { ChosenTable, StoredValue } from './selection';

const MOST_COLUMNS = 20;

const REASONS: Record<ChosenTable['role'], string> = {
  pinned: 'named by the request',
  match: 'fits the question',
  bridge: 'joins other chosen tables',
  neighbour: 'next to a chosen table',
  overview: 'part of an overview',
};

/** An overview may have thousands of tables, so accounts are asked for only when they are read. */
export class AccountedTable implements ChosenTable {
  readonly source: string;
  readonly table: Table;
  readonly id: number;
  readonly role: ChosenTable['role'];
  readonly chance: number;
  readonly score: number;
  readonly spare: boolean;
  #accounts: Account[] | undefined;
  #values: StoredValue[] | undefined;
  #columns: string[] | undefined;

  constructor(
    private readonly ranked: RankedTable,
    private readonly accountants: Evidence['accountOf'][],
  ) {
    this.source = ranked.source.name;
    this.table = ranked.node.table;
    this.id = ranked.node.id;
    this.role = ranked.role;
    this.chance = ranked.chance;
    this.score = ranked.score;
    this.spare = ranked.spare;
  }

  get values(): StoredValue[] {
    if (this.#values) return this.#values;
    this.#values = [];
    for (const { values } of this.accounts) if (values) this.#values.push(...values);
    return this.#values;
  }

  get columns(): string[] {
    return (this.#columns ??= this.findColumns());
  }

  why(): string[] {
    const role = this.spare ? 'may be needed too' : REASONS[this.role];
    return [...new Set([role, ...this.accounts.flatMap(({ reasons }) => reasons())])];
  }

  private get accounts(): Account[] {
    const { source, node } = this.ranked;
    return (this.#accounts ??= this.accountants.map((accountOf) => accountOf(source, node)));
  }

  private findColumns(): string[] {
    const columns = new Set(this.values.map(({ column }) => column));
    for (const account of this.accounts)
      for (const column of account.columns ?? [])
        if (columns.size < MOST_COLUMNS) columns.add(column);
    for (const key of this.ranked.node.keys)
      if (key.inferred) for (const column of key.columns) columns.add(column);
    return [...columns];
  }
}
