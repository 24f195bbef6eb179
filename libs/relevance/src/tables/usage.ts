import type { Dialect, PastQuery } from '@hintgate/protocol';
import type { TableIndex } from './table-index';

export interface RelatedQuery {
  query: PastQuery;
  tables: string[];
  score: number;
}

export class Usage {
  private readonly queries = new Map<string, { query: PastQuery; tables: string[] }>();

  constructor(
    private readonly index: TableIndex,
    private readonly dialect: Dialect,
  ) {}

  add(query: PastQuery): void {
    const tables = this.index.tablesIn(query.sql, this.dialect).map((table) => table.name);
    this.queries.set(query.sql, { query, tables });
  }

  remove(sql: string): void {
    this.queries.delete(sql);
  }

  related(
    about: { question?: string; tables: string[]; sql?: string },
    limit: number,
  ): RelatedQuery[] {
    return [...this.queries.values()]
      .filter(
        ({ tables }) => !about.tables.length || tables.some((name) => about.tables.includes(name)),
      )
      .sort((a, b) => b.query.at - a.query.at)
      .slice(0, limit)
      .map((known) => ({ ...known, score: 1 }));
  }

  joinedWith(tables: string[], sinceMs: number): { table: string; with: string; count: number }[] {
    return [...this.queries.values()]
      .filter(({ query }) => query.at >= sinceMs)
      .flatMap((known) =>
        known.tables
          .filter((table) => tables.includes(table))
          .flatMap((table) =>
            known.tables
              .filter((other) => other !== table)
              .map((other) => ({ table, with: other, count: known.query.count })),
          ),
      );
  }
}
