import {
  invalidParams,
  type BranchSummary,
  type ChainStore,
  type Scope,
  type Status,
} from '@hintgate/protocol';
import { sql } from 'kysely';
import { pagesOf } from '../pages';
import {
  chainOf,
  closedBranches,
  currentBranch,
  loadFamily,
  pathOf,
  scopeKey,
  type ClosedBranch,
  type Relative,
} from './chain-row';
import { lengthOf, shortRuns } from './paths';
import type { Db } from './tables';

const OBJECTS_AT_ONCE = 5000;
const LIST_BYTES = 4 * 2 ** 20;

const timeOf = (milliseconds: number): string => new Date(milliseconds).toISOString();

export async function listChains(
  db: Db,
  scope: Scope,
  limit: number,
  cursor: string | undefined,
): ReturnType<ChainStore['list']> {
  let query = db
    .selectFrom('chains')
    .select([
      'key',
      'created_at',
      sql<number>`octet_length(metadata) + octet_length(lineage)`.as('bytes'),
    ])
    .where('scope', '=', scopeKey(scope));
  if (cursor !== undefined) {
    const [, time, key] = /^(\d{1,15})\.(\d{1,15})$/.exec(cursor) ?? [];
    if (!key) throw invalidParams('bad_cursor', 'Give the cursor that chain.list returned.');
    query = query.where((builder) =>
      builder(builder.refTuple('created_at', 'key'), '<', builder.tuple(Number(time), Number(key))),
    );
  }
  const found = await query
    .orderBy('created_at', 'desc')
    .orderBy('key', 'desc')
    .limit(limit + 1)
    .execute();
  const [page] = pagesOf(found, limit, ({ bytes }) => bytes, LIST_BYTES);
  if (!page) return { chains: [], hasMore: false };
  const rows = await db
    .selectFrom('chains')
    .selectAll()
    .where(
      'key',
      'in',
      page.map(({ key }) => key),
    )
    .orderBy('created_at', 'desc')
    .orderBy('key', 'desc')
    .execute();
  return {
    chains: rows.map(chainOf).map((chain) => ({
      summary: {
        chain_id: chain.name,
        head: chain.head,
        length: lengthOf(pathOf(chain)),
        filtered: chain.lineage.views.length > 0 || undefined,
        metadata: chain.metadata,
        forked_from: chain.lineage.parent?.name,
        created_at: timeOf(chain.created_at),
        updated_at: timeOf(chain.updated_at),
      },
      cursor: `${chain.created_at}.${chain.key}`,
    })),
    hasMore: found.length > page.length,
  };
}

/** For each of a chain's branches, how many of its own objects have each status. */
async function countStatuses(
  db: Db,
  { key, next_seq }: Relative,
): Promise<BranchSummary['statuses'][]> {
  const counts: BranchSummary['statuses'][] = [];
  for (const [, first, length] of shortRuns([[key, 0, next_seq]], OBJECTS_AT_ONCE)) {
    const { rows } = await sql<{ branch: number; status: Status; count: number }>`
      select branch, status, count(*) as count from chain_objects as object
      where chain = ${key} and seq between ${first} and ${first + length - 1} and (editor = 0 or editor = ${key})
        and not exists (
          select 1 from chain_objects as later
          where later.chain = ${key} and later.seq = object.seq and later.editor = ${key}
            and later.revision > object.revision)
      group by branch, status`.execute(db);
    for (const { branch, status, count } of rows) {
      const statuses = (counts[branch] ??= {});
      statuses[status] = (statuses[status] ?? 0) + count;
    }
  }
  return counts;
}

/** An object that a chain inherited lies on its branch 0, whichever ancestor appended it. */
function parentOf(
  { key, lineage }: Relative,
  { number, from }: ClosedBranch,
  family: Map<number, Relative>,
): BranchSummary['parent'] {
  const isRoot = !from && !lineage.parent;
  const parent = family.get(number > 0 ? key : (lineage.parent?.key ?? 0));
  if (isRoot || !parent) return null;
  return { chain_id: parent.name, branch: from?.chain === parent.key ? from.branch : 0 };
}

export async function branchesOfFamily(db: Db, familyKey: number): Promise<BranchSummary[]> {
  const chains = await loadFamily(db, familyKey);
  const family = new Map(chains.map((chain) => [chain.key, chain]));
  const summaries: BranchSummary[] = [];
  for (const chain of chains.sort((a, b) => a.lineage.generation - b.lineage.generation)) {
    const current = currentBranch(chain);
    const closed = current.number > 0 ? await closedBranches(db, chain.key) : [];
    const statuses = await countStatuses(db, chain);
    for (const branch of [...closed.slice(0, current.number), current]) {
      summaries.push({
        chain_id: chain.name,
        branch: branch.number,
        cause: branch.cause,
        current: branch === current,
        parent: parentOf(chain, branch, family),
        from_id: branch.from?.id ?? null,
        shared: branch.shared,
        head: branch.head,
        length: branch.shared + branch.count,
        filtered: chain.lineage.views.length > 0 || undefined,
        statuses: statuses[branch.number] ?? {},
        created_at: timeOf(branch.createdAt),
      });
    }
  }
  return summaries;
}
