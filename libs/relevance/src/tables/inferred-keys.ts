import { stemOf } from '../terms';
import { memo } from '../words/memo';
import type { Key, Node } from './graph';
import { groupBy, wordsIn } from './namespaces';

const KEY_ENDING = /^(.*?)(id|key|code|no|num|number|nbr|ref|sk|fk|uuid|编号|编码|代码|号)$/;
const DECORATIONS = new Set([
  'dim',
  'fact',
  'fct',
  'tbl',
  'tb',
  'ref',
  'lu',
  'data',
  'info',
  'master',
]);

/** The same for `OrderItems`, `order_item` and `orderitem`. */
const thingOf = (words: string[]): string => stemOf(words.join('').replace(/表$/, ''));

interface ColumnName {
  plain: string;
  /** What a key column may point to, longest first: `billing_customer_id` gives two things. */
  things: string[];
}

function readColumnName(name: string): ColumnName {
  const words = wordsIn(name);
  const plain = words.join('');
  const before =
    words[0] === 'id' ? words.slice(1) : wordsIn(KEY_ENDING.exec(words.join(' '))?.[1] ?? '');
  return { plain, things: before.map((_word, at) => thingOf(before.slice(at))) };
}

interface Owner {
  node: Node;
  column: string;
}

/** Owners of keys by a name, within a namespace and across the catalogue. */
class Owners {
  private readonly byName = new Map<string, Owner | null>();

  add(name: string, owner: Owner): void {
    for (const key of [name, `${owner.node.namespace.join()} ${name}`]) {
      const known = this.byName.get(key);
      this.byName.set(key, known === undefined || known?.node === owner.node ? owner : null);
    }
  }

  near(node: Node, name: string): Owner | undefined {
    return this.byName.get(`${node.namespace.join()} ${name}`) ?? undefined;
  }

  anywhere(name: string): Owner | undefined {
    return this.byName.get(name) ?? undefined;
  }
}

/** Guesses keys that are not declared, from the names of columns. An ambiguous name gives none. */
export function inferredKeys(nodes: Node[]): Key[] {
  const read = memo(Infinity, readColumnName);
  const byThing = new Owners();
  const byColumn = new Owners();
  const undeclared = ({ table }: Node): string[] =>
    table.columns
      .map(({ name }) => name)
      .filter((name) => !table.foreign_keys.some(({ columns }) => columns.includes(name)));

  for (const node of nodes) {
    const { primary_key, columns } = node.table;
    if (primary_key.length > 1) continue;
    const own = node.own.filter((word) => !DECORATIONS.has(word));
    const things = [thingOf(own), thingOf([...node.namespace.slice(-1), ...own])];
    const names = columns.map(({ name }) => name);
    const column =
      primary_key[0] ??
      names.find(
        (name) => read(name).plain === 'id' || things.includes(read(name).things[0] ?? ' '),
      );
    if (column === undefined) continue;
    for (const thing of things) byThing.add(thing, { node, column });
    if (read(column).things.length > 0 && undeclared(node).includes(column))
      byColumn.add(read(column).plain, { node, column });
  }

  const keys: Key[] = [];
  const ownerless: Owner[] = [];
  const add = (child: Node, column: string, owner: Owner): void =>
    void keys.push({
      child,
      columns: [column],
      parent: owner.node,
      references: [owner.column],
      inferred: true,
    });
  for (const node of nodes) {
    for (const column of undeclared(node)) {
      const { plain, things } = read(column);
      const [whole] = things;
      if (whole === undefined) continue;
      const owner =
        byThing.near(node, whole) ??
        byColumn.near(node, plain) ??
        things.map((thing) => byThing.near(node, thing)).find(Boolean) ??
        byThing.anywhere(whole);
      if (owner) add(node, column, owner);
      else if (plain.endsWith('id') || plain.endsWith('key')) ownerless.push({ node, column });
    }
  }

  // A key that several tables share, and none is named after, belongs to one that starts with it.
  const shared = groupBy(
    ownerless,
    ({ node, column }) => `${node.namespace.join()} ${read(column).plain}`,
  );
  for (const holders of shared.values()) {
    const thing = read(holders[0]!.column).things[0] ?? '';
    const starting = holders.filter(
      ({ node: { table }, column }) =>
        table.columns[0]?.name === column && table.primary_key.length === 0,
    );
    const owner =
      holders.find(
        ({ node }) =>
          thingOf(node.own.filter((word) => !DECORATIONS.has(word)).slice(-1)) === thing,
      ) ??
      starting.find(({ node }) => node.own.some((word) => stemOf(word) === thing)) ??
      starting[0];
    if (owner) for (const { node, column } of holders) add(node, column, owner);
  }
  return keys;
}
