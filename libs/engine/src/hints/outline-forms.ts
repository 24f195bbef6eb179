import type { Item, Table } from '@hintgate/protocol';
import type { LikelyTable } from '@hintgate/relevance/tables/selection';
import { groupBy } from '@hintgate/text/group-by';
import { oncePer } from '@hintgate/text/once-per';
import { countTokens } from '@hintgate/text/tokens';
import type { OpenDatabase } from '../database/database';
import type { StoredValues } from '../database/value-indexer';
import { memoize } from '../memoize';
import { LazyForm } from '../pack/measures';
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

const outlinesBy = memoize(({ index }: StoredValues, { source }: { source: string }) =>
  oncePer((table: Table): Item => {
    const profile = index.profileOf(table.name);
    const isEmpty = profile !== undefined && profile.complete && profile.rowsRead === 0;
    return outlineItem(table, { source, isEmpty });
  }),
);

/** Gives the outline of any table of these databases. Each is made once for what they hold. */
export function outlinesIn(databases: OpenDatabase[]): (likely: LikelyTable) => Item {
  const sources = databases.map(({ snapshot }) => snapshot.name);
  const outlines = databases.map(({ values }, at) => outlinesBy(values, { source: sources[at]! }));
  return ({ source, table }) => outlines[sources.indexOf(source)]!(table);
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
  const cut = tables.findIndex(({ table }) => (left -= nameTokens(table)) < 0);
  const named = cut < 0 ? tables : tables.slice(0, cut);
  if (named.length === 0) return undefined;
  const lists = [...groupBy(named, ({ source }) => source)].map(([source, own]) => {
    const names = own.map(({ table }) => sqlName(table)).join(' ');
    return showsSources ? `[${source}] ${names}` : names;
  });
  const more = count > named.length ? ` (+${count - named.length} more)` : '';
  return `Other tables: ${lists.join(' ')}${more}`;
}
