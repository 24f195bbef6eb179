import {
  HintgateError,
  type Body,
  type Entry,
  type Outline,
  type Place,
  type Role,
  type Status,
  type Traits,
} from '@hintgate/protocol';
import {
  sql,
  type Expression,
  type ExpressionBuilder,
  type RawBuilder,
  type SelectQueryBuilder,
  type SqlBool,
} from 'kysely';
import { pagesOf } from '../pages';
import { prepared } from '../prepared';
import type { Relative } from './chain-row';
import type { Path } from './paths';
import type { ChainTables, Db } from './tables';

export type Filter = (
  builder: ExpressionBuilder<ChainTables, 'chain_objects'>,
) => Expression<SqlBool>;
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

const LARGE_OUTLINE_BYTES = 2000;
const VERSIONS_AT_ONCE = 200;

export function changedMeanwhile(): HintgateError {
  const message = 'The chain kept changing while it was read. Try again.';
  return new HintgateError('conflict', 'chain_changed', message);
}

/** A window reads a thousand outlines, and drivers make rows far more slowly than JSON is parsed. */
function packedRows(
  last: Expression<unknown>,
  condition: Expression<unknown>,
): RawBuilder<string | null> {
  return sql`string_agg(concat_ws(',', chain, seq, editor, revision, ${last}), '],[') filter (where ${condition})`;
}

const unpack = <Row>(packed: string | null): Row[] =>
  packed ? (JSON.parse(`[[${packed}]]`) as Row[]) : [];

function entryOf(row: Packed): Entry {
  const [
    chain,
    seq,
    editor,
    revision,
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
    traits = {},
  ] = row;
  return {
    chain,
    seq,
    editor,
    revision,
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
  };
}

type PackedVersions = Record<'small' | 'large', string | null>;

function packedVersions(
  db: Db,
  where: Filter,
): SelectQueryBuilder<ChainTables, 'chain_objects', PackedVersions> {
  const [bytes, limit] = [sql`octet_length(outline)`, sql.lit(LARGE_OUTLINE_BYTES)];
  return db
    .selectFrom('chain_objects')
    .select(packedRows(sql`outline`, sql`${bytes} <= ${limit}`).as('small'))
    .select(packedRows(bytes, sql`${bytes} > ${limit}`).as('large'))
    .where(where);
}

/** Every version that matches. */
export const selectEntries = async (db: Db, where: Filter): Promise<Entry[]> =>
  entriesFrom(db, await packedVersions(db, where).executeTakeFirstOrThrow());

/** As `selectEntries`, with a filter that is `prepared`. */
export function preparedEntries<Values extends object>(
  where: (values: Values) => Filter,
): (db: Db, values: Values) => Promise<Entry[]> {
  const select = prepared((db: Db, values: Values) => packedVersions(db, where(values)));
  return async (db, values) => entriesFrom(db, (await select(db, values))[0]!);
}

/** The few large outlines are read here, a page at a time. */
async function entriesFrom(db: Db, { small, large }: PackedVersions): Promise<Entry[]> {
  const entries = unpack<Packed>(small).map(entryOf);
  const unread = unpack<[number, number, number, number, number]>(large).map(
    ([chain, seq, editor, revision, size]) => ({ chain, seq, editor, revision, size }),
  );
  for (const page of pagesOf(unread, VERSIONS_AT_ONCE, ({ size }) => size)) {
    const rows = await db
      .selectFrom('chain_objects')
      .select(['chain', 'seq', 'editor', 'revision', 'outline'])
      .where(isOneOf(page))
      .execute();
    if (rows.length < page.length) throw changedMeanwhile();
    for (const { chain, seq, editor, revision, outline } of rows) {
      const row = JSON.parse(`[${chain},${seq},${editor},${revision},${outline}]`) as Packed;
      entries.push({ ...entryOf(row), outlineBytes: outline.length });
    }
  }
  return entries;
}

export const isOneOf =
  (versions: Version[]): Filter =>
  (builder) =>
    builder.or(
      versions.map(({ chain, seq, editor, revision }) =>
        builder.and({ chain, seq, editor, revision }),
      ),
    );

export const versionsOf = (db: Db, { chain, seq }: Place): Promise<Version[]> =>
  db
    .selectFrom('chain_objects')
    .select(['chain', 'seq', 'editor', 'revision'])
    .where('chain', '=', chain)
    .where('seq', '=', seq)
    .execute();

/** Each has a statement of its own, since overwriting a large one takes a while. */
export async function destroyVersions(db: Db, versions: Version[]): Promise<void> {
  for (const version of versions)
    await db
      .deleteFrom('chain_objects')
      .where(isOneOf([version]))
      .execute();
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
  return {
    chain,
    seq,
    editor,
    revision,
    branch,
    id,
    status,
    rank: rankOf(outline),
    outline: JSON.stringify(fields).slice(1, -1),
    body: JSON.stringify(body),
  };
}

export function editorsOf({ key, lineage }: Relative): number[] {
  return [0, key, ...lineage.editors.map(([editor]) => editor)];
}

/** The plus keeps `editor` out of the index look-up, which would try every editor for each object. */
export const editedBy =
  (editors: number[]): Filter =>
  (builder) =>
    builder(sql<number>`+editor`, 'in', editors);

export function mayRead({ key, lineage }: Relative, { editor, revision }: Version): boolean {
  if (editor === 0 || editor === key) return true;
  return lineage.editors.some(([ancestor, atFork]) => ancestor === editor && revision <= atFork);
}

/**
 * The version of each object that this chain reads. A fork counts its revisions on from its
 * parent's, so the highest one that it may read is the latest.
 */
export function versionsFor<T extends Version>(chain: Relative, rows: T[]): T[] {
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
