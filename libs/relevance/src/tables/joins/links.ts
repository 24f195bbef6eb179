import { groupBy } from '@hintgate/text/group-by';
import { oncePer } from '@hintgate/text/once-per';
import { namesPerson, readKeyName } from '../catalogue/keys/key-name';
import { isNeverFilled, isUnique } from '../catalogue/keys/key-values';
import type { Edge, Key, Node } from '../catalogue/node';
import type { RankedSource } from '../selection';

export type JoinedSource = Pick<RankedSource, 'name' | 'index' | 'usage'>;

/** All the keys from one table to another, likeliest first. Each is a way to take one step. */
export interface Link {
  child: Node;
  parent: Node;
  keys: Key[];
  /** About 1 for a plain key, and more for one that a query is unlikely to take. */
  cost: number;
}

const COST = {
  step: 1,
  inferred: 0.2,
  /** For the logarithm of the parent's joins. A key to a table that all point to says less. */
  hub: 0.1,
  /** Who wrote a row seldom ties it to a third table. */
  authorship: 1,
  /** Who last changed it hardly ever does. */
  lastEdit: 0.5,
  neverFilled: 2,
};

export const farEnd = ({ child, parent }: Link, from: Node): Node =>
  from === child ? parent : child;

export const isUnused = ({ child, columns }: Key): boolean =>
  isNeverFilled({ node: child, column: columns[0] ?? '' });

export const isLastEdit = ({ columns }: Key): boolean => /modif|updat/i.test(columns[0] ?? '');

function costOf(key: Key): number {
  return (
    COST.step +
    COST.hub * Math.log1p(key.parent.edges.length) +
    (key.inferred ? COST.inferred : 0) +
    (namesPerson(readKeyName(key.columns[0] ?? '')) ? COST.authorship : 0) +
    (isLastEdit(key) ? COST.lastEdit : 0) +
    (isUnused(key) ? COST.neverFilled : 0)
  );
}

function linkOf(keys: Key[]): Link {
  const used = keys.filter((key) => !isUnused(key));
  const sorted = (used.length > 0 ? used : keys).sort((a, b) => costOf(a) - costOf(b));
  const [best] = sorted as [Key];
  return { child: best.child, parent: best.parent, keys: sorted, cost: costOf(best) };
}

/** A graph does not change, so its links are kept for as long as it is. */
const linksUp = oncePer(({ keys }: Node): Map<Node, Link> => {
  const byParent = groupBy(keys, (key) => key.parent);
  return new Map([...byParent].map(([parent, own]) => [parent, linkOf(own)]));
});

const linksAlong = (edges: Edge[]): Link[] => [
  ...new Set(edges.map(({ key }) => linksUp(key.child).get(key.parent)!)),
];

/** Past this many joins a table is a hub, and only its joins to chosen tables are followed. */
const HUB_EDGES = 200;

const usualLinks = oncePer(({ edges }: Node): Link[] => linksAlong(edges.slice(0, HUB_EDGES)));

/** The links of one request: the graph's, and those that past SQL took between its chosen tables. */
export class Links {
  readonly tableCount: number;
  /** By the table's id. */
  private readonly known: (Link[] | undefined)[];
  private readonly learnt = new Map<number, Link | undefined>();

  constructor(
    private readonly source: JoinedSource,
    readonly chosen: Set<Node>,
  ) {
    this.tableCount = source.index.tables.length;
    this.known = Array<Link[]>(this.tableCount);
  }

  of(node: Node): Link[] {
    return (this.known[node.id] ??= this.find(node));
  }

  /** All that past SQL adds to the graph's links, as text. */
  lessons(): string {
    let text = '';
    for (const node of this.chosen)
      for (const { child, parent, keys } of this.learntAt(node))
        text += JSON.stringify([
          node.id,
          child.id,
          parent.id,
          keys[0]!.columns,
          keys[0]!.references,
        ]);
    return text;
  }

  private find(node: Node): Link[] {
    const learnt = this.learntAt(node);
    if (learnt.length === 0 && node.edges.length <= HUB_EDGES) return usualLinks(node);
    const replaced = new Set(learnt.map((link) => farEnd(link, node)));
    const keyed = node.edges.filter(
      ({ to }, at) => (at < HUB_EDGES || this.chosen.has(to)) && !replaced.has(to),
    );
    return [...learnt, ...linksAlong(keyed)];
  }

  private learntAt(node: Node): Link[] {
    if (!this.chosen.has(node)) return [];
    const links: Link[] = [];
    for (const name of this.source.usage.usedWith(node.table.name).keys()) {
      const other = this.source.index.graph.nodeOf.get(name);
      if (!other || !this.chosen.has(other)) continue;
      const [a, b] = node.id < other.id ? [node, other] : [other, node];
      const pair = a.id * this.tableCount + b.id;
      if (!this.learnt.has(pair)) this.learnt.set(pair, this.learntBetween(a, b));
      const link = this.learnt.get(pair);
      if (link) links.push(link);
    }
    return links;
  }

  /** Past SQL outranks a guess, unless it only confirms one, but never a declared key. */
  private learntBetween(a: Node, b: Node): Link | undefined {
    const pairs = this.source.usage.joinOf(a.table.name, b.table.name);
    if (pairs.length === 0) return undefined;
    const [ofA, ofB] = [pairs.map(([own]) => own.column), pairs.map(([, far]) => far.column)];
    const settles = ({ child, parent, columns, references, inferred }: Key): boolean => {
      if (parent !== (child === a ? b : a)) return false;
      const [own, far] = child === a ? [columns, references] : [references, columns];
      return !inferred || (own.join() === ofA.join() && far.join() === ofB.join());
    };
    if (a.keys.some(settles) || b.keys.some(settles)) return undefined;
    const key: Key = isUnique(a, ofA)
      ? { child: b, columns: ofB, parent: a, references: ofA, inferred: true }
      : { child: a, columns: ofA, parent: b, references: ofB, inferred: true };
    return { child: key.child, parent: key.parent, keys: [key], cost: COST.step };
  }
}
