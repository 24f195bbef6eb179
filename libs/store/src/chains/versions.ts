import type { Body, Entry, Outline, Place, Traits } from '@hintgate/protocol';
import type { Expression, ExpressionBuilder, SqlBool } from 'kysely';
import type { Chain } from './chain-row';
import type { Path } from './paths';
import type { ChainTables } from './tables';

type ObjectRow = ChainTables['chain_objects'];
export type Version = Place & Pick<Entry, 'editor' | 'revision'>;

/** Above every priority. */
export const PINNED = 1e9;

export const ENTRY_COLUMNS = [
  'chain',
  'seq',
  'editor',
  'revision',
  'branch',
  'position',
  'id',
  'parent_id',
  'role',
  'status',
  'tokens',
  'total',
  'last_user',
  'created_at',
  'traits',
] as const;

const NO_TRAITS: Traits = Object.freeze({});

/** Takes the row over, since a window reads a thousand of them. */
export function entryOf(row: Pick<ObjectRow, (typeof ENTRY_COLUMNS)[number]>): Entry {
  const entry = row as unknown as Entry;
  entry.traits = row.traits === null ? NO_TRAITS : (JSON.parse(row.traits) as Traits);
  return entry;
}

function rankOf({ role, status, traits: { priority = 0 } }: Outline): number | null {
  if (status === 'hidden' || status === 'deleted') return null;
  if (role === 'system' || status === 'locked') return PINNED;
  return priority > 0 ? priority : null;
}

export function rowOf(entry: Entry, body: Body): ObjectRow {
  const traits = JSON.stringify(entry.traits);
  return {
    ...entry,
    rank: rankOf(entry),
    traits: traits === '{}' ? null : traits,
    body: JSON.stringify(body),
  };
}

export function editorsOf({ key, lineage }: Chain): number[] {
  return [0, key, ...lineage.editors.map(([editor]) => editor)];
}

function mayRead({ key, lineage }: Chain, { editor, revision }: Version): boolean {
  if (editor === 0 || editor === key) return true;
  return lineage.editors.some(([ancestor, atFork]) => ancestor === editor && revision <= atFork);
}

/**
 * The version of each object that this chain reads. A fork counts its revisions on from its
 * parent's, so the highest one that it may read is the latest.
 */
export function versionsFor<T extends Version>(chain: Chain, rows: T[]): T[] {
  if (rows.every(({ editor }) => editor === 0)) return rows;
  const latest = new Map<string, T>();
  for (const row of rows) {
    const key = `${row.chain}.${row.seq}`;
    if (mayRead(chain, row) && row.revision > (latest.get(key)?.revision ?? -1)) {
      latest.set(key, row);
    }
  }
  return [...latest.values()];
}

type Placed = ExpressionBuilder<ChainTables, 'chain_objects' | 'chain_copies'>;

export function inRuns(runs: Path): (builder: Placed) => Expression<SqlBool> {
  return (builder) =>
    builder.or(
      runs.map(([chain, first, count]) =>
        builder.and([
          builder('chain', '=', chain),
          builder.between('seq', first, first + count - 1),
        ]),
      ),
    );
}
