import { invalidParams, type BranchSummary, type ChainStore, type Scope } from '@hintgate/protocol';
import {
  chainOf,
  closedBranches,
  currentBranch,
  loadFamily,
  pathOf,
  scopeKey,
  type Chain,
  type ClosedBranch,
} from './chain-row';
import { lengthOf } from './paths';
import type { Db } from './tables';

const timeOf = (milliseconds: number): string => new Date(milliseconds).toISOString();

export async function listChains(
  db: Db,
  scope: Scope,
  limit: number,
  cursor: string | undefined,
): ReturnType<ChainStore['list']> {
  let query = db.selectFrom('chains').selectAll().where('scope', '=', scopeKey(scope));
  if (cursor !== undefined) {
    const [, time, key] = /^(\d{1,15})\.(\d{1,15})$/.exec(cursor) ?? [];
    if (!key) throw invalidParams('bad_cursor', 'Give the cursor that chain.list returned.');
    query = query.where((builder) =>
      builder(builder.refTuple('created_at', 'key'), '<', builder.tuple(Number(time), Number(key))),
    );
  }
  const rows = await query
    .orderBy('created_at', 'desc')
    .orderBy('key', 'desc')
    .limit(limit + 1)
    .execute();
  const page = rows.slice(0, limit).map(chainOf);
  const last = rows.length > limit ? page.at(-1) : undefined;
  return {
    chains: page.map((chain) => ({
      chain_id: chain.name,
      head: chain.head,
      length: lengthOf(pathOf(chain)),
      metadata: chain.metadata,
      forked_from: chain.lineage.parent?.name,
      created_at: timeOf(chain.created_at),
      updated_at: timeOf(chain.updated_at),
    })),
    cursor: last && `${last.created_at}.${last.key}`,
  };
}

/** For each of a chain's branches, how many of its own objects have each status. */
async function countStatuses(db: Db, key: number): Promise<BranchSummary['statuses'][]> {
  const rows = await db
    .selectFrom('chain_objects as object')
    .select(({ fn }) => ['branch', 'status', fn.countAll<number>().as('count')])
    .where('chain', '=', key)
    .where('editor', 'in', [0, key])
    .where((builder) =>
      builder.not(
        builder.exists(
          builder
            .selectFrom('chain_objects as later')
            .select('later.seq')
            .where('later.chain', '=', key)
            .where('later.editor', '=', key)
            .whereRef('later.seq', '=', 'object.seq')
            .whereRef('later.revision', '>', 'object.revision'),
        ),
      ),
    )
    .groupBy(['branch', 'status'])
    .execute();
  const counts: BranchSummary['statuses'][] = [];
  for (const { branch, status, count } of rows) (counts[branch] ??= {})[status] = count;
  return counts;
}

function parentOf(
  { lineage }: Chain,
  { from }: ClosedBranch,
  family: Map<number, Chain>,
): BranchSummary['parent'] {
  const parent = family.get(from?.chain ?? lineage.parent?.key ?? 0);
  return parent ? { chain_id: parent.name, branch: from?.branch ?? 0 } : null;
}

export async function branchesOfFamily(db: Db, familyKey: number): Promise<BranchSummary[]> {
  const chains = await loadFamily(db, familyKey);
  const family = new Map(chains.map((chain) => [chain.key, chain]));
  const summaries: BranchSummary[] = [];
  for (const chain of chains.sort((a, b) => a.lineage.generation - b.lineage.generation)) {
    const current = currentBranch(chain);
    const closed = current.number > 0 ? await closedBranches(db, chain.key) : [];
    const statuses = chain.next_seq > 0 ? await countStatuses(db, chain.key) : [];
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
        statuses: statuses[branch.number] ?? {},
        created_at: timeOf(branch.createdAt),
      });
    }
  }
  return summaries;
}
