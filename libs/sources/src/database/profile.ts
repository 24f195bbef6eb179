import type {
  ColumnProfile,
  ColumnValues,
  Json,
  Rows,
  Table,
  TableProfile,
} from '@hintgate/protocol';
import { type CellMask, cellMasks } from '@hintgate/masking/mask-rows';
import type { SchemaOrigins } from '@hintgate/masking/origins/schema-origins';
import { codesIn, lookupIn } from './codes';
import { ColumnCells } from './column-cells';
import { spanIn } from './date-spans';
import { keySketchOf, mayBeKey } from './key-sketch';
import { isBlobDescription } from './rows';

/** How many rows to read for a table's profile. */
export const PROFILE_ROWS = 10_000;
/** Longer text is prose, and no value to look up. Fetch one character more, to tell. */
export const VALUE_CHARS = 80;
const VALUES_PER_COLUMN = 2000;

/** The profile of a table that is not read, such as a view. */
export const UNREAD: TableProfile = { rowsRead: 0, complete: false, columns: [], values: [] };

const DATE = /^\d{4}-\d\d-\d\d(?:$|[ T]\d\d:)/;

const isShortText = (cell: Json | undefined): cell is string =>
  typeof cell === 'string' && cell.length <= VALUE_CHARS && !isBlobDescription(cell);

function contentOf(cell: Json): ColumnProfile['holds'] {
  if (typeof cell === 'number') return Number.isInteger(cell) ? 'integers' : 'numbers';
  if (typeof cell === 'boolean') return 'integers';
  if (!isShortText(cell)) return 'prose';
  if (DATE.test(cell)) return 'dates';
  if (/^-?\d+$/.test(cell)) return 'integers';
  return /^-?\d*\.\d+$/.test(cell) ? 'numbers' : 'text';
}

/** From the narrowest to the widest. A column holds the widest kind that one in ten of its cells is. */
const CONTENTS = ['integers', 'numbers', 'dates', 'text', 'prose'] as const;

const ID_LIST = /^,?\d+(?:, ?\d+)*,?$/;
const ID_NAME = /(?:^|_)(?:ids?|IDS?|fk)(?:_|$)|[a-z]I[dD]s?$|ids$/;
/** With a decimal comma, or with commas between groups of digits. */
const AMOUNT = /^\d+,\d+$|^\d{1,3}(?:,\d{2,3})*,\d{3}$/;

/** Where its name does not say that a column holds ids, some cell must be no amount. */
function listsIds(column: string, distinct: Json[]): boolean {
  const texts = distinct.filter(isShortText).filter(Boolean);
  return (
    texts.every((cell) => ID_LIST.test(cell)) &&
    texts.some((cell) => cell.includes(',') && (ID_NAME.test(column) || !AMOUNT.test(cell)))
  );
}

function columnProfileOf(column: string, { counts, filled }: ColumnCells): ColumnProfile {
  const distinct = [...counts.keys()];
  const kinds = distinct.filter((cell) => cell !== '').map(contentOf);
  const isCommon = (kind: ColumnProfile['holds']): boolean =>
    kinds.filter((one) => one === kind).length * 10 > kinds.length;
  const holds: ColumnProfile['holds'] = CONTENTS.findLast(isCommon) ?? 'nothing';
  const profile: ColumnProfile = { column, filled, distinct: distinct.length, holds };
  if (counts.has('')) profile.hasEmptyText = true;
  return listsIds(column, distinct) ? { ...profile, listsIds: true } : profile;
}

function valuesIn(
  scanned: Rows,
  index: number,
  cells: ColumnCells,
  mask: CellMask,
): ColumnValues | undefined {
  const counts = new Map<string, number>();
  let complete = !scanned.truncated;
  for (const [cell, count] of cells.counts) {
    const shown = isShortText(cell) ? cells.unlabelled(cell) : 0;
    if (shown < count) complete = false;
    if (shown > 0 && (cell as string).trim()) counts.set(cell as string, shown);
  }
  const commonest = [...counts]
    .sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || (a < b ? -1 : 1))
    .slice(0, VALUES_PER_COLUMN)
    .map(([value]) => value);
  const values = commonest.filter((value) => mask.byColumn(value) === value);
  // Where most values are sensitive, the rest are probably the same in a form not recognised.
  if (values.length * 2 <= commonest.length) return undefined;
  const column = scanned.columns[index]!.name;
  return { column, values, complete: complete && values.length === counts.size };
}

/**
 * What some rows of a table say of it. `scanned.truncated` says that it has more than were read.
 * Only the columns whose type `isText` have their values listed.
 */
export function profileOf(
  table: Table,
  scanned: Rows,
  origins: SchemaOrigins,
  isText: (column: Rows['columns'][number]) => boolean,
): TableProfile {
  const { columns, rows, truncated } = scanned;
  const traced = origins.ofColumns(table.name, columns);
  const masks = cellMasks(scanned, traced);
  const cells = masks.map((mask, at) => new ColumnCells(rows, at, mask));
  const lookup = lookupIn(table, scanned, cells);
  return {
    rowsRead: rows.length,
    complete: !truncated,
    columns: columns.map(({ name }, at) => {
      const mask = masks[at]!;
      const profile = columnProfileOf(name, cells[at]!);
      const sketch = mayBeKey(table, profile) && keySketchOf(cells[at]!);
      const codes = codesIn(cells[at]!);
      const span = spanIn(table, scanned, at, { mask, origins: traced[at]! });
      return {
        ...profile,
        ...(sketch && { sketch }),
        ...(codes && { codes }),
        ...(span && { span }),
      };
    }),
    ...(lookup && { lookup }),
    values: columns.flatMap(
      (column, at) => (isText(column) && valuesIn(scanned, at, cells[at]!, masks[at]!)) || [],
    ),
  };
}
