import type { Table } from '@hintgate/protocol';
import type { TableShapes } from './table-shapes';

/**
 * Compares tables' names so that a slow pass reaches first those that questions are likeliest to
 * need: the ones with many declared keys to or from them, and many rows. Empty tables come last.
 */
export function mainTablesFirst(
  tables: Table[],
  { profiles }: TableShapes,
): (a: string, b: string) => number {
  const keyCounts = new Map<string, number>();
  for (const { name, foreign_keys: keys } of tables) {
    for (const end of keys.flatMap(({ table }) => [name, table]))
      keyCounts.set(end, (keyCounts.get(end) ?? 0) + 1);
  }
  const weightOf = (name: string): number => {
    const profile = profiles.get(name);
    const rows = profile?.rowEstimate ?? profile?.rowsRead;
    if (rows === 0) return -1;
    return Math.log2(1 + (keyCounts.get(name) ?? 0)) + Math.log10(rows ?? 1);
  };
  return (a, b) => weightOf(b) - weightOf(a);
}
