import { setTimeout as sleep } from 'node:timers/promises';
import {
  steadyNow,
  type Catalogue,
  type DatabaseVersion,
  type HintgateError,
  type Logger,
  type Rows,
  type Source,
  type Work,
} from '@hintgate/protocol';
import { LRUCache } from 'lru-cache';
import { LOCKED } from './file';
import type { Operation, Operations, SqliteFile } from './messages';
import { OVER_LIMIT } from './pool/faults';
import { Pool } from './pool/pool';
import { Watcher } from './watcher';

const LOCK_WAIT_MS = 3000;
const VIEW_SAMPLE_MS = 1000;

/** One for the process: all of its SQLite sources share the readers. */
const pool = new Pool();

const reasonOf = (error: unknown): string => (error as HintgateError).reason;

/** Nothing blocks on a writer's lock, so waiting for one means trying again. */
async function retryWhileLocked<T>(
  fault: unknown,
  attempt: () => Promise<T>,
  work: Work,
): Promise<T> {
  const end = steadyNow() + Math.min(LOCK_WAIT_MS, work.deadline.remainingMs * 0.8);
  for (let pause = 1; reasonOf(fault) === LOCKED && steadyNow() < end; pause++) {
    await sleep(Math.random() * Math.min(pause, 25));
    if (work.deadline.reason) throw work.deadline.reason;
    try {
      return await attempt();
    } catch (error) {
      fault = error;
    }
  }
  throw fault;
}

export function openSqlite(
  { path, hide, unmask, include, exclude }: SqliteFile,
  log: Pick<Logger, 'warn'>,
): Source {
  const file = pool.open({ path, hide, unmask, include, exclude });
  const watcher = new Watcher(path);
  const slowViews = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });
  let known: { layout: string; schema: string } | undefined;

  function run<Name extends Operation>(
    operation: Name,
    argument: Parameters<Operations[Name]>[0],
    work: Work,
    limitMs?: number,
  ): Promise<ReturnType<Operations[Name]>> {
    const attempt = (): Promise<ReturnType<Operations[Name]>> =>
      pool.run(file, operation, argument, work, limitMs);
    return attempt().catch((error: unknown) => retryWhileLocked(error, attempt, work));
  }

  async function version(work: Work): Promise<DatabaseVersion> {
    const { data, layout } = watcher.state();
    if (known?.layout === layout) return { schema: known.schema, data };
    const schema = await pool.run<string>(file, 'fingerprint', null, work);
    if (schema !== known?.schema) slowViews.clear();
    known = { layout, schema };
    return { schema, data };
  }

  async function catalogue(work: Work): Promise<Catalogue> {
    const { unmatched, ...found } = await run('catalogue', null, work);
    if (unmatched.length > 0) {
      const message = 'These "hide" patterns name no table or column. Check their spelling.';
      log.warn({ path, patterns: unmatched }, message);
    }
    return found;
  }

  async function sample(table: string, work: Work): Promise<Rows> {
    const found = await run('sample', table, work);
    if (!('view' in found)) return found;
    try {
      if (!slowViews.has(table)) return await run('sampleView', table, work, VIEW_SAMPLE_MS);
    } catch (error) {
      if (reasonOf(error) !== OVER_LIMIT && reasonOf(error) !== 'memory_limit') throw error;
      slowViews.set(table, true);
    }
    const notes = ['This view takes too long to compute, so it has no sample.'];
    return { columns: found.view, rows: [], truncated: true, notes };
  }

  return {
    database: {
      version: (work) =>
        version(work).catch((error: unknown) => retryWhileLocked(error, () => version(work), work)),
      catalogue,
      estimates: (tables, work) => run('estimates', tables, work),
      sample,
      values: (table, work) => run('values', table, work),
      query: (statement, work) => run('query', statement, work),
    },
    close() {
      watcher.close();
      return pool.close(file);
    },
  };
}
