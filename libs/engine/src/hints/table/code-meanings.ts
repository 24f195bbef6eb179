import type { Code, Column, ColumnProfile, Lookup } from '@hintgate/protocol';
import { wordsIn } from '@hintgate/relevance/tables/catalogue/namespaces';
import type { Graph, Key, Node } from '@hintgate/relevance/tables/catalogue/node';
import type { ValueIndex } from '@hintgate/relevance/tables/value-index';
import { memo } from '@hintgate/relevance/words/memo';
import { groupBy } from '@hintgate/text/group-by';
import type { StoredValues } from '../../database/value-indexer';
import { memoize } from '../../memoize';
import { holdsPersonName, isAudit, isSoftDelete, namesCode } from './column-roles';

/** A list up to this long is given whole. Of a longer one, only the codes in use are given. */
const WHOLE_LIST = 10;
/** The columns that any list of names may have, and how many other whole numbers it may hold. */
const LIST_COLUMN = /name|label|title|code|desc|remark|sort|position|order|rank|colou?r|icon|^is_/i;
const OTHER_COLUMNS = 2;
/** Words in the name of a column or a list that say only that it holds codes. */
const CODE_WORDS = new Set(['id', 'fk', 'cd', 'code', 'enum', 'key']);

type Entry = [code: Code, meaning: string];

/** What a column's codes stand for, according to another table. */
export interface Meanings {
  table: string;
  entries: Entry[];
  /** The table has other codes for the column. */
  more: boolean;
}

/** Where meanings are looked for. */
export interface Lookups {
  graph: Graph;
  stored: StoredValues;
}

const lookupOf = ({ table }: Node, values: ValueIndex): Lookup | undefined =>
  values.profileOf(table.name)?.lookup;

function entriesOf({ labels }: Lookup, cells: (Code | null)[], rows: Iterable<number>): Entry[] {
  return [...rows].flatMap((row): Entry[] => {
    const [code = null, label] = [cells[row], labels[row]];
    return code === null || !label ? [] : [[code, label]];
  });
}

const hasEachCodeOnce = (entries: Entry[]): boolean =>
  new Set(entries.map(([code]) => code)).size === entries.length;

function meaningsOf({ table }: Node, all: Entry[], inUse: Code[] = []): Meanings | undefined {
  const used = new Set(inUse.map(String));
  const entries = all.length <= WHOLE_LIST ? all : all.filter(([code]) => used.has(String(code)));
  if (entries.every(([code, meaning]) => code === meaning)) return undefined;
  return { table: table.name, entries, more: entries.length < all.length };
}

/** A table of statuses or units, as against one of customers that happens to be small. */
function holdsOnlyNames({ table }: Node, { labels }: Lookup): boolean {
  const others = table.columns.filter(
    (column) =>
      !table.primary_key.includes(column.name) &&
      !LIST_COLUMN.test(column.name) &&
      ![isAudit, isSoftDelete].some((isOfRole) => isOfRole(column)),
  );
  return (
    labels.length <= WHOLE_LIST &&
    !table.columns.some(holdsPersonName) &&
    others.length <= OTHER_COLUMNS &&
    others.every(({ type }) => /int|bool|bit/i.test(type))
  );
}

function throughKey(key: Key, values: ValueIndex, inUse?: Code[]): Meanings | undefined {
  const { parent, columns, references } = key;
  const lookup = lookupOf(parent, values);
  const cells = lookup?.codes.find(([column]) => column === references[0])?.[1];
  if (!lookup || !cells || parent === key.child) return undefined;
  if (!namesCode(columns[0]!) && !holdsOnlyNames(parent, lookup)) return undefined;
  const entries = entriesOf(lookup, cells, cells.keys());
  // A long key, such as a GUID, is no code that anyone would write in a query.
  if (entries.some(([code]) => String(code).length > 20)) return undefined;
  return hasEachCodeOnce(entries) ? meaningsOf(parent, entries, inUse) : undefined;
}

/** Stems would go too far, and make `accounting_type` of `account_type`. */
const singular = memo(10_000, (word) =>
  word.replace(/ies$/, 'y').replace(/(?<=ss|us|x|ch|sh)es$|(?<![su])s$/, ''),
);

/** The same for `IssuePriority`, `issue_priority` and `issues.priority_id`. */
const subjectOf = (...names: string[]): string[] =>
  [...new Set(names.flatMap(wordsIn).map(singular))].filter((word) => !CODE_WORDS.has(word));

/** Some rows of a table that holds many lists of codes. */
interface SharedList {
  node: Node;
  lookup: Lookup;
  rows: number[];
  /** As the table spells it. */
  name: string;
  /** The columns that hold that name, and so not the codes. */
  namedBy: string[];
}

