import type { CellMask } from '@hintgate/masking/mask-rows';
import type { ColumnProfile, Json, KeySketch, Table } from '@hintgate/protocol';

/** A column that others may point to keeps more, since only hashes that both keep can be compared. */
const HASHES_KEPT = { unique: 256, repeating: 32 };
const KEY_NAME = /id|key|code|fk|(?:no|num|number|nbr|ref|by|号|码)$/i;
const NONE = new Set(['', '0', '-1']);

export const mayBeKey = ({ primary_key }: Table, { column, holds }: ColumnProfile): boolean =>
  holds === 'integers' ||
  (holds === 'text' && (KEY_NAME.test(column) || primary_key.includes(column)));

/** FNV-1a, stirred so that neighbouring numbers land far apart, and cut to a small integer. */
function hashOf(key: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 2;
}

/** The sketch of the column at `index`. There is none if a cell that it would keep is masked. */
export function keySketchOf(rows: Json[][], index: number, mask: CellMask): KeySketch | undefined {
  const rowOfKey = new Map<string, Json[]>();
  let cells = 0;
  for (const row of rows) {
    const cell = row[index];
    if (typeof cell !== 'string' && typeof cell !== 'number') continue;
    // Servers pad fixed-width text, and some compare keys without regard to letter case.
    const key = String(cell).trimEnd().toLowerCase();
    if (NONE.has(key)) continue;
    cells++;
    rowOfKey.set(key, row);
  }
  const keys = [...rowOfKey.keys()];
  const most = keys.length === cells ? HASHES_KEPT.unique : HASHES_KEPT.repeating;
  const keyOfHash = new Map(keys.map((key) => [hashOf(key), key]));
  const hashes = [...Uint32Array.from(keyOfHash.keys()).sort().subarray(0, most)];
  const numbers = Float64Array.from(keys, Number).sort();
  const range: KeySketch['range'] =
    keys.length > 0 && numbers.every(Number.isSafeInteger)
      ? [numbers[0]!, numbers.at(-1)!]
      : undefined;
  const isMasked = (key: string | undefined): boolean => {
    const row = rowOfKey.get(key ?? '');
    const cell = row?.[index] ?? null;
    return row !== undefined && mask.byLabel(mask.byColumn(cell), row) !== cell;
  };
  const kept = [...hashes.map((hash) => keyOfHash.get(hash)), ...(range ?? []).map(String)];
  if (kept.some(isMasked)) return undefined;
  return { cells, keys: keys.length, hashes, ...(range && { range }) };
}
