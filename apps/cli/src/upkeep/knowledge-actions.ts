import { databaseNamed } from '@hintgate/engine/upkeep/granted-database';
import { fileOf, type ResultOf } from '@hintgate/protocol';
import { createLogger } from '@hintgate/runtime/log';
import { openConfiguredStore } from '@hintgate/runtime/store';
import { allEntries, knowledgeStore } from '@hintgate/store/knowledge/knowledge-store';
import { stringify } from 'yaml';
import type { DatabaseOptions, Outcome } from '../commands/database-command';
import { configFor, withDatabase } from './local';

type Listed = ResultOf<'knowledge.list'>['entries'];

export function list(
  options: DatabaseOptions & { scope?: string; proposed?: boolean; json?: boolean },
): Promise<Outcome> {
  return withDatabase(options, async ({ call, database }) => {
    const params = {
      scope_id: options.scope,
      status: options.proposed ? ('proposed' as const) : undefined,
      limit: 1000,
    };
    const entries: Listed = [];
    let cursor: string | undefined;
    do {
      const page = await call('knowledge.list', { ...params, cursor });
      entries.push(...page.entries);
      ({ cursor } = page);
    } while (cursor);
    if (options.json) return { text: JSON.stringify(entries, null, 2) };
    const none = `${options.proposed ? 'There are no proposals' : 'No knowledge is stored'} for "${database.name}". --source names another database.`;
    return {
      text:
        entries
          .map((entry) => stringify(entry))
          .join('\n')
          .trimEnd() || none,
    };
  });
}

const outcomeOf = (done: string, missing: string[]): Outcome => ({
  text:
    missing.length > 0
      ? `${done} Not found: ${missing.join(', ')}. An entry gets a new id when it is changed.`
      : done,
  failed: missing.length > 0,
});

export const accept = (options: DatabaseOptions, ids: string[]): Promise<Outcome> =>
  withDatabase(options, async ({ call }) => {
    const { accepted, missing } = await call('knowledge.review', { accept: ids });
    return outcomeOf(`Accepted ${accepted}.`, missing);
  });

export const remove = (options: DatabaseOptions, ids: string[]): Promise<Outcome> =>
  withDatabase(options, async ({ call }) => {
    const { deleted, missing } = await call('knowledge.delete', { ids });
    return outcomeOf(`Deleted ${deleted}.`, missing);
  });

/** It reads the store alone, so it works while the database is down, and leaves nothing out. */
export async function exportFile(
  options: DatabaseOptions & { database?: string },
): Promise<Outcome> {
  const { config, name } = await configFor(options);
  const databases = config.sources
    .map(({ info }) => info)
    .filter(({ role }) => role === 'database');
  const source = options.database ?? databaseNamed(databases, name).identity;
  const key = { tenant: options.tenant, source };
  const store = await openConfiguredStore(config, createLogger('warn'));
  const stored = await allEntries(knowledgeStore(store), key, {
    accepted: true,
    proposals: true,
  }).finally(() => store.close());
  const accepted = stored.filter(({ scope }) => scope === null).map(({ entry }) => entry);
  const waiting = stored.length - accepted.length;
  if (waiting > 0)
    console.error(`Proposals are left out until they are accepted. There are ${waiting}.`);
  return { text: stringify(fileOf(accepted), { lineWidth: 0 }).trimEnd() };
}
