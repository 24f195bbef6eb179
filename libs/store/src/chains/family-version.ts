import { digest } from '@hintgate/text/digest';
import { sql } from 'kysely';
import type { Chain } from './chain-row';
import type { Db } from './tables';

/** Every write raises one of a chain's counters, adds or removes a chain, or gives a summary a new id. */
export async function familyVersion(db: Db, { key, family }: Chain): Promise<string> {
  const chains = await db
    .selectFrom('chains')
    .select(['key', sql<number>`next_seq + revision + rewrites`.as('writes')])
    .where('family', '=', family)
    .orderBy('key')
    .execute();
  const summaries = await db
    .selectFrom('chain_summaries')
    .select('id')
    .where('chain', '=', key)
    .orderBy('id')
    .execute();
  return digest([chains, summaries]);
}
