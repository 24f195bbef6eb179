import type { Column, EntryOf, ForeignKey, Table } from '@hintgate/protocol';
import { mapPaced, Pace } from '@hintgate/text/pace';
import type { Layer } from './layer';
import type { Resolved } from './resolve';

/** It stands before a proposal's text, since the end of a long text is cut. */
const UNVERIFIED = '(unverified)';

/** A table or column while entries are applied to it. */
type Described = (Table | Column) & { description?: string; proposal?: string };

/** What an entry says, added to what is known. A proposal replaces nothing, and says what it is. */
function describe(
  known: Described,
  { description, synonyms = [] }: EntryOf<'table' | 'column'>,
  isProposed: boolean,
): void {
  if (synonyms.length > 0) known.synonyms = [...new Set([...(known.synonyms ?? []), ...synonyms])];
  if (description === undefined) return;
  known[isProposed ? 'proposal' : 'description'] = description;
}

function addMeanings(column: Column, values: Record<string, string>, isProposed: boolean): void {
  const meanings = new Map(column.value_meanings?.map(({ value, meaning }) => [value, meaning]));
  for (const [value, meaning] of Object.entries(values)) {
    const known = meanings.get(value);
    if (isProposed) meanings.set(value, known ?? `${UNVERIFIED} ${meaning}`.trim());
    else meanings.set(value, meaning || known);
  }
  column.value_meanings = [...meanings].map(([value, meaning]) => ({ value, meaning }));
}

const isUnique = ({ primary_key, indexes }: Table, columns: string[]): boolean =>
  [primary_key, ...indexes.flatMap((index) => (index.unique ? [index.columns] : []))].some(
    (key) => key.length > 0 && key.every((column) => columns.includes(column)),
  );

/** A join is written from either end. Its parent is the side that is unique, or else the second. */
function addJoin({ columns }: Resolved, tableOf: (name: string) => Table): void {
  const [first, second] = [columns[0]![0], columns[1]![0]];
  const ends = [first, second].map((name) => ({ table: tableOf(name), columns: [] as string[] }));
  for (const [at, [table, column]] of columns.entries())
    ends[first === second ? at % 2 : Number(table !== first)]!.columns.push(column);
  const [isFirstUnique, isSecondUnique] = ends.map((end) => isUnique(end.table, end.columns));
  const [child, parent] = isFirstUnique && !isSecondUnique ? ends.reverse() : ends;
  const key = { columns: child!.columns, table: parent!.table.name, references: parent!.columns };
  const isSame = (known: ForeignKey): boolean =>
    known.table === key.table && known.columns.join() === key.columns.join();
  if (!child!.table.foreign_keys.some(isSame))
    child!.table.foreign_keys = [...child!.table.foreign_keys, key];
}

const sentence = (text: string): string => (/[.!?。)]$/.test(text) ? text : `${text}.`);

/** A description is shown and ranked as a comment is, before the database's own. A proposal comes last. */
function intoComment(known: Described): void {
  const { description, comment = '', proposal } = known;
  delete known.description;
  delete known.proposal;
  const parts = [
    description,
    description?.includes(comment) ? '' : comment,
    proposal && `${UNVERIFIED} ${proposal}`,
  ].filter((part): part is string => Boolean(part));
  if (parts.length > 0)
    known.comment = [...parts.slice(0, -1).map(sentence), parts.at(-1)].join(' ');
}

/** The tables with what the team says of them. Those of which it says nothing are the same objects. */
export async function annotate(
  tables: Table[],
  verified: Layer[],
  proposed: Layer,
): Promise<Table[]> {
  const originals = new Map(tables.map((table) => [table.name, table]));
  const copies = new Map<string, Table>();
  const tableOf = (name: string): Table => {
    let copy = copies.get(name);
    if (!copy) {
      const table = originals.get(name)!;
      copies.set(name, (copy = { ...table, columns: table.columns.map((one) => ({ ...one })) }));
    }
    return copy;
  };
  const apply = (resolved: Layer['annotations'][number], isProposed: boolean): void => {
    const {
      entry,
      tables: [name, ...others],
      columns,
    } = resolved;
    if (entry.kind === 'join') return isProposed ? undefined : addJoin(resolved, tableOf);
    const table = tableOf(name!);
    if (entry.kind === 'column') {
      const column = table.columns.find((one) => one.name === columns[0]![1])!;
      describe(column, entry, isProposed);
      if (entry.values) addMeanings(column, entry.values, isProposed);
      return;
    }
    describe(table, entry, isProposed);
    if (isProposed || entry.deprecated === undefined) return;
    const note = entry.deprecated === true ? '' : entry.deprecated;
    table.deprecated = note === false ? undefined : { note, replacements: others };
  };
  const pace = new Pace();
  for (const layer of [...verified, proposed])
    await mapPaced(layer.annotations, (resolved) => apply(resolved, layer === proposed), pace);
  await mapPaced(
    [...copies.values()],
    (table) => [table, ...table.columns].forEach(intoComment),
    pace,
  );
  return tables.map((table) => copies.get(table.name) ?? table);
}
