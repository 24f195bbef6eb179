import { randomInt } from 'node:crypto';
import {
  HintgateError,
  type BranchSummary,
  type ChainName,
  type InheritedView,
  type JsonObject,
  type Scope,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { sql } from 'kysely';
import { pagesOf } from '../pages';
import { lengthOf, type Path } from './paths';
import { prepared } from '../prepared';
import type { ChainTables, Db } from './tables';

export interface Branch {
  number: number;
  cause: BranchSummary['cause'];
  /** The last object that it shares with its parent. */
  from: { chain: number; branch: number; id: string } | null;
  shared: number;
  firstSeq: number;
  createdAt: number;
}

export interface ClosedBranch extends Branch {
  head: string | null;
  count: number;
}

/** What changes only when a chain is forked or branches. */
export interface Lineage {
  parent?: { key: number; name: string };
  /** How many forks lie between it and the first chain of its family. */
  generation: number;
  /** The path that it was forked with. */
  inherited: Path;
  /** The ancestors that had edited something, each with its revision at the fork. */
  editors: [chain: number, revision: number][];
  views: InheritedView[];
  branch: Branch;
  /** The path that the current branch continues, unless that is the inherited one. */
  base?: Path;
}

export interface Chain extends Omit<ChainTables['chains'], 'lineage' | 'metadata'> {
  lineage: Lineage;
  metadata: JsonObject;
}

/** A chain with the id that its store had when it was read, which every restore changes. */
export type LoadedChain = Chain & { storeId: string };

export function scopeKey({ tenant, scope }: Scope): string {
  return digest([tenant, scope]);
}

export function pathOf({ key, lineage, next_seq }: Chain): Path {
  const { branch, base = lineage.inherited } = lineage;
  const count = next_seq - branch.firstSeq;
  return count > 0 ? [...base, [key, branch.firstSeq, count]] : base;
}

export function chainOf(row: ChainTables['chains']): Chain {
  return {
    ...row,
    lineage: JSON.parse(row.lineage) as Lineage,
    metadata: JSON.parse(row.metadata) as JsonObject,
  };
}

const selectChain = prepared((db: Db, { scope, name }: { scope: string; name: string }) =>
  db
    .selectFrom('chains')
    .selectAll()
    .select(sql<string>`(select id from hintgate_meta)`.as('storeId'))
    .where('scope', '=', scope)
    .where('name', '=', name),
);

export async function loadChain(db: Db, chain: ChainName): Promise<LoadedChain> {
  const [row] = await selectChain(db, { scope: scopeKey(chain), name: chain.name });
  if (row) return { ...chainOf(row), storeId: row.storeId };
  throw new HintgateError(
    'not_found',
    'chain_not_found',
    `Scope "${chain.scope}" has no chain "${chain.name}". ` +
      'Check scope_id, see chain.list, or make it with chain.create.',
  );
}

/** As much of a chain as the other chains of its family need to know. */
export type Relative = Pick<Chain, 'key' | 'name' | 'next_seq' | 'head' | 'created_at' | 'lineage'>;

const CHAINS_AT_ONCE = 500;

/** The chains that share objects with one another, oldest first. */
export async function loadFamily(db: Db, family: number): Promise<Relative[]> {
  const sizes = await db
    .selectFrom('chains')
    .select(['key', sql<number>`octet_length(lineage)`.as('bytes')])
    .where('family', '=', family)
    .execute();
  const loaded = new Map<number, Relative>();
  for (const page of pagesOf(sizes, CHAINS_AT_ONCE, ({ bytes }) => bytes)) {
    const rows = await db
      .selectFrom('chains')
      .select(['key', 'name', 'next_seq', 'head', 'created_at', 'lineage'])
      .where(
        'key',
        'in',
        page.map(({ key }) => key),
      )
      .execute();
    for (const row of rows)
      loaded.set(row.key, { ...row, lineage: JSON.parse(row.lineage) as Lineage });
  }
  return sizes
    .flatMap(({ key }) => loaded.get(key) ?? [])
    .sort((a, b) => a.created_at - b.created_at);
}

export async function closedBranches(db: Db, chain: number): Promise<ClosedBranch[]> {
  const rows = await db
    .selectFrom('chain_branches')
    .select('branch')
    .where('chain', '=', chain)
    .orderBy('number')
    .execute();
  return rows.map(({ branch }) => JSON.parse(branch) as ClosedBranch);
}

export function currentBranch({ lineage: { branch }, head, next_seq }: Relative): ClosedBranch {
  return { ...branch, head, count: next_seq - branch.firstSeq };
}

type Start = Pick<Chain, 'scope' | 'tenant' | 'scope_name' | 'name' | 'metadata'> &
  Partial<Pick<Chain, 'family' | 'head' | 'total' | 'last_user' | 'revision'>>;

type Descent = Omit<Lineage, 'branch' | 'base'> & Pick<Branch, 'from'>;

const NO_DESCENT: Descent = { generation: 0, inherited: [], editors: [], views: [], from: null };

/** Returns the new chain's key. */
export async function insertChain(db: Db, start: Start, descent = NO_DESCENT): Promise<number> {
  const key = randomInt(1, 2 ** 48);
  const now = Date.now();
  const { from, ...ancestry } = descent;
  const lineage: Lineage = {
    ...ancestry,
    branch: {
      number: 0,
      cause: descent.parent ? 'fork' : 'create',
      from,
      shared: lengthOf(descent.inherited),
      firstSeq: 0,
      createdAt: now,
    },
  };
  const { numInsertedOrUpdatedRows } = await db
    .insertInto('chains')
    .values({
      key,
      family: key,
      next_seq: 0,
      head: null,
      total: 0,
      last_user: -1,
      revision: 0,
      rewrites: 0,
      created_at: now,
      updated_at: now,
      ...start,
      lineage: JSON.stringify(lineage),
      metadata: JSON.stringify(start.metadata),
    })
    .onConflict((conflict) => conflict.columns(['scope', 'name']).doNothing())
    .executeTakeFirst();
  if (numInsertedOrUpdatedRows) return key;
  throw new HintgateError(
    'conflict',
    'chain_exists',
    `This scope already has a chain "${start.name}". Append to it, or choose another name.`,
  );
}
