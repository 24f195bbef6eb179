import { AuditLog } from '@hintgate/access/audit-log';
import type { Database } from '@hintgate/engine/database/database';
import { databaseNamed } from '@hintgate/engine/upkeep/granted-database';
import type { ParamsOf, ResultOf } from '@hintgate/protocol';
import { loadConfig, type Config } from '@hintgate/runtime/config/load';
import { openCore, type Core } from '@hintgate/runtime/core';
import { createLogger } from '@hintgate/runtime/log';
import type { DatabaseOptions } from '../commands/database-command';
import { localCalls } from '../local-calls';
import { untilIndexed } from '../until-indexed';

/** One database, and a way to call methods on it as its tenant's reviewer. */
export interface LocalDatabase {
  database: Database;
  untilIndexed(): Promise<void>;
  call: <Name extends keyof Core['handlers']>(
    method: Name,
    params: ParamsOf<Name>,
  ) => Promise<ResultOf<Name>>;
}

/** A config's source by its name, or else a database as `serve` takes one. */
export async function configFor({
  config,
  dataDir,
  source,
}: DatabaseOptions): Promise<{ config: Config; name: string | undefined }> {
  const options = { config, dataDir, hasNoCallers: true };
  if (source === undefined || !/[./\\]/.test(source))
    return { config: await loadConfig(options), name: source };
  // The config may have this database already, under a name of its own and with what it hides.
  const [alone] = (await loadConfig({ ...options, sources: [source], only: ['store'] })).sources;
  const whole = await loadConfig({ ...options, sources: [source] });
  const same = whole.sources.find(({ info }) => info.identity === alone?.info.identity);
  return { config: whole, name: same?.info.name };
}

/** Runs a job with a gateway's checks and its audit log. No gateway need be running. */
export async function withDatabase<T>(
  options: DatabaseOptions,
  job: (local: LocalDatabase) => Promise<T>,
): Promise<T> {
  const log = createLogger('warn');
  const { config, name } = await configFor(options);
  const core = await openCore(config, log);
  const audit = new AuditLog(() => core.store, config, log);
  try {
    await core.configure(config);
    const database = databaseNamed(core.engine.databases, name);
    const invoke = localCalls(core.handlers, options.tenant, audit, log);
    const call: LocalDatabase['call'] = (method, params) =>
      invoke(method, { ...params, source: database.name });
    return await job({
      database,
      call,
      untilIndexed: () => untilIndexed(config, () => core.indexing(options.tenant)),
    });
  } finally {
    await audit.close();
    await core.close();
  }
}
