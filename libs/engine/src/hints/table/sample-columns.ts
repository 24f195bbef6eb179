import type { Rows, Table } from '@hintgate/protocol';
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
  isAsked: boolean;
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
function worthOf(sampled: Sampled, table: Table): number {
  const { known, cells, isAsked } = sampled;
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

export function sampleColumns(table: Table, { rows }: Rows, facts: SampleFacts): SampleColumns {
  const { index, stored } = facts;
  const useful = columnFacts(table, { index, stored })
    .map((known, at) => ({
      known,
      cells: rows
        .map((row) => row[at] ?? '')
        .map((cell) => (typeof cell === 'object' ? JSON.stringify(cell) : String(cell)))
        .filter((cell) => cell !== ''),
      isAsked: isAskedAbout(known.column, facts),
    }))
    .filter((sampled) => !isNoise(sampled));
  const best =
    useful.length <= MOST_COLUMNS
      ? useful
      : useful
          .filter((sampled) => worthOf(sampled, table) > 0)
          .sort((a, b) => worthOf(b, table) - worthOf(a, table))
          .slice(0, MOST_COLUMNS);
  const names = (columns: Sampled[]): string[] => columns.map(({ known }) => known.column.name);
  return { useful: names(useful), best: names(best), addsToLine: best.some(showsNewText) };
}
