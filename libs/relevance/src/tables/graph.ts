import type { Table } from '@hintgate/protocol';
import type { Candidate } from './candidates';
import { inferredKeys } from './inferred-keys';
import { groupBy, type SplitName, splitNames } from './namespaces';
import { WEIGHTS } from './weights';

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
  /** Those that it is the child of. */
  keys: Key[];
  /** Cheapest first. */
  edges: Edge[];
  /** The tables of its namespace or, if it has none, those that it can be joined to. */
  group: Node[];
  /** How likely a question is to need it, from its place in the graph alone. */
  prior: number;
  /** How much a match of one of its columns counts: less in a wide table. */
  narrowness: number;
  /** Its state in the latest ranking. A map from node to state would double the time of one. */
  candidate: Candidate | undefined;
}

export interface Graph {
  nodes: Node[];
  nodeOf: Map<string, Node>;
}

function declaredKeys({ nodes, nodeOf }: Graph, find: (name: string) => Table | undefined): Key[] {
  return nodes.flatMap((child) =>
    child.table.foreign_keys.flatMap(({ columns, table, references }) => {
      const parent = nodeOf.get(find(table)?.name ?? '');
      return parent ? { child, columns, parent, references, inferred: false } : [];
    }),
  );
}

function link(nodes: Node[], keys: Key[]): void {
  const parents = new Uint32Array(nodes.length);
  const children = new Uint32Array(nodes.length);
  for (const { child, parent } of keys) {
    parents[child.id]!++;
    children[parent.id]!++;
  }
  for (const key of keys) {
    const { child, parent } = key;
    const abroad = child.namespace.join() !== parent.namespace.join();
    const doubt = key.inferred ? WEIGHTS.inferred + (abroad ? WEIGHTS.abroad : 0) : 0;
    const up = WEIGHTS.up + WEIGHTS.upChoice * Math.log(parents[child.id]!);
    const down = WEIGHTS.down + WEIGHTS.downChoice * Math.log(children[parent.id]!);
    child.edges.push({ to: parent, key, cost: up + doubt });
    parent.edges.push({ to: child, key, cost: down + doubt });
  }
  for (const node of nodes) {
    node.edges.sort((a, b) => a.cost - b.cost);
    node.prior = WEIGHTS.central * Math.log1p(Math.min(node.edges.length, 12));
  }
}

function group(nodes: Node[]): void {
  const named = nodes.filter(({ namespace }) => namespace.length > 0);
  for (const members of groupBy(named, ({ namespace }) => namespace.join(' ')).values())
    for (const node of members) node.group = members;
  for (const start of nodes) {
    if (start.group.length > 0) continue;
    start.group.push(start);
    for (const { edges } of start.group)
      for (const { to } of edges) if (to.group.length === 0) (to.group = start.group).push(to);
  }
}

export function buildGraph(tables: Table[], find: (name: string) => Table | undefined): Graph {
  const names = splitNames(tables.map((table) => table.name));
  const nodes = tables.map((table, id): Node => {
    const { namespace, own } = names[id]!;
    const narrowness = (6 / Math.max(2, table.columns.length)) ** WEIGHTS.width;
    return {
      id,
      table,
      namespace,
      own,
      keys: [],
      edges: [],
      group: [],
      prior: 0,
      narrowness,
      candidate: undefined,
    };
  });
  const graph = { nodes, nodeOf: new Map(nodes.map((node) => [node.table.name, node])) };
  const keys = [...declaredKeys(graph, find), ...inferredKeys(nodes)];
  for (const key of keys) if (!key.inferred || key.child !== key.parent) key.child.keys.push(key);
  link(
    nodes,
    keys.filter(({ child, parent }) => child !== parent),
  );
  group(nodes);
  return graph;
}
