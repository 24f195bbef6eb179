import type { Table } from '@hintgate/protocol';

/** A table with all of its columns, where callers' SQL cannot name it. */
export interface Relation {
  table: Table;
  /** What callers call it: its schema and its own name. */
  path: [schema: string, name: string];
  /** What follows FROM to read it. */
  from: string;
  /** A column that counts its rows from 0, by which any of them is reached without a scan. */
  rowNumber?: string;
  rows: number | null;
  /** Why its file could not be read. It then has no columns. */
  fault?: string;
}

export const NO_KEYS = { primary_key: [], foreign_keys: [], indexes: [] };

/** Names that differ in more than letter case. The second `id` becomes `id_2`. */
export function uniqueNames(names: string[]): string[] {
  const given = new Set(names.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return names.map((name) => {
    let unique = name;
    const isFree = (it: string): boolean => !taken.has(it) && (unique === name || !given.has(it));
    for (let count = 2; !isFree(unique.toLowerCase()); count++) unique = `${name}_${count}`;
    taken.add(unique.toLowerCase());
    return unique;
  });
}
