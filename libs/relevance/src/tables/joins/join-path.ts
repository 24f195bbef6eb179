import { groupBy } from '@hintgate/text/group-by';
import { oncePer } from '@hintgate/text/once-per';
import { LRUCache } from 'lru-cache';
import { best } from '../best';
import { kindColumnOf, readKeyName } from '../catalogue/keys/key-name';
import { isUnique } from '../catalogue/keys/key-values';
import type { Graph, Key, Node } from '../catalogue/node';
import type { ChosenTable } from '../selection';
import { farEnd, isLastEdit, isUnused, type JoinedSource, type Link, Links } from './links';
import { type Leg, legsAmong, reachable } from './routes';

/** One step between two tables. `from` holds the key. */
export interface Join {
  from: string;
  to: string;
  /** Several where the tables are tied in several roles, as by an author and an assignee. */
  keys: Pick<Key, 'columns' | 'references' | 'inferred'>[];
}

/** How to join the chosen tables of one source. */
export interface JoinPath {
  /** The joins between the tables asked about for which there is no sensible other route. */
  joins: Join[];
  /** The rest of the path. Each choice has routes of which a query takes one. */
  choices: Join[][][];
  /** Tables whose rows the path repeats, once for each row of the others. Routes may differ in which. */
  repeated: { table: string; by: string[][] }[];
  /** Keys of the tables asked about that point to whichever table another column names. */
  polymorphic: { table: string; column: string; kind: string }[];
  /** Tables asked about that no path ties to the rest. */
  apart: string[];
  /** Joins from those asked about to other chosen tables that are off the path, and that no declared key shows. */
  others: Join[];
}

const MOST_ASKED = 8;
/** A path to a match that is less likely than this is nearly always one that no query takes. */
const LEAST_CHANCE = 0.2;
const MOST_DESCRIBED = 24;
/** How many paths are kept for one catalogue. */
const PATHS_KEPT = 500;
const AMOUNT_OR_TIME = /dec|num|real|floa|doub|money|date|time/i;

const joinOf = oncePer(({ child, parent, keys }: Omit<Link, 'cost'>): Join => ({
  from: child.table.name,
  to: parent.table.name,
  keys,
}));

interface Stretch {
  common: Link[];
  choice: Link[][];
}

/** What all the routes of a leg have in common is said once. */
function split({ route, rivals }: Leg): Stretch {
  const common = route.links.filter((link) => rivals.every(({ links }) => links.includes(link)));
  const routes = rivals.length > 0 ? [route, ...rivals] : [];
  const choice = routes.map(({ links }) => links.filter((link) => !common.includes(link)));
  return { common, choice };
}

/** A list of names has nothing to add up, so that its rows repeat does no harm. */
const isList = oncePer(
  ({ table }: Node): boolean =>
    !table.columns.some(({ type }) => AMOUNT_OR_TIME.test(type)) && table.columns.length <= 5,
);

/** Where a table has an identity of its own, it may be chance that each order has one line so far. */
const isToMany = oncePer(({ child, keys: [key] }: Link): boolean => {
  const declared = child.table.primary_key.length > 0 ? { ...child, profile: undefined } : child;
  return !isUnique(declared, key!.columns);
});

function repeatedBy(stretches: Stretch[], asked: Node[]): JoinPath['repeated'] {
  const repeats = stretches.flatMap(({ common, choice }) => [
    ...common.filter(isToMany).map((link) => [link]),
    ...groupBy(choice.flat().filter(isToMany), ({ parent }) => parent).values(),
  ]);
  return [...groupBy(repeats, ([link]) => link!.parent)]
    .filter(([parent, { length }]) => length > 1 || (asked.includes(parent) && !isList(parent)))
    .map(([{ table }, factors]) => ({
      table: table.name,
      by: factors.map((links) => [...new Set(links.map(({ child }) => child.table.name))]),
    }));
}

