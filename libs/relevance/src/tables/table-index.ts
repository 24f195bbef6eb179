import type { Dialect, Table, TableProfile } from '@hintgate/protocol';
import { readStatementPaced } from '@hintgate/sql/read-statement';
import { buildGraph } from './catalogue/graph';
import type { Graph } from './catalogue/node';
import { wordsIn } from './catalogue/namespaces';
import { spellingOf } from './catalogue/spellings';
import { Senses } from './catalogue/senses';
import { resolveStatement } from './statement';
import { type Steps, Stepwise } from './catalogue/stepwise';
import { TableNames } from './catalogue/table-names';
import { TermIndex } from './catalogue/term-index';

/** What ranking knows of one version of a catalogue. Each part is built when first needed. */
export class TableIndex {
  private readonly names: TableNames;
  private readonly builtGraph: Stepwise<Graph>;
  private readonly builtSenses = new Stepwise(this.buildSenses());

  constructor(
    readonly tables: Table[],
    profiles: ReadonlyMap<string, TableProfile> = new Map(),
  ) {
    this.names = new TableNames(tables);
    this.builtGraph = new Stepwise(buildGraph(tables, profiles, (name) => this.find(name)));
  }

  get graph(): Graph {
    return this.builtGraph.value;
  }

  get senses(): Senses {
    return this.builtSenses.value;
  }

  /** Builds what a ranking needs while other requests go on. Undefined if that is done. */
  prepare(forQuestion: boolean): Promise<void> | undefined {
    return (forQuestion ? this.builtSenses : this.builtGraph).prepare();
  }

  /** By its name in any letter case, quoted or not, with or without its schema. */
  find(name: string): Table | undefined {
    return this.names.find(name);
  }

  /** The likeliest table that has this name once its prefix and any plural are set aside. */
  meantBy(name: string): Table | undefined {
    const spelling = spellingOf(wordsIn(name));
    const endsWith = (words: string[], at: number): boolean =>
      spellingOf(words.slice(at)) === spelling;
    const fitting = this.graph.likeliestFirst.filter(({ own }) =>
      own.some((_word, at) => endsWith(own, at)),
    );
    return (fitting.find(({ own }) => endsWith(own, 0)) ?? fitting[0])?.table;
  }

  /** The tables that a statement reads. */
  async tablesIn(sql: string, dialect: Dialect): Promise<Table[]> {
    const statement = await readStatementPaced(sql, dialect);
    return resolveStatement(statement, (name) => this.find(name)).tables;
  }

  private *buildSenses(): Steps<Senses> {
    const { nodes } = yield* this.builtGraph.remainingSteps();
    return new Senses(yield* TermIndex.of(nodes));
  }
}