/** For each row, its list's name: the cell itself, or the words of the row that the cell refers to. */
function listNames(
  node: Node,
  [column, cells]: Lookup['lists'][number],
  values: ValueIndex,
): string[][] {
  const key = node.keys.find(({ columns }) => columns.length === 1 && columns[0] === column);
  const types = key && lookupOf(key.parent, values);
  const ids = types?.codes.find(([name]) => name === key?.references[0])?.[1];
  const own = cells.map((cell) => (typeof cell === 'string' ? cell : ''));
  if (!types || !ids) return [own];
  const rowOf = new Map(ids.map((id, row) => [id, row]));
  const spellings = [types.labels, ...types.codes.map(([, codes]) => codes)];
  return spellings.map((names) => cells.map((cell) => String(names[rowOf.get(cell) ?? -1] ?? '')));
}

function sharedListsIn(node: Node, values: ValueIndex): SharedList[] {
  const lookup = lookupOf(node, values);
  if (!lookup) return [];
  const namings = lookup.lists.flatMap((list) =>
    listNames(node, list, values).map((names) => ({ namedBy: [list[0]], names })),
  );
  // A list may also be named by a table's name in one column and a column's name in the next.
  const [first, second] = lookup.lists;
  if (first && second) {
    const names = first[1].map((cell, row) => `${cell} ${second[1][row]}`);
    namings.push({ namedBy: [first[0], second[0]], names });
  }
  return namings.flatMap(({ namedBy, names }) =>
    [...groupBy([...names.keys()], (row) => names[row]!)]
      .filter(([name, rows]) => rows.length > 1 && /\p{L}/u.test(name))
      .map(([name, rows]) => ({ node, lookup, rows, name, namedBy })),
  );
}

/** They are kept for each table, since most writes leave them as they were. */
const keyedListsIn = memoize(
  (_lookup: Lookup, { node, values }: { node: Node; values: ValueIndex }) =>
    sharedListsIn(node, values).map((list) => ({
      ...list,
      subject: subjectOf(list.name).join(' '),
    })),
);

/** Those of all tables, by their subjects. */
const sharedLists = memoize(
  (graph: Graph, { stored: { index: values } }: Pick<Lookups, 'stored'>) => {
    const lists = graph.nodes.flatMap((node) => {
      const lookup = lookupOf(node, values);
      return lookup?.lists.length ? keyedListsIn(lookup, { node, values }) : [];
    });
    return groupBy(lists, ({ subject }) => subject);
  },
);

/** The list's entries, by the first of its columns that has every code in use. */
function entriesCovering(list: SharedList, inUse: Code[]): Entry[] | undefined {
  const { lookup, rows, namedBy } = list;
  return lookup.codes
    .filter(([column]) => !namedBy.includes(column))
    .map(([, cells]) => entriesOf(lookup, cells, rows))
    .find((entries) => {
      const known = new Set(entries.map(([code]) => String(code)));
      const isKnown = (code: Code): boolean => known.has(String(code));
      // 0 and the empty text often stand for none.
      const covers = inUse.some(isKnown) && inUse.every((code) => isKnown(code) || !code);
      return covers && hasEachCodeOnce(entries);
    });
}

/** From the list that is named after the table and the column, or else after the column alone. */
function fromSharedList(
  node: Node,
  { name }: Column,
  inUse: Code[],
  { graph, stored }: Lookups,
): Meanings | undefined {
  const tableWords = wordsIn(node.table.name);
  const lists = sharedLists(graph, { stored });
  for (let from = 0; from <= tableWords.length; from++) {
    const subject = subjectOf(...tableWords.slice(from), name);
    for (const list of lists.get(subject.join(' ')) ?? []) {
      if (list.node === node || (subject.length < 2 && !isOwnList(list, name, graph))) continue;
      const entries = entriesCovering(list, inUse);
      if (entries) return meaningsOf(list.node, entries, inUse);
    }
  }
  return undefined;
}

/** A list with a one-word subject must bear the column's very name. If that is `status`, no other table may have one. */
function isOwnList(list: SharedList, column: string, { nodes }: Graph): boolean {
  if (list.name.toLowerCase() !== column.toLowerCase()) return false;
  if (wordsIn(column).length > 1 || !namesCode(column)) return true;
  return nodes.filter(({ table }) => table.columns.some(({ name }) => name === column)).length < 2;
}

/** `key` is the one that the column alone makes up, if there is any. */
export function codeMeanings(
  node: Node,
  column: Column,
  { key, profile }: { key: Key | undefined; profile: ColumnProfile | undefined },
  lookups: Lookups,
): Meanings | undefined {
  const inUse = profile?.codes;
  const isOwnKey = node.table.primary_key.join() === column.name;
  const shared = inUse && !isOwnKey ? fromSharedList(node, column, inUse, lookups) : undefined;
  if (shared && (!key || key.inferred || key.parent.table.name === shared.table)) return shared;
  return key && throughKey(key, lookups.stored.index, inUse);
}
