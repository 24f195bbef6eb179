import type { Dialect, Table } from '@hintgate/protocol';
import { readStatement } from './statement';
import { TableNames } from './table-names';

/** What ranking knows of one version of a catalogue. */
export class TableIndex {
  private readonly names: TableNames;

  constructor(readonly tables: Table[]) {
    this.names = new TableNames(tables);
  }

  /** By its name in any letter case, quoted or not, with or without its schema. */
  find(name: string): Table | undefined {
    return this.names.find(name);
  }

  /** The tables that a statement reads. */
  tablesIn(sql: string, dialect: Dialect): Table[] {
    return readStatement(sql, dialect, (name) => this.find(name)).tables;
  }
}
