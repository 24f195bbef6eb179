import type { Dialect, PastQuery } from '@hintgate/protocol';
import { readStatement } from '@hintgate/sql/read-statement';
import { termsOf } from '../terms';
import type { Graph } from './catalogue/node';
import { type ColumnOf, resolveStatement, type Statement } from './statement';
import type { TableIndex } from './table-index';
import { Postings, Tally } from './tally';

/** A statement is compared with past ones by this much of it, which is as much as history keeps. */
const COMPARED_CHARS = 8000;

export interface RelatedQuery {
  query: PastQuery;
  tables: string[];
  /** As a share of the best. */
  score: number;
}

interface Entry {
  query: PastQuery;
  statement: Statement;
  tables: string[];
  /** Of its question and its literals. */
  terms: string[];
  /** How like it is to the request in hand, while `related` runs. */
  score: number;
}

/** Older queries on a busy table or with a common word are found by their rarer features. */
const RECENT_PER_KEY = 100;
const MOST_TERMS = 100;
const MOST_TABLES = 16;
const TABLE_WEIGHT = 1.5;

const termsIn = (question: string | null | undefined, literals: string[]): string[] =>
  [...new Set(termsOf([question, ...literals].join(' ').slice(0, 2000)))].slice(0, MOST_TERMS);

const pairOf = (table: string, other: string): string =>
  table < other ? `${table}\0${other}` : `${other}\0${table}`;

const pairsIn = ({ joins }: Statement): string[] => [
  ...new Set(joins.map(([a, b]) => pairOf(a.table.name, b.table.name))),
];

/** One scope's history on one database. A statement counts once, however often it ran. */
export class Usage {
  /** Oldest first. */
  private readonly entries = new Map<string, Entry>();
  private readonly byTable = new Postings<Entry>();
  private readonly byTerm = new Postings<Entry>();
  private readonly byJoin = new Postings<Entry>();
  private readonly tablesByTerm = new Tally();
  private readonly tablesByTable = new Tally();
  /** Runs of each pair of tables from `since` on. None of those counted is older than `oldest`. */
  private recent = { runs: new Tally(), since: 0, oldest: Infinity };
  /** Until the next change. */
  private usesByGraph: WeakMap<Graph, number[]> | undefined;

  constructor(
    private readonly index: TableIndex,
    private readonly dialect: Dialect,
  ) {}

  get size(): number {
    return this.entries.size;
  }

  /** Replaces a query with the same SQL. */
  add(query: PastQuery): void {
    const known = this.entries.get(query.sql);
    const statement = known?.statement ?? this.read(query.sql);
    const tables = statement.tables.slice(0, MOST_TABLES).map((table) => table.name);
    const unchanged =
      known?.query.question === query.question &&
      String(known.query.values) === String(query.values);
    const terms = unchanged
      ? known.terms
      : termsIn(query.question, [...statement.literals, ...(query.values ?? [])]);
    this.remove(query.sql);
    const entry = { query, statement, tables, terms, score: 0 };
    this.entries.set(query.sql, entry);
    this.byTable.add(tables, entry);
    this.byTerm.add(terms, entry);
    this.byJoin.add(pairsIn(statement), entry);
    this.count(entry, 1);
  }

  remove(sql: string): void {
    const entry = this.entries.get(sql);
    if (!entry) return;
    this.entries.delete(sql);
    this.byTable.remove(entry.tables, entry);
    this.byTerm.remove(entry.terms, entry);
    this.byJoin.remove(pairsIn(entry.statement), entry);
    this.count(entry, -1);
  }

