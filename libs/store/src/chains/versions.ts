import type { Body, Entry, Outline, Place, Role, Status, Traits } from '@hintgate/protocol';
import { sql, type Expression, type ExpressionBuilder, type SqlBool } from 'kysely';
import type { Chain } from './chain-row';
import type { Path } from './paths';
import type { ChainTables, Db } from './tables';

type Objects = ExpressionBuilder<ChainTables, 'chain_objects'>;
export type ObjectRow = ChainTables['chain_objects'];
export type Version = Place & Pick<Entry, 'editor' | 'revision'>;

/** Above every priority. */
export const PINNED = 1e9;

type Packed = [
  chain: number,
  seq: number,
  editor: number,
  revision: number,
  id: string,
  status: Status,
  role: Role,
  parent_id: string | null,
  branch: number,
  position: number,
  tokens: number,
  total: number,
  last_user: number,
  created_at: number,
  traits?: Traits,
];

const NO_TRAITS: Traits = Object.freeze({});

/** A window reads a thousand outlines, and drivers make rows far more slowly than JSON is parsed. */
const PACKED_ROWS = sql<
  string | null
>`string_agg(concat_ws(',', chain, seq, editor, revision, outline), '],[')`.as('packed');

export async function selectEntries(
  db: Db,
  where: (builder: Objects) => Expression<SqlBool>,
): Promise<Entry[]> {
  const { packed } = await db
    .selectFrom('chain_objects')
    .select(PACKED_ROWS)
    .where(where)
    .executeTakeFirstOrThrow();
  return (packed ? (JSON.parse(`[[${packed}]]`) as Packed[]) : []).map((row) => ({
    chain: row[0],
    seq: row[1],
    editor: row[2],
    revision: row[3],
    id: row[4],
    status: row[5],
    role: row[6],
    parent_id: row[7],
    branch: row[8],
    position: row[9],
    tokens: row[10],
    total: row[11],
    last_user: row[12],
    created_at: row[13],
    traits: row[14] ?? NO_TRAITS,
  }));
}

function rankOf({ role, status, traits: { priority = 0 } }: Outline): number | null {
  if (status === 'hidden' || status === 'deleted') return null;
  if (role === 'system' || status === 'locked') return PINNED;
  return priority > 0 ? priority : null;
}

export function rowOf(
  version: Version & Pick<Entry, 'branch'>,
  outline: Outline,
  body: Body,
): ObjectRow {
  const { chain, seq, editor, revision, branch } = version;
  const { id, status, role, parent_id, position, tokens, total, last_user, created_at, traits } =
    outline;
  const fields = [
    id,
    status,
    role,
    parent_id,
    branch,
    position,
    tokens,
    total,
    last_user,
    created_at,
    traits,
  ];
  const packed = JSON.stringify(fields)
    .slice(1, -1)
    .replace(/,\{\}$/, '');
  return {
    chain,
    seq,
    editor,
    revision,
    branch,
    id,
    status,
    rank: rankOf(outline),
    outline: packed,
    body: JSON.stringify(body),
  };
}

export function editorsOf({ key, lineage }: Chain): number[] {
  return [0, key, ...lineage.editors.map(([editor]) => editor)];
}

/** The plus keeps `editor` out of the index look-up, which would try every editor for each object. */
export const readableBy =
  (chain: Chain) =>
  (builder: Objects): Expression<SqlBool> =>
    builder(sql<number>`+editor`, 'in', editorsOf(chain));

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

/** Short runs are listed object by object, which is far cheaper to plan than a range for each. */
const SHORT_RUN = 8;

export function inRuns(runs: Path): (builder: Placed) => Expression<SqlBool> {
  const listed = new Map<number, number[]>();
  for (const [chain, first, count] of runs.filter((run) => run[2] <= SHORT_RUN)) {
    const seqs = Array.from({ length: count }, (_, offset) => first + offset);
    listed.set(chain, [...(listed.get(chain) ?? []), ...seqs]);
  }
  return (builder) => {
    const within = (chain: number, seqs: Expression<SqlBool>): Expression<SqlBool> =>
      builder.and([builder('chain', '=', chain), seqs]);
    return builder.or([
      ...Array.from(listed, ([chain, seqs]) => within(chain, builder('seq', 'in', seqs))),
      ...runs
        .filter((run) => run[2] > SHORT_RUN)
        .map(([chain, first, count]) =>
          within(chain, builder.between('seq', first, first + count - 1)),
        ),
    ]);
  };
}
