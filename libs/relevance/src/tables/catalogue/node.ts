import type { Table, TableProfile } from '@hintgate/protocol';
import type { SplitName } from './namespaces';

/** Columns of `child` that point to a row of `parent`. */
export interface Key {
  child: Node;
  columns: string[];
  parent: Node;
  references: string[];
  inferred: boolean;
}

export interface Edge {
  to: Node;
  key: Key;
  /** How unlikely a query on this table is to take this join, as a negative logarithm. */
  cost: number;
}

export interface Node extends SplitName {
  /** Its place in the catalogue. */
  id: number;
  table: Table;
  /** What it holds. Absent for a view, and until the table has been read. */
  profile: TableProfile | undefined;
  /** Those that it is the child of. */
  keys: Key[];
  /** Cheapest first. */
  edges: Edge[];
  /** The tables that a namespace or a path of keys ties it to, and itself. */
  group: Node[];
  /** How likely a question is to need it, as a logarithm of odds, before the question is read. */
  prior: number;
  /** The table whose lines, details or translations it holds. */
  header: Node | undefined;
  /** It holds, in each language, the names that its header lacks. */
  namesHeader: boolean;
  /** The stem in its name that marks it as a copy or a log of another table, if any. */
  aside: string | undefined;
  /** How much a match of one of its columns counts: less in a wide table. */
  narrowness: number;
}

export interface Graph {
  nodes: Node[];
  nodeOf: Map<string, Node>;
  likeliestFirst: Node[];
  /** The sum of the odds that the nodes' priors stand for. */
  allOdds: number;
  bySpelling: Map<string, Node[]>;
  /** The ways in which those spellings start, so that a search for one can end early. */
  spellingStarts: Set<string>;
  /** Some table is known to have rows, so that it means something if another has none. */
  hasRows: boolean;
  /** How many groups have more than one table. */
  groups: number;
}
