import { best } from '../best';
import type { Node } from '../catalogue/node';
import type { RankedSource } from '../selection';

const LONGEST_PATH = 6;
const MOST_PATHS = 64;

/** The tables between `start` and the goal that is cheapest to reach, if a short path leads there. */
function pathTo(start: Node, goals: Set<Node>): Node[] | undefined {
  const costs = new Map<Node, number>([[start, 0]]);
  let found: { cost: number; path: Node[] } | undefined;
  let frontier = [{ node: start, cost: 0, path: [] as Node[] }];
  for (let length = 0; length < LONGEST_PATH; length++) {
    const next: typeof frontier = [];
    for (const { node, cost, path } of frontier) {
      for (const edge of node.edges) {
        const { to } = edge;
        const total = cost + edge.cost;
        if (total >= (found?.cost ?? Infinity)) break;
        if (goals.has(to)) found = { cost: total, path };
        else if (to.edges.length > 1 && total < (costs.get(to) ?? Infinity)) {
          costs.set(to, total);
          next.push({ node: to, cost: total, path: [...path, to] });
        }
      }
    }
    frontier = best(next, MOST_PATHS, ({ cost }) => -cost);
  }
  return found?.path;
}

function areKeyed(a: Node, b: Node): boolean {
  if (a.edges.length > b.edges.length) return areKeyed(b, a);
  return a.edges.some(({ to }) => to === b);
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
          areKeyed(node, other) ||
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
