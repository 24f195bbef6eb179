import type { Table, TableProfile } from '@hintgate/protocol';
import { stemOf } from '../../terms';
import { marksAside } from '../../words/lexicon';
import { groupTables } from './groups';
import { inferredKeys } from './inferred-keys';
import { type SplitName, splitNames } from './namespaces';
import type { Graph, Key, Node } from './node';
import { headerOf, holdsNamesOfHeader } from './kinship';
import { setPriors } from './priors';
import { spellingsOf, startsOf } from './spellings';
import { isEmpty } from './traits';
import { mapInSteps, type Steps } from './stepwise';
import { COST } from '../weights';

function* link(nodes: Node[], keys: Key[], hasRows: boolean): Steps<void> {
  const unused = (node: Node): number => (hasRows && isEmpty(node) ? COST.empty : 0);
  const children = new Map<Node, number>();
  for (const { child, parent } of keys)
    children.set(parent, (children.get(parent) ?? 0) + (child.aside || unused(child) ? 0.1 : 1));
  for (const key of keys) {
    yield;
    const { child, parent } = key;
    const [from, to] = [child.namespace.join(), parent.namespace.join()];
    const across = from !== '' && to !== '' && from !== to;
    const guess = !key.inferred ? 0 : across ? COST.inferredAcrossNamespaces : COST.inferred;
    const up = COST.parent + COST.perParent * Math.log(child.keys.length);
    const down = COST.child + COST.perChild * Math.log(Math.max(1, children.get(parent)!));
    child.edges.push({ to: parent, key, cost: up + guess + unused(parent) });
    parent.edges.push({
      to: child,
      key,
      cost:
        down +
        unused(child) +
        guess +
        (child.aside ? COST.asideChild : child.table.kind === 'view' ? COST.view : 0),
    });
  }
  for (const node of nodes) {
    node.edges.sort((a, b) => a.cost - b.cost);
    node.header = headerOf(node);
    node.namesHeader = holdsNamesOfHeader(node);
  }
}

function nodeFor(
  table: Table,
  profile: TableProfile | undefined,
  id: number,
  { namespace, own }: SplitName,
): Node {
  const stems = [...namespace, ...own].map(stemOf);
  return {
    id,
    table,
    profile,
    namespace,
    own,
    keys: [],
    edges: [],
    group: [],
    prior: 0,
    header: undefined,
    namesHeader: false,
    aside: stems.length > 1 ? stems.find(marksAside) : undefined,
    narrowness: Math.cbrt(6 / Math.max(2, table.columns.length)),
  };
}

export function* buildGraph(
  tables: Table[],
  profiles: ReadonlyMap<string, TableProfile>,
  find: (name: string) => Table | undefined,
): Steps<Graph> {
  const names = yield* splitNames(tables.map((table) => table.name));
  const nodes = yield* mapInSteps(tables, (table, id) =>
    nodeFor(table, profiles.get(table.name), id, names[id]!),
  );
  const nodeOf = new Map(nodes.map((node) => [node.table.name, node]));
  const declared = nodes.flatMap((child) =>
    child.table.foreign_keys.flatMap(({ columns, table, references }): Key[] => {
      const parent = nodeOf.get(find(table)?.name ?? '');
      return parent ? [{ child, columns, parent, references, inferred: false }] : [];
    }),
  );
  const keys = [...declared, ...(yield* inferredKeys(nodes, declared))];
  for (const key of keys) key.child.keys.push(key);
  const hasRows = nodes.some(({ profile }) => profile?.rowsRead || profile?.rowEstimate);
  yield* link(
    nodes,
    keys.filter(({ child, parent }) => child !== parent),
    hasRows,
  );
  yield* setPriors(nodes, hasRows);
  const bySpelling = hasRows ? spellingsOf(nodes) : new Map<string, Node[]>();
  return {
    nodes,
    nodeOf,
    allOdds: nodes.reduce((sum, { prior }) => sum + Math.exp(prior), 0),
    likeliestFirst: nodes.toSorted((a, b) => b.prior - a.prior),
    hasRows,
    bySpelling,
    spellingStarts: startsOf(bySpelling.keys()),
    groups: groupTables(nodes).filter((group) => group.length > 1).length,
  };
}
