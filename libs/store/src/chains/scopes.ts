import type { ChainStore, Scope } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { sql, type Kysely } from 'kysely';
import type { AccessTables } from '../access/tables';
import type { Migration } from '../connection';
import type { ChainTables, Db } from './tables';

const AUDIT_ROWS_AT_ONCE = 100;

export const scopeNames = ({ tenant, scope }: Scope): { tenant: string; scope_name: string } => ({
  tenant: JSON.stringify(tenant),
  scope_name: JSON.stringify(scope),
});

export async function listScopes(
  db: Db,
  tenant: string,
  limit: number,
  after: string | undefined,
): ReturnType<ChainStore['scopes']> {
  const rows = await db
    .selectFrom('chains')
    .select(({ fn }) => ['scope_name', fn.countAll<number>().as('chains')])
    .where('tenant', '=', JSON.stringify(tenant))
    .where('scope_name', '>', after === undefined ? '' : JSON.stringify(after))
    .groupBy('scope_name')
    .orderBy('scope_name')
    .limit(limit)
    .execute();
  return rows.map(({ scope_name, chains }) => ({
    scope_id: JSON.parse(scope_name!) as string,
    chains,
  }));
}

/** Format 1 kept only a digest of a chain's tenant and scope. The audit log has most of their names. */
export const addScopeNames: Migration = async (untyped) => {
  const db = untyped as Kysely<ChainTables & AccessTables>;
  for (const column of ['tenant', 'scope_name'])
    await db.schema.alterTable('chains').addColumn(column, 'text').execute();

  const scopes = await db.selectFrom('chains').select('scope').distinct().execute();
  const unnamed = new Set(scopes.map(({ scope }) => scope));
  async function tryName(tenant: string, scope: unknown): Promise<void> {
    const key = digest([tenant, scope]);
    if (!unnamed.delete(key)) return;
    await sql`update chains set tenant = ${JSON.stringify(tenant)}, scope_name = ${JSON.stringify(scope)}
      where scope = ${key}`.execute(db);
  }
  await tryName('default', 'default');
  for (let after: string | undefined = ''; after !== undefined && unnamed.size > 0;) {
    const rows: Pick<AccessTables['audit'], 'id' | 'tenant' | 'entries'>[] = await db
      .selectFrom('audit')
      .select(['id', 'tenant', 'entries'])
      .where('id', '>', after)
      .orderBy('id')
      .limit(AUDIT_ROWS_AT_ONCE)
      .execute();
    for (const { tenant, entries } of rows.filter((row) => row.entries.includes('"chain.'))) {
      for (const word of (JSON.parse(entries) as { words: unknown[] }).words)
        await tryName(tenant, word);
    }
    after = rows.at(-1)?.id;
  }
  await db.schema
    .createIndex('chains_scopes')
    .on('chains')
    .columns(['tenant', 'scope_name'])
    .execute();
};
