import { isDeepStrictEqual } from 'node:util';
import type { Json, Rows, Table } from '@hintgate/protocol';
import { cellMasks } from '@hintgate/masking/mask-rows';
import type { SchemaOrigins } from '@hintgate/masking/origins/schema-origins';
import { clip } from '@hintgate/text/clip';

const SAMPLE_ROWS = 5;
/** How much of a cell to fetch for a sample: enough to mask what the shown part starts. */
export const SAMPLE_FETCH_CHARS = 1000;
const SAMPLE_CELL_CHARS = 200;

/** Picks rows one at a time, each adding the most values not yet seen. Their order is kept. */
function mostVaried(rows: Json[][]): Json[][] {
  const cells = rows.map((row) =>
    row.flatMap((cell, column) => (cell === null ? [] : `${column} ${JSON.stringify(cell)}`)),
  );
  const seen = new Set<string>();
  const picked = new Set<number>();
  while (picked.size < Math.min(SAMPLE_ROWS, rows.length)) {
    // Among equals, the nearest to an even spread wins.
    const target = (picked.size * (rows.length - 1)) / (SAMPLE_ROWS - 1);
    const gains = cells.map((row, index) =>
      picked.has(index)
        ? -Infinity
        : row.filter((cell) => !seen.has(cell)).length - Math.abs(index - target) / rows.length,
    );
    const best = gains.indexOf(Math.max(...gains));
    picked.add(best);
    for (const cell of cells[best] ?? []) seen.add(cell);
  }
  return rows.filter((_row, index) => picked.has(index));
}

/** From a few dozen candidate rows, a sample that is safe to show: varied, masked and short. */
export function sampleOf(table: Table, candidates: Rows, origins: SchemaOrigins): Rows {
  const { columns } = candidates;
  const masks = cellMasks(candidates, origins.ofColumns(table.name, columns));
  let shortened = false;
  const changed = new Set<number>();
  const rows = mostVaried(candidates.rows).map((row) =>
    masks.map((mask, index) => {
      const stored = row[index] ?? null;
      const start = typeof stored === 'string' ? clip(stored, SAMPLE_FETCH_CHARS) : stored;
      const cell = mask.byLabel(mask.byColumn(start), row);
      if (!isDeepStrictEqual(cell, start)) changed.add(index);
      if (typeof cell !== 'string' || cell.length <= SAMPLE_CELL_CHARS) return cell;
      shortened = true;
      return clip(cell, SAMPLE_CELL_CHARS);
    }),
  );
  const notes = [`Text longer than ${SAMPLE_CELL_CHARS} characters is cut, and ends in "…".`];
  const maskedColumns = columns.flatMap(
    ({ name: column }, index): NonNullable<Rows['maskedColumns']> => {
      if (masks[index]!.isSensitive) return [{ column, values: 'all' }];
      return changed.has(index) ? [{ column, values: 'some' }] : [];
    },
  );
  return {
    columns,
    rows,
    truncated: false,
    ...(shortened ? { notes } : {}),
    ...(maskedColumns.length > 0 ? { maskedColumns } : {}),
  };
}
