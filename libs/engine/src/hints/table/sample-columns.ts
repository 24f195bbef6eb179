import type { Rows, Table } from '@hintgate/protocol';
import { best } from '@hintgate/relevance/tables/best';
import { memoize } from '../../memoize';
import { columnFacts, isAskedAbout, type ColumnFacts, type TableFacts } from './column-facts';
import { hasDateType, isAudit, isGuid } from './column-roles';

const MOST_COLUMNS = 8;
/** A link, a file's path, binary data, markup, or a value that is masked whole. */
const OPAQUE = /^(?:<|[^\p{L}\d]+$)|https?:|\.(?:png|jpe?g|gif|webp|svg|pdf)\b/iu;

type SampleFacts = Pick<TableFacts, 'index' | 'stored' | 'relevant' | 'matches'>;

interface Sampled {
  known: ColumnFacts;
  /** Those that are not null or empty. */
  cells: string[];
}

function isNoise({ known, cells }: Sampled): boolean {
  const saysNothing = (cell: string): boolean => isGuid(cell) || cell.startsWith('<BLOB ');
  return (
    known.alwaysNull || isAudit(known.column) || (cells.length > 0 && cells.every(saysNothing))
  );
}

/** Text whose spelling or format the table's line does not give. */
function showsNewText({ known, cells }: Sampled): boolean {
  if (known.values ?? known.meanings) return false;
  if (hasDateType(known.column)) return false;
  return cells.some(
    (cell) => !OPAQUE.test(cell) && !/^(?:true|false)$/.test(cell) && Number.isNaN(Number(cell)),
  );
}

/** Names and formats come first, and then amounts, which show their unit and sign. */
function worthOf(sampled: Sampled, table: Table, isAsked: boolean): number {
  const { known, cells } = sampled;
  const { column, values, meanings, inUse, inferredKey } = known;
  const isKey = inferredKey ?? table.foreign_keys.find((key) => key.columns.includes(column.name));
  const distinct = new Set(cells.filter((cell) => Number(cell) !== 0)).size;
  const isTold = Boolean(values ?? meanings ?? inUse ?? isKey);
  const isOpaque = cells.every((cell) => OPAQUE.test(cell));
  const isOtherDate = hasDateType(column) && !known.isMainDate && !isAsked;
  const isCount = cells.every((cell) => /^\d{1,6}$/.test(cell));
  const isOtherCount = isCount && !isAsked && !table.primary_key.includes(column.name);
  if (distinct === 0 || isTold || isOpaque || isOtherDate || isOtherCount) return 0;
  return (isAsked ? 4 : 0) + (showsNewText(sampled) ? 2 : 0) + Math.min(distinct, 3) / 2;
}

/** The columns of a sample that are worth their tokens. */
export interface SampleColumns {
  /** All but GUID, binary, audit and always-null columns. */
  useful: string[];
  /** A few of those that say most. */
  best: string[];
  /** They show something that the table's line does not. */
  addsToLine: boolean;
}

/** The columns that are not noise, each with its worth if a question points to it and if none does. */
const usefulIn = memoize(
  (
    { rows }: Rows,
    { table, index, stored }: Pick<SampleFacts, 'index' | 'stored'> & { table: Table },
  ) =>
    columnFacts(table, { index, stored })
      .map((known, at) => ({
        known,
        cells: rows
          .map((row) => row[at] ?? '')
          .map((cell) => (typeof cell === 'object' ? JSON.stringify(cell) : String(cell)))
          .filter((cell) => cell !== ''),
      }))
      .filter((sampled) => !isNoise(sampled))
      .map((sampled) => ({
        column: sampled.known.column,
        worth: { asked: worthOf(sampled, table, true), plain: worthOf(sampled, table, false) },
        isNew: showsNewText(sampled),
      })),
);

export function sampleColumns(table: Table, sample: Rows, facts: SampleFacts): SampleColumns {
  const { index, stored } = facts;
  const useful = usefulIn(sample, { table, index, stored });
  const worths = useful.map(({ column, worth }) =>
    isAskedAbout(column, facts) ? worth.asked : worth.plain,
  );
  const worthwhile = [...worths.keys()].filter((at) => worths[at]! > 0);
  const places = best(worthwhile, MOST_COLUMNS, (at) => worths[at]!);
  const chosen =
    useful.length <= MOST_COLUMNS ? useful : useful.filter((_one, at) => places.includes(at));
  const names = (columns: typeof useful): string[] => columns.map(({ column }) => column.name);
  return {
    useful: names(useful),
    best: names(chosen),
    addsToLine: chosen.some(({ isNew }) => isNew),
  };
}