const polymorphicIn = oncePer(({ table, keys, edges }: Node): JoinPath['polymorphic'] =>
  table.columns.flatMap(({ name: column }) => {
    const isLoose =
      readKeyName(column).mark === 'id' && !keys.some(({ columns }) => columns.includes(column));
    // A view or a warehouse's table declares no primary key, but others refer to its own.
    const isOwn = edges.some(
      ({ key }) => key.parent.table === table && key.references.includes(column),
    );
    const kind =
      isLoose &&
      !isOwn &&
      table.primary_key.join() !== column &&
      kindColumnOf(table, readKeyName(column));
    return kind ? { table: table.name, column, kind } : [];
  }),
);

/** The join by the keys that are inferred and of use, if there are any. */
const inferredPart = oncePer(({ child, parent, keys }: Omit<Link, 'cost'>): Join | undefined => {
  const inferred = keys.filter((key) => key.inferred && !isUnused(key) && !isLastEdit(key));
  return inferred.length > 0 ? joinOf({ child, parent, keys: inferred }) : undefined;
});

const inferredToSelf = oncePer((node: Node): Join | undefined =>
  inferredPart({
    child: node,
    parent: node,
    keys: node.keys.filter(({ parent }) => parent === node),
  }),
);

function inferredAt(nodes: Node[], links: Links, stated: Link[]): Join[] {
  const among = new Set<Link>();
  for (const node of nodes)
    for (const link of links.of(node))
      if (links.chosen.has(farEnd(link, node)) && !stated.includes(link)) among.add(link);
  return best([...among], Infinity, ({ cost }) => -cost)
    .map(inferredPart)
    .concat(nodes.map(inferredToSelf))
    .filter((join) => join !== undefined);
}

const pathsIn = oncePer((_graph: Graph) => new LRUCache<string, JoinPath>({ max: PATHS_KEPT }));

/**
 * The path connects the tables that are asked about, through whichever others it needs. Many
 * questions come to the same tables, and then get the same object.
 */
export function joinPathAmong(chosen: ChosenTable[], source: JoinedSource): JoinPath {
  const own = chosen.filter((one) => one.source === source.name).slice(0, MOST_DESCRIBED);
  const nodeOf = ({ id }: ChosenTable): Node => source.index.graph.nodes[id]!;
  const asked = own
    .filter(({ role, chance }) => role === 'pinned' || (role === 'match' && chance >= LEAST_CHANCE))
    .slice(0, MOST_ASKED)
    .map(nodeOf);
  const links = new Links(source, new Set(own.map(nodeOf)));
  const chosenIds = own.map(({ id }) => id);
  if (asked.length > 0) chosenIds.sort((a, b) => a - b);
  const key = `${asked.map(({ id }) => id).join()} ${chosenIds.join()} ${links.lessons()}`;
  const paths = pathsIn(source.index.graph);
  let path = paths.get(key);
  if (!path) paths.set(key, (path = pathAmong(asked, links)));
  return path;
}

function pathAmong(asked: Node[], links: Links): JoinPath {
  const legs = legsAmong(asked, links);
  const parts = legs.map(split);
  const tree = legs.flatMap(({ route }) => route.links);
  const [joined] = asked.map((node) => reachable([node], tree)).sort((a, b) => b.size - a.size);
  const stated = parts.flatMap(({ common, choice }) => [...common, ...choice.flat()]);
  return {
    joins: parts.flatMap(({ common }) => common.map(joinOf)),
    choices: parts
      .filter(({ choice }) => choice.length > 0)
      .map(({ choice }) => choice.map((route) => route.map(joinOf))),
    repeated: repeatedBy(parts, asked),
    polymorphic: asked.length > 1 ? asked.flatMap(polymorphicIn) : [],
    apart: asked.filter((node) => !joined?.has(node)).map(({ table }) => table.name),
    others: inferredAt(asked.length > 0 ? asked : [...links.chosen], links, stated),
  };
}
