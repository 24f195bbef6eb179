import type { KeySketch, TableProfile } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';

/** The tables' profiles as ranking knows them. The version changes only with their rough shape. */
export interface TableShapes {
  readonly version: string;
  readonly profiles: ReadonlyMap<string, TableProfile>;
  /** Every table has been read. Until then a profile may be no more than a count of rows. */
  readonly isWhole: boolean;
}

export const NO_SHAPES: TableShapes = { version: '', profiles: new Map(), isWhole: false };

const magnitude = (count: number): number => Math.ceil(Math.log2(1 + count));

/** Keys are inferred again once a column has twice as many of them, or its first, or one repeats. */
const keysShape = ({ keys, cells }: KeySketch): unknown => [magnitude(keys), keys < cells];

/** What ranking reads from a profile, so rough that most writes leave it as it was. */
const shapeOf = ({ rowsRead, rowEstimate, columns }: TableProfile): unknown => [
  magnitude(rowEstimate ?? rowsRead),
  columns.map(({ holds, sketch }) => [holds, sketch && keysShape(sketch)]),
];

export function shapesOf(profiles: Map<string, TableProfile>, isWhole: boolean): TableShapes {
  const shapes = [...profiles.keys()].sort().map((name) => [name, shapeOf(profiles.get(name)!)]);
  return { version: digest([isWhole, shapes]), profiles, isWhole };
}

/** Stands for a table that has been counted but not read. */
export const profileByCount = (rows: number): TableProfile => ({
  rowsRead: 0,
  complete: rows === 0,
  rowEstimate: rows,
  columns: [],
  values: [],
});
