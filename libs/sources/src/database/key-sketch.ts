import type { ColumnProfile, Json, KeySketch, Table } from '@hintgate/protocol';
import { quickHash } from '@hintgate/text/quick-hash';
import type { ColumnCells } from './column-cells';

/** A column that others may point to keeps more, since only hashes that both keep can be compared. */
const HASHES_KEPT = { unique: 256, repeating: 32 };
const KEY_NAME = /id|key|code|fk|(?:no|num|number|nbr|ref|by|号|码)$/i;
const NONE = new Set(['', '0', '-1']);

export const mayBeKey = ({ primary_key }: Table, { column, holds }: ColumnProfile): boolean =>
  holds === 'integers' ||
  (holds === 'text' && (KEY_NAME.test(column) || primary_key.includes(column)));

/** It is stirred so that neighbouring numbers land far apart, and cut to a small integer. */
function hashOf(key: string): number {
  const hash = quickHash(key);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 2;
}

/** There is none if a cell that it would keep is masked. */
export function keySketchOf(column: ColumnCells): KeySketch | undefined {
  const cellOfKey = new Map<string, Json>();
  let cells = 0;
  for (const [cell, count] of column.counts) {
    if (typeof cell !== 'string' && typeof cell !== 'number') continue;
    // Servers pad fixed-width text, and some compare keys without regard to letter case.
    const key = typeof cell === 'number' ? `${cell}` : cell.trimEnd().toLowerCase();
    if (NONE.has(key)) continue;
    cells += count;
    cellOfKey.set(key, cell);
  }
  const keys = [...cellOfKey.keys()];
  const most = keys.length === cells ? HASHES_KEPT.unique : HASHES_KEPT.repeating;
  const all = keys.map(hashOf);
  const hashes = [...new Set(new Uint32Array(all).sort().subarray(0, most))];
  const numbers = new Float64Array(keys.map(Number)).sort();
  const range: KeySketch['range'] =
    keys.length > 0 && numbers.every(Number.isSafeInteger)
      ? [numbers[0]!, numbers.at(-1)!]
      : undefined;
  const kept = [
    ...keys.filter((_key, at) => all[at]! <= hashes.at(-1)!),
    ...(range ?? []).map(String),
  ];
  if (kept.some((key) => column.isMasked(cellOfKey.get(key) ?? null))) return undefined;
  return { cells, keys: keys.length, hashes, ...(range && { range }) };
}
