import { groupBy } from '@hintgate/text/group-by';
import { stemOf } from '../../terms';
import { memo } from '../../words/memo';
import type { Key, Node } from './node';
import { wordsIn } from './namespaces';
import type { Steps } from './stepwise';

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

type ReadName = (name: string) => ColumnName;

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

const namedThing = ({ own }: Node): string[] => own.filter((word) => !DECORATIONS.has(word));

function undeclaredColumns({ table }: Node): string[] {
  const declared = table.foreign_keys.flatMap(({ columns }) => columns);
  return table.columns.map(({ name }) => name).filter((name) => !declared.includes(name));
}

/** The column that identifies each table's rows, by the table's name and by its own. */
function* ownersIn(nodes: Node[], read: ReadName): Steps<{ byThing: Owners; byColumn: Owners }> {
  const byThing = new Owners();
  const byColumn = new Owners();
  for (const node of nodes) {
    yield;
    const { primary_key, columns } = node.table;
    if (primary_key.length > 1) continue;
    const own = namedThing(node);
    const things = [thingOf(own), thingOf([...node.namespace.slice(-1), ...own])];
    const identifies = ({ plain, things: [whole] }: ColumnName): boolean =>
      plain === 'id' || (whole !== undefined && things.includes(whole));
    const column = primary_key[0] ?? columns.find(({ name }) => identifies(read(name)))?.name;
    if (column === undefined) continue;
    for (const thing of things) byThing.add(thing, { node, column });
    if (read(column).things.length > 0 && undeclaredColumns(node).includes(column))
      byColumn.add(read(column).plain, { node, column });
  }
  return { byThing, byColumn };
}

/** Of the tables that share a key which none is named after: the one that it most likely belongs to. */
function likeliestOwner(holders: Owner[], thing: string): Owner | undefined {
  const starting = holders.filter(
    ({ node: { table }, column }) =>
      table.columns[0]?.name === column && table.primary_key.length === 0,
  );
  return (
    holders.find(({ node }) => thingOf(namedThing(node).slice(-1)) === thing) ??
    holders.find(({ node: { own } }) => own.length === 1 && own[0]!.startsWith(thing)) ??
    starting.find(({ node }) => node.own.some((word) => stemOf(word) === thing)) ??
    starting[0]
  );
}

/** Guesses keys that are not declared, from the names of columns. An ambiguous name gives none. */
export function* inferredKeys(nodes: Node[]): Steps<Key[]> {
  const read = memo(Infinity, readColumnName);
  const { byThing, byColumn } = yield* ownersIn(nodes, read);
  const keys: Key[] = [];
  const add = (
    { node: child, column }: Owner,
    { node: parent, column: referenced }: Owner,
  ): void => {
    if (child !== parent)
      keys.push({ child, columns: [column], parent, references: [referenced], inferred: true });
  };
  const ownerless: Owner[] = [];
  for (const node of nodes) {
    yield;
    for (const column of undeclaredColumns(node)) {
      const { plain, things } = read(column);
      const [whole] = things;
      if (whole === undefined) continue;
      const owner =
        byThing.near(node, whole) ??
        byColumn.near(node, plain) ??
        things.map((thing) => byThing.near(node, thing)).find(Boolean) ??
        byThing.anywhere(whole);
      if (owner) add({ node, column }, owner);
      else if (/id$|key$/.test(plain)) ownerless.push({ node, column });
    }
  }
  for (const holders of groupBy(
    ownerless,
    ({ node, column }) => `${node.namespace.join()} ${read(column).plain}`,
  ).values()) {
    const owner = likeliestOwner(holders, read(holders[0]!.column).things[0]!);
    if (owner) for (const holder of holders) add(holder, owner);
  }
  return keys;
}
