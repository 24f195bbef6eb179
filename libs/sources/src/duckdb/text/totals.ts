import { literal } from '../dialect';
import type { Session } from '../reader/session';
import { matchSql, TOTAL_LABEL } from './spellings';
import { counted } from './text-table';

/** A total may be this share off its sum, through rounding. */
export const TOTAL_TOLERANCE = 1e-4;

interface Kept {
  /** What follows FROM to read the rows that are data. */
  kept: string;
  rows: number;
  notes: string[];
}

/**
 * Leaves out the one row that is labelled as a total and holds the sum of all the others. It needs
 * no look at the file's end, so it also serves files that are too large to be laid out in memory.
 * `numbers` are the SQL for the values of the columns that can be summed.
 */
export async function withoutTotal(
  session: Session,
  from: string,
  cells: string[],
  numbers: string[],
): Promise<Kept> {
  const isLabelled = matchSql(`coalesce(${cells.join()})`, TOTAL_LABEL);
  const [rows = 0, labelled = 0] = await session.counts(
    `SELECT count(*), count_if(${isLabelled}) FROM ${from}`,
  );
  const warnings = (count: number): string[] =>
    count > 0
      ? [`It has ${counted(count, 'row')} labelled as a total, which a sum may count twice.`]
      : [];
  const whole = { kept: from, rows, notes: warnings(labelled) };
  if (labelled === 0 || rows < 3 || numbers.length === 0) return whole;

  const sums = numbers.map((number, at) => `sum((${number})::DOUBLE) AS s${at}`);
  const addsUp = numbers.map(
    (number, at) =>
      `s${at} <> 0 AND abs(s${at} / 2 - (${number})::DOUBLE) <= abs(s${at}) / 4 * ${TOTAL_TOLERANCE}`,
  );
  const [total, another] = await session.all<Record<string, string | null>>(
    `SELECT ${cells.join()} FROM ${from}, (SELECT ${sums.join()} FROM ${from})
     WHERE ${isLabelled} AND (${addsUp.join(' OR ')}) LIMIT 2`,
  );
  if (!total || another) return whole;
  const differs = cells.map((cell) => {
    const text = total[cell];
    return `${cell} IS DISTINCT FROM ${typeof text === 'string' ? literal(text) : 'NULL'}`;
  });
  return {
    kept: `(FROM ${from} WHERE ${differs.join(' OR ')})`,
    rows: rows - 1,
    notes: ['Left out: a row that is the total of the others.', ...warnings(labelled - 1)],
  };
}
