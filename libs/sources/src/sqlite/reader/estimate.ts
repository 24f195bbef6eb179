import type Sqlite from 'better-sqlite3';
import { spread, storageKey, type StorageKey } from './key';
import { quote } from './names';
import type { Schema } from './schema';

const COUNTED_ROWS = 10_000;
const WINDOWS = 32;
const WINDOW_KEYS = 100;

/** From how densely integer keys fill their range. Undefined if they are sparse, or no integers. */
function byDensity(db: Sqlite.Database, table: string, key: StorageKey): number | undefined {
  if (typeof key.low !== 'bigint' || typeof key.high !== 'bigint') return undefined;
  const window = db
    .prepare(
      `SELECT count(*) FROM (SELECT 1 FROM main.${quote(table)}
       WHERE ${key.sql} >= :start AND ${key.sql} < :start + ${WINDOW_KEYS} LIMIT ${COUNTED_ROWS})`,
    )
    .pluck();
  const counts = spread(key, WINDOWS).map((start) => window.get({ start }) as number);
  if (counts.includes(COUNTED_ROWS)) return undefined;
  if (counts.filter((count) => count > 1).length < WINDOWS / 2) return undefined;
  const density = counts.reduce((sum, count) => sum + count) / (counts.length * WINDOW_KEYS);
  return density * Number(key.high - key.low + 1n);
}

/** From the first pages of the table's tree: the children at each level, times the rows of a leaf. */
function byTreeShape(db: Sqlite.Database, table: string): number {
  const pages = db
    .prepare("SELECT pagetype, ncell FROM dbstat('main') WHERE name = ? LIMIT 64")
    .all(table) as { pagetype: string; ncell: number }[];
  const leaves = pages.filter(({ pagetype }) => pagetype === 'leaf');
  const rowsInLeaf = leaves.reduce((sum, { ncell }) => sum + ncell, 0) / leaves.length;
  return pages
    .slice(0, pages.indexOf(leaves[0] as (typeof pages)[number]))
    .filter(({ pagetype }) => pagetype === 'internal')
    .reduce((rows, { ncell }) => rows * (ncell + 1), rowsInLeaf);
}

/** Exact for a small table. For a large one it reads a few dozen pages, whatever its size. */
export function estimate(db: Sqlite.Database, schema: Schema, name: string): number | null {
  const table = schema.shown.get(name);
  if (table?.kind !== 'table') return null;
  const counted = db
    .prepare(`SELECT count(*) FROM (SELECT 1 FROM main.${quote(name)} LIMIT ${COUNTED_ROWS})`)
    .pluck()
    .get() as number;
  if (counted < COUNTED_ROWS) return counted;
  const key = storageKey(db, schema, table);
  const rows = (key && byDensity(db, name, key)) ?? byTreeShape(db, name);
  return Math.max(counted, Math.round(rows) || 0);
}
