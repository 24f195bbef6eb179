import type { Key, Node } from './graph';
import type { ChosenTable, Join, RankedSource } from './selection';

const LONGEST_PATH = 5;
const MOST_VISITS = 2000;

/** The tables between `start` and the nearest of `goals`, if a short path of joins leads there. */
function pathTo(start: Node, goals: Set<Node>): Node[] | undefined {
  const paths = new Map<Node, Node[]>([[start, []]]);
  for (const [node, path] of paths) {
    if (path.length >= LONGEST_PATH) break;
    for (const goal of goals) if (keysBetween(node, goal).length > 0) return path;
    for (const { to } of node.edges) {
      if (paths.size >= MOST_VISITS) break;
      if (!paths.has(to)) paths.set(to, [...path, to]);
    }
  }
  return undefined;
}

function keysBetween(a: Node, b: Node): Key[] {
  const [few, other] = a.edges.length <= b.edges.length ? [a, b] : [b, a];
  return few.edges.filter(({ to }) => to === other).map(({ key }) => key);
}

/** The further tables needed to join these, each with the one of them that it serves. */
export function bridgesAmong(nodes: Node[], source: RankedSource): Map<Node, Node> {
  const bridges = new Map<Node, Node>();
  const joined = new Set(nodes.slice(0, 1));
  const apart = nodes.slice(1);
  while (apart.length > 0) {
    const touches = (node: Node): boolean =>
      [...joined].some(
        (other) =>
          keysBetween(node, other).length > 0 ||
          source.usage.joinOf(node.table.name, other.table.name).length > 0,
      );
    const adjacent = apart.findIndex(touches);
    const [node] = apart.splice(Math.max(0, adjacent), 1) as [Node];
    for (const step of (adjacent < 0 && pathTo(node, joined)) || []) {
      if (!nodes.includes(step)) bridges.set(step, node);
      joined.add(step);
    }
    joined.add(node);
  }
  return bridges;
}

/** The keys among the chosen tables of one source, and the joins of past SQL where none is declared. */
export function joinsAmong(chosen: ChosenTable[], source: RankedSource): Join[] {
  const { nodeOf } = source.index.graph;
  const names = new Set(
    chosen.filter((one) => one.source === source.name).map(({ table }) => table.name),
  );
  const joins: Join[] = [];
  for (const name of names) {
    const node = nodeOf.get(name)!;
    const learnt = new Set<string>();
    for (const other of source.usage.usedWith(name).keys()) {
      if (!names.has(other) || keysBetween(node, nodeOf.get(other)!).some((key) => !key.inferred))
        continue;
      const pairs = source.usage.joinOf(name, other);
      if (pairs.length > 0) learnt.add(other);
      if (pairs.length === 0 || other < name) continue;
      const from = { table: name, columns: pairs.map(([own]) => own.column) };
      const to = { table: other, columns: pairs.map(([, theirs]) => theirs.column) };
      joins.push({ source: source.name, from, to, inferred: true });
    }
    for (const { columns, parent, references, inferred } of node.keys) {
      const table = parent.table.name;
      if (names.has(table) && !learnt.has(table))
        joins.push({
          source: source.name,
          from: { table: name, columns },
          to: { table, columns: references },
          inferred,
        });
    }
  }
  return joins;
}