  /** Queries with a like question, or on the same tables or values; failing those, the latest. */
  related(
    about: { question?: string; tables: string[]; sql?: string; values?: string[] },
    limit: number,
  ): RelatedQuery[] {
    const own =
      about.sql === undefined
        ? undefined
        : (this.entries.get(about.sql)?.statement ?? this.read(about.sql.slice(0, COMPARED_CHARS)));
    const terms = termsIn(about.question, [...(own?.literals ?? []), ...(about.values ?? [])]);
    const scored: Entry[] = [];
    const credit = (entries: readonly Entry[], share: (entry: Entry) => number): void => {
      const rarity = Math.log1p((this.size + 1) / entries.length);
      const oldest = Math.max(0, entries.length - Math.max(limit, RECENT_PER_KEY));
      for (let at = entries.length - 1; at >= oldest; at--) {
        const entry = entries[at]!;
        if (entry.score === 0) scored.push(entry);
        entry.score += rarity * share(entry);
      }
    };
    for (const term of terms)
      credit(
        this.byTerm.get(term),
        (entry) => 2 / (1 + Math.sqrt(entry.terms.length / terms.length)),
      );
    for (const table of about.tables)
      credit(this.byTable.get(table), (entry) => TABLE_WEIGHT / Math.sqrt(entry.tables.length));
    if (terms.length === 0 && about.tables.length === 0)
      credit([...this.entries.values()], () => 1);
    const ranked = scored
      .sort((a, b) => b.score - a.score || b.query.at - a.query.at)
      .slice(0, limit);
    const related = ranked.map(({ query, tables, score }) => ({
      query,
      tables,
      score: score / ranked[0]!.score,
    }));
    for (const entry of scored) entry.score = 0;
    return related;
  }

  /** How often each of the tables was queried together with another since then, commonest first. */
  joinedWith(tables: string[], sinceMs: number): { table: string; with: string; count: number }[] {
    if (sinceMs < this.recent.since || sinceMs > this.recent.oldest) {
      this.recent = { runs: new Tally(), since: sinceMs, oldest: Infinity };
      for (const entry of this.entries.values()) this.countRuns(entry, 1);
    }
    const joined: { table: string; with: string; count: number }[] = [];
    for (const [at, table] of tables.entries())
      for (const [other, count] of this.recent.runs.get(table))
        if (tables.lastIndexOf(other, at) < 0) joined.push({ table, with: other, count });
    return joined.sort((a, b) => b.count - a.count);
  }

  /** The number of statements that read the table. */
  uses(table: string): number {
    return this.byTable.get(table).length;
  }

  /** The same for every table of a graph, by the table's id. */
  usesIn(graph: Graph): readonly number[] {
    let uses = this.usesByGraph?.get(graph);
    if (uses) return uses;
    uses = Array<number>(graph.nodes.length).fill(0);
    for (const table of this.byTable.keys()) {
      const node = graph.nodeOf.get(table);
      if (node) uses[node.id] = this.uses(table);
    }
    (this.usesByGraph ??= new WeakMap()).set(graph, uses);
    return uses;
  }

  /** The other tables of those statements, and in how many each was. */
  usedWith(table: string): ReadonlyMap<string, number> {
    return this.tablesByTable.get(table);
  }

  /** The number of statements that came with the term, and how many of them read each table. */
  withTerm(term: string): { total: number; tables: ReadonlyMap<string, number> } {
    return { total: this.byTerm.get(term).length, tables: this.tablesByTerm.get(term) };
  }

  /** The columns by which a statement last joined the two tables. */
  joinOf(table: string, other: string): [ColumnOf, ColumnOf][] {
    if (!this.usedWith(table).has(other)) return [];
    const joins = this.byJoin.get(pairOf(table, other)).at(-1)?.statement.joins ?? [];
    const pairs: [ColumnOf, ColumnOf][] = [];
    for (const [a, b] of joins)
      if (a.table.name === table && b.table.name === other) pairs.push([a, b]);
      else if (b.table.name === table && a.table.name === other) pairs.push([b, a]);
    return pairs;
  }

  private read(sql: string): Statement {
    return resolveStatement(readStatement(sql, this.dialect), (name) => this.index.find(name));
  }

  private countRuns({ tables, query }: Entry, change: number): void {
    const { recent } = this;
    if (tables.length < 2 || query.at < recent.since) return;
    recent.oldest = Math.min(recent.oldest, query.at);
    for (const table of tables)
      for (const other of tables)
        if (other !== table) recent.runs.add(table, other, change * query.count);
  }

  private count(entry: Entry, change: number): void {
    const { tables, terms } = entry;
    this.usesByGraph = undefined;
    this.countRuns(entry, change);
    for (const table of tables) {
      for (const term of terms) this.tablesByTerm.add(term, table, change);
      for (const other of tables) if (other !== table) this.tablesByTable.add(other, table, change);
    }
  }
}
