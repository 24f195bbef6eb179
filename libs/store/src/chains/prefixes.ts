import type { KnownPrefix, Scope } from '@hintgate/protocol';
import { scopeKey, type Chain } from './chain-row';
import type { Db } from './tables';

export async function keepPrefixes(
  db: Db,
  { key: chain, scope, head }: Chain,
  digests: string[],
): Promise<void> {
  await db
    .insertInto('chain_prefixes')
    .values([...new Set(digests)].sort().map((digest) => ({ scope, digest, chain, head })))
    .onConflict((conflict) => conflict.columns(['scope', 'digest']).doUpdateSet({ chain, head }))
    .execute();
}

export async function findPrefixes(
  db: Db,
  scope: Scope,
  digests: string[],
): Promise<KnownPrefix[]> {
  const rows = await db
    .selectFrom('chain_prefixes as prefix')
    .innerJoin('chains', 'chains.key', 'prefix.chain')
    .select(['digest', 'name', 'prefix.head as headThen', 'chains.head as headNow'])
    .where('prefix.scope', '=', scopeKey(scope))
    .where('digest', 'in', digests)
    .execute();
  return rows.map(({ digest, name, headThen, headNow }) => ({
    digest,
    name,
    hasMovedOn: headThen !== headNow,
  }));
}
