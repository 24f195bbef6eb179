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

/** What passing through the table costs: to any next table, and from one of its children to another. */
function tollsAt(node: Node, links: Links): { plain: number; shared: number } {
  const sharers = node.edges.length - node.keys.length;
  const plain =
    (links.chosen.has(node) ? 0 : THROUGH.unchosen) +
    (node.profile?.complete && node.profile.rowsRead === 0 ? THROUGH.empty : 0) +
    (node.aside || node.table.kind === 'view' ? THROUGH.aside : 0);
  const sharing = THROUGH.sharedParent + THROUGH.perSharer * Math.log(Math.max(1, sharers - 1));
  return { plain, shared: plain + sharing };
}

const NO_TOLLS = { plain: 0, shared: 0 };

const isSharedParent = (node: Node, before: Link | undefined, after: Link): boolean =>
  before?.parent === node && after.parent === node;

function costThrough(node: Node, before: Link, after: Link, links: Links): number {
  return tollsAt(node, links)[isSharedParent(node, before, after) ? 'shared' : 'plain'];
}

/** The end of a route that is being searched for. Routes that start alike share their steps. */
interface Step {
  node: Node;
  /** The link that led here, and the step before it. A start has neither. */
  link: Link | undefined;
  previous: Step | undefined;
  cost: number;
  /** The least that the rest of the way costs. */
  leastLeft: number;
}

const passes = (step: Step | undefined, node: Node): boolean =>
  step !== undefined && (step.node === node || passes(step.previous, node));

function routeTo(end: Step): Route {
  const route: Route = { nodes: [], links: [], cost: end.cost };
  for (let step: Step | undefined = end; step; step = step.previous) {
    route.nodes.unshift(step.node);
    if (step.link) route.links.unshift(step.link);
  }
  return route;
}

const FAR = 2;

/** The least cost from each table to the nearest goal, by its id, if that is under `FAR`. No link costs less than 1. */
type Distances = (number | undefined)[];

function distancesTo(goals: Set<Node>, links: Links): Distances {
  const distances: Distances = Array(links.tableCount);
  for (const goal of goals) for (const link of links.of(goal)) distances[farEnd(link, goal).id] = 1;
  for (const goal of goals) distances[goal.id] = 0;
  return distances;
}

/** The cheapest route from any of `starts` to any goal that costs less than `most`. */
function cheapest(
  links: Links,
  starts: Set<Node>,
  distances: Distances,
  most: number,
  barred: Link[] = [],
): Route | undefined {
  const costs = new Map<Link, number>();
  let found: Step | undefined;
  let limit = most;
  let open = [...starts].map((node): Step => ({
    node,
    link: undefined,
    previous: undefined,
    cost: 0,
    leastLeft: 0,
  }));
  for (let length = 0; length < LONGEST.links && open.length > 0; length++) {
    const next: Step[] = [];
    for (const previous of open) {
      const { node, link: before } = previous;
      const tolls = before ? tollsAt(node, links) : NO_TOLLS;
      if (previous.cost + 1 + tolls.plain >= limit) continue;
      for (const link of links.of(node)) {
        const cost =
          previous.cost +
          link.cost +
          (isSharedParent(node, before, link) ? tolls.shared : tolls.plain);
        if (cost >= limit) continue;
        const to = farEnd(link, node);
        const leastLeft = distances[to.id] ?? FAR;
        if (cost + leastLeft >= limit || cost >= (costs.get(link) ?? Infinity)) continue;
        if (starts.has(to) || passes(previous, to) || barred.includes(link)) continue;
        costs.set(link, cost);
        const step = { node: to, link, previous, cost, leastLeft };
        if (leastLeft > 0) next.push(step);
        else [found, limit] = [step, cost];
      }
    }
    open = best(next, MOST_OPEN, ({ cost, leastLeft }) => -cost - leastLeft);
  }
  return found && routeTo(found);
}

/** Joins each table to the nearest that is joined already. One that none reaches starts a new tree. */
function treesOver(asked: Node[], links: Links): Route[] {
  const routes: Route[] = [];
  const apart = new Set(asked);
  for (const first of apart) {
    const joined = new Set([first]);
    apart.delete(first);
    while (apart.size > 0) {
      const route = cheapest(links, joined, distancesTo(apart, links), LONGEST.cost);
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
  const starts = reachable(route.nodes.slice(0, 1), rest);
  const distances = distancesTo(reachable(route.nodes.slice(-1), rest), links);
  const rivals: Route[] = [];
  while (rivals.length < MOST_RIVALS) {
    const [rival] = route.links
      .flatMap(
        (link) =>
          cheapest(links, starts, distances, route.cost + RIVAL_MARGIN, [link, ...offered]) ?? [],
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
