import type { ColumnValues } from '@hintgate/protocol';

export class ValueIndex {
  private readonly tables = new Map<string, ColumnValues[]>();

  set(table: string, columns: ColumnValues[]): void {
    this.tables.set(
      table,
      columns.filter(({ complete, values }) => complete && values.length <= 8),
    );
  }

  delete(table: string): void {
    this.tables.delete(table);
  }

  fewValues(table: string, column: string): string[] | undefined {
    return this.tables.get(table)?.find((known) => known.column === column)?.values;
  }
}
