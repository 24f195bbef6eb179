import type { Item, Table } from '@hintgate/protocol';
import type { LikelyTable } from '@hintgate/relevance/tables/selection';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { groupBy } from '@hintgate/text/group-by';
import { oncePer } from '@hintgate/text/once-per';
import { countTokens } from '@hintgate/text/tokens';
import type { OpenDatabase } from '../database/database';
import type { StoredValues } from '../database/value-indexer';
import { memoize } from '../memoize';
import { type Format, LazyForm } from '../pack/measures';
import { sqlName } from './sql-names';

/** A table by its column names alone. A comma between them would cost a third more tokens. */
export function outlineItem(
  table: Table,
  { source, isEmpty }: { source: string; isEmpty: boolean },
): Item {
  const note = table.deprecated
    ? ' (deprecated)'
    : isEmpty
      ? ' (no rows)'
      : table.kind === 'view'
        ? ' (view)'
        : '';
  const form = new LazyForm(
    () => `${sqlName(table)}${note}: ${table.columns.map(sqlName).join(' ')}`,
    () => ({
      table: table.name,
      columns: table.columns.map(({ name }) => name),
      context_source: source,
    }),
  );
  return { source, name: sqlName(table), forms: [form] };
}

/** The outlines of one database's tables. Each is made once for what the database holds. */
class Outlines {
  /** Of those that have been counted, by the table's id. Every question weighs dozens or hundreds. */
  readonly tokens: Record<Format, (number | undefined)[]>;
  readonly #items: (Item | undefined)[];

  constructor(
    private readonly stored: StoredValues,
    { tables: { length } }: TableIndex,
  ) {
    this.tokens = { text: Array<number>(length), json: Array<number>(length) };
    this.#items = Array<Item>(length);
  }

  of({ source, table, id }: LikelyTable): Item {
    return (this.#items[id] ??= outlineItem(table, { source, isEmpty: this.#isEmpty(table) }));
  }

  #isEmpty({ name }: Table): boolean {
    const profile = this.stored.index.profileOf(name);
    return profile !== undefined && profile.complete && profile.rowsRead === 0;
  }
}

const outlinesBy = memoize(
  (stored: StoredValues, { index }: { index: TableIndex }) => new Outlines(stored, index),
);

/** Finds the outlines of a table's database, among these. */
export function outlinesIn(databases: OpenDatabase[]): (likely: LikelyTable) => Outlines {
  const outlines = databases.map(({ values, ranking: { index } }) => outlinesBy(values, { index }));
  if (outlines.length === 1) return () => outlines[0]!;
  return ({ source }) => outlines[databases.findIndex(({ snapshot }) => snapshot.name === source)]!;
}

/** What the line takes apart from the names: its start, and the count of those left out. */
const FRAME_TOKENS = 10;

const nameTokens = oncePer((table: Table): number => countTokens(` ${sqlName(table)}`));

/** Names the first of the tables, within so many tokens. `count` is how many there are in all. */
export function otherTablesLine(
  tables: LikelyTable[],
  count: number,
  budget: number,
  showsSources: boolean,
): string | undefined {
  let left = budget - FRAME_TOKENS;
  const named: LikelyTable[] = [];
  for (const likely of tables) {
    if ((left -= nameTokens(likely.table)) < 0) break;
    named.push(likely);
  }
  if (named.length === 0) return undefined;
  const lists = [...groupBy(named, ({ source }) => source)].map(([source, own]) => {
    const names = own.map(({ table }) => sqlName(table)).join(' ');
    return showsSources ? `[${source}] ${names}` : names;
  });
  const more = count > named.length ? ` (+${count - named.length} more)` : '';
  return `Other tables: ${lists.join(' ')}${more}`;
}
