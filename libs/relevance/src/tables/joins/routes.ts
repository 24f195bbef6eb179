import { best } from '../best';
import type { Node } from '../catalogue/node';
import { farEnd, type Link, type Links } from './links';

/** Links that lead from the first of `nodes` to the last. */
export interface Route {
  nodes: Node[];
  links: Link[];
  cost: number;
}

/** A stretch of the path between two tables that are asked about, or where it branches. */
export interface Leg {
  route: Route;
  /** Other routes that could take its place, and are about as sensible. */
  rivals: Route[];
}

/** What it costs to pass through a table that is not asked about. */
const THROUGH = {
  unchosen: 0.3,
  empty: 2,
  aside: 2,
  /** Two rows that point to the same third have little to do with each other, the less the more do. */
  sharedParent: 0.75,
  perSharer: 0.6,
};
const LONGEST = { links: 6, cost: 11 };
const MOST_OPEN = 32;
const MOST_RIVALS = 2;
const MOST_CHOICES = 3;
/** A rival may cost this much more, which is less than one further step. */
const RIVAL_MARGIN = 0.95;

function costThrough(node: Node, before: Link, after: Link, links: Links): number {
  const isShared = before.parent === node && after.parent === node;
  const sharers = node.edges.length - node.keys.length;
  return (
    (links.chosen.has(node) ? 0 : THROUGH.unchosen) +
    (node.profile?.complete && node.profile.rowsRead === 0 ? THROUGH.empty : 0) +
    (node.aside || node.table.kind === 'view' ? THROUGH.aside : 0) +
    (isShared ? THROUGH.sharedParent + THROUGH.perSharer * Math.log(Math.max(1, sharers - 1)) : 0)
  );
}

/** The cheapest route from any of `starts` to any of `goals` that costs less than `most`. */
function cheapest(
  links: Links,
  starts: Set<Node>,
  goals: Set<Node>,
  most: number,
  barred: Link[] = [],
): Route | undefined {
  const costs = new Map<Link, number>();
  const near = new Set(
    [...goals].flatMap((goal) => links.of(goal).map((link) => farEnd(link, goal))),
  );
  /** No link costs less than 1. */
  const leastLeft = (node: Node): number => (goals.has(node) ? 0 : near.has(node) ? 1 : 2);
  let found: Route | undefined;
  let open = [...starts].map((node): Route => ({ nodes: [node], links: [], cost: 0 }));
  for (let length = 0; length < LONGEST.links && open.length > 0; length++) {
    const next: Route[] = [];
    for (const route of open) {
      const [node, before] = [route.nodes.at(-1)!, route.links.at(-1)];
      for (const link of links.of(node)) {
        const to = farEnd(link, node);
        if (starts.has(to) || route.nodes.includes(to) || barred.includes(link)) continue;
        const cost = route.cost + link.cost + (before ? costThrough(node, before, link, links) : 0);
        if (cost + leastLeft(to) >= (found?.cost ?? most)) continue;
        if (cost >= (costs.get(link) ?? Infinity)) continue;
        costs.set(link, cost);
        const longer = { nodes: [...route.nodes, to], links: [...route.links, link], cost };
        if (goals.has(to)) found = longer;
        else next.push(longer);
      }
    }
    open = best(next, MOST_OPEN, ({ cost, nodes }) => -cost - leastLeft(nodes.at(-1)!));
  }
  return found;
}

/** Joins each table to the nearest that is joined already. One that none reaches starts a new tree. */
function treesOver(asked: Node[], links: Links): Route[] {
  const routes: Route[] = [];
  const apart = new Set(asked);
  for (const first of apart) {
    const joined = new Set([first]);
    apart.delete(first);
    while (apart.size > 0) {
      const route = cheapest(links, joined, apart, LONGEST.cost);
      if (!route) break;
      routes.push(route);
      for (const node of route.nodes) joined.add(node);
      apart.delete(route.nodes.at(-1)!);
    }
  }
  return routes;
}

function partOf({ nodes, links: steps }: Route, from: number, to: number, links: Links): Route {
  const own = steps.slice(from, to);
  const cost = own.reduce(
    (sum, link, at) =>
      sum + link.cost + (at > 0 ? costThrough(nodes[from + at]!, own[at - 1]!, link, links) : 0),
    0,
  );
  return { nodes: nodes.slice(from, to + 1), links: own, cost };
}

/** Cuts each route where another leaves it. */
function cutAtBranches(routes: Route[], links: Links): Route[] {
  const branches = new Set(routes.map(({ nodes }) => nodes[0]));
  return routes.flatMap((route) => {
    const last = route.links.length;
    const cuts = route.nodes.flatMap((node, at) => (branches.has(node) || at === last ? at : []));
    return cuts.slice(1).map((to, at) => partOf(route, cuts[at]!, to, links));
  });
}

export function reachable(starts: Node[], over: Link[]): Set<Node> {
  const reached = new Set(starts);
  for (const node of reached) {
    for (const link of over)
      if (link.child === node || link.parent === node) reached.add(farEnd(link, node));
  }
  return reached;
}

/** Other routes between the two parts that the tree falls into without this one. */
function rivalsOf(route: Route, tree: Link[], offered: Link[], links: Links): Route[] {
  const rest = tree.filter((link) => !route.links.includes(link));
  const [starts, goals] = [
    reachable(route.nodes.slice(0, 1), rest),
    reachable(route.nodes.slice(-1), rest),
  ];
  const rivals: Route[] = [];
  while (rivals.length < MOST_RIVALS) {
    const [rival] = route.links
      .flatMap(
        (link) =>
          cheapest(links, starts, goals, route.cost + RIVAL_MARGIN, [link, ...offered]) ?? [],
      )
      .sort((a, b) => a.cost - b.cost);
    if (!rival) break;
    rivals.push(rival);
    offered.push(rival.links.find((link) => !route.links.includes(link))!);
  }
  return rivals;
}

/** The legs of the cheapest path that connects the tables. */
export function legsAmong(asked: Node[], links: Links): Leg[] {
  const routes = cutAtBranches(treesOver(asked, links), links);
  const tree = routes.flatMap((route) => route.links);
  // A join that closes a circle could replace any leg of it. It is offered for the weakest only.
  const offered: Link[] = [];
  const rivals = new Map<Route, Route[]>();
  for (const route of routes.toSorted((a, b) => b.cost - a.cost)) {
    const own = rivals.size < MOST_CHOICES ? rivalsOf(route, tree, offered, links) : [];
    if (own.length > 0) rivals.set(route, own);
  }
  return routes.map((route) => ({ route, rivals: rivals.get(route) ?? [] }));
}
