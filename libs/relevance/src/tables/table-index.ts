import type { Dialect, Table } from '@hintgate/protocol';
import { buildGraph, type Graph } from './graph';
import { Senses } from './senses';
import { readStatement } from './statement';
import { TableNames } from './table-names';
import { TermIndex } from './term-index';

/** What ranking knows of one version of a catalogue. Each part is built when first needed. */
export class TableIndex {
  private readonly names: TableNames;
  private builtGraph?: Graph;
  private builtSenses?: Senses;

  constructor(readonly tables: Table[]) {
    this.names = new TableNames(tables);
  }

  get graph(): Graph {
    return (this.builtGraph ??= buildGraph(this.tables, (name) => this.find(name)));
  }

  get senses(): Senses {
    return (this.builtSenses ??= new Senses(new TermIndex(this.graph.nodes)));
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
