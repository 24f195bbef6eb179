import type { KnownPrefix, Scope } from '@hintgate/protocol';
import { prepared } from '../prepared';
import { scopeKey, type Chain } from './chain-row';
import type { ChainTables, Db } from './tables';

type Prefixes = Omit<ChainTables['chain_prefixes'], 'digest'> & { digests: string[] };

const upsertPrefixes = prepared((db: Db, { scope, digests, chain, head }: Prefixes) =>
  db
    .insertInto('chain_prefixes')
    .values(digests.map((digest) => ({ scope, digest, chain, head })))
    .onConflict((conflict) => conflict.columns(['scope', 'digest']).doUpdateSet({ chain, head })),
);

const selectPrefixes = prepared((db: Db, { scope, digests }: Pick<Prefixes, 'scope' | 'digests'>) =>
  db
    .selectFrom('chain_prefixes as prefix')
    .innerJoin('chains', 'chains.key', 'prefix.chain')
    .select(['digest', 'name', 'prefix.head as headThen', 'chains.head as headNow'])
    .where('prefix.scope', '=', scope)
    .where('digest', 'in', digests),
);

export async function keepPrefixes(
  db: Db,
  { key: chain, scope, head }: Chain,
  digests: string[],
): Promise<void> {
  // In one order, so that two transactions cannot each wait for a row of the other's.
  await upsertPrefixes(db, { scope, digests: [...new Set(digests)].sort(), chain, head });
}

export async function findPrefixes(
  db: Db,
  scope: Scope,
  digests: string[],
): Promise<KnownPrefix[]> {
  const rows = await selectPrefixes(db, { scope: scopeKey(scope), digests });
  return rows.map(({ digest, name, headThen, headNow }) => ({
    digest,
    name,
    hasMovedOn: headThen !== headNow,
  }));
}
