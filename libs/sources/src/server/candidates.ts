import type { Table } from '@hintgate/protocol';
import type { Value } from './session';

const ROWS_AT_EACH_END = 16;
const ROWS_AT_EACH_POINT = 4;

/** Runs all the clauses in one statement. Each row starts with the number of its clause. */
type Fetch = (clauses: string[]) => Promise<Value[][]>;

/**
 * Rows from both ends of the primary key and, where that is a number, from points between. While
 * the ends stay put, the points are those of last time, and one statement fetches everything.
 */
export async function candidatesOf(
  table: Table,
  quotedKey: string[],
  lastPoints: number[],
  fetch: Fetch,
): Promise<{ rows: Value[][]; points: number[] }> {
  async function partsOf(clauses: string[]): Promise<Value[][][]> {
    const parts = clauses.map((): Value[][] => []);
    for (const [part, ...row] of await fetch(clauses)) parts[Number(part)]!.push(row);
    return parts;
  }
  if (quotedKey.length === 0)
    return { rows: (await partsOf([`LIMIT ${2 * ROWS_AT_EACH_END}`])).flat(), points: [] };

  const upward = `ORDER BY ${quotedKey.join(', ')} LIMIT`;
  const from = (point: number): string =>
    `WHERE ${quotedKey[0]} >= ${point} ${upward} ${ROWS_AT_EACH_POINT}`;
  const [head = [], tail = [], ...atLastPoints] = await partsOf([
    `${upward} ${ROWS_AT_EACH_END}`,
    `ORDER BY ${quotedKey.join(' DESC, ')} DESC LIMIT ${ROWS_AT_EACH_END}`,
    ...lastPoints.map(from),
  ]);
  if (head.length < ROWS_AT_EACH_END) return { rows: head, points: [] };

  const at = table.columns.findIndex(({ name }) => name === table.primary_key[0]);
  const [first, last] = [head[0]![at], tail[0]?.[at]];
  const points =
    typeof first === 'number' && typeof last === 'number'
      ? [0.25, 0.5, 0.75].map((share) => Math.round(first + (last - first) * share))
      : [];
  const moved = points.some((point, index) => point !== lastPoints[index]);
  const middle = moved ? await partsOf(points.map(from)) : atLastPoints.slice(0, points.length);
  const rows = [...head, ...middle.flat(), ...tail.reverse()];
  return { rows: [...new Map(rows.map((row) => [JSON.stringify(row), row])).values()], points };
}
