import { setTimeout as sleep } from 'node:timers/promises';
import {
  messageOf,
  sharedCheck,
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
import {
  DATABASE_LOCKED,
  type EmbeddedEngine,
  type EmbeddedSettings,
  type ReadName,
  type Reads,
} from './engine';
import { OVER_LIMIT } from './faults';
import { ReaderPool } from './pool';

const LOCK_WAIT_MS = 3000;
const VIEW_SAMPLE_MS = 1000;
const CLEAN_UP_MS = 10_000;

const pools = new Map<EmbeddedEngine, ReaderPool>();

const reasonOf = (error: unknown): string => (error as HintgateError).reason;

/** A reader never blocks on a writer's lock, so waiting for one means trying again. */
function retryWhileLocked<T>(attempt: () => Promise<T>, { deadline }: Work): Promise<T> {
  let end: number | undefined;
  let tries = 0;
  const retry = async (error: unknown): Promise<T> => {
    end ??= steadyNow() + Math.min(LOCK_WAIT_MS, deadline.remainingMs * 0.8);
    if (reasonOf(error) !== DATABASE_LOCKED || steadyNow() >= end) throw error;
    await sleep(Math.random() * Math.min(++tries, 25));
    return attempt().catch(retry);
  };
  return attempt().catch(retry);
}

export function openEmbedded(
  engine: EmbeddedEngine,
  { path, hide, unmask, include, exclude }: EmbeddedSettings,
  log: Pick<Logger, 'warn'>,
): Source {
  const pool = pools.get(engine) ?? new ReaderPool(engine.readerProgram, engine.readerCost);
  pools.set(engine, pool);
  // When several readers are killed together, their clean-ups must not get in each other's way.
  const afterKill = sharedCheck<void, void>(async () => {
    await engine.cleanUpAfterKill?.(path).catch((error: unknown) => {
      log.warn({ path, error: messageOf(error) }, 'Could not clean up after a killed reader');
    });
  }, CLEAN_UP_MS);
  const source = pool.open({ settings: { path, hide, unmask, include, exclude }, afterKill });
  const dataVersion = engine.watch(path);
  const slowViews = new LRUCache<string, true>({ max: 1000, ttl: 60_000 });
  let known: DatabaseVersion | undefined;

  function read<Name extends ReadName>(
    name: Name,
    input: Reads[Name]['input'],
    work: Work,
    limitMs?: number,
  ): Promise<Reads[Name]['output']> {
    const attempt = (): Promise<unknown> => pool.run({ source, name, input }, work, limitMs);
    return retryWhileLocked(attempt, work) as Promise<Reads[Name]['output']>;
  }

  /** The schema cannot change unless the data's version does, so a quiet file needs no reader. */
  async function version(work: Work): Promise<DatabaseVersion> {
    const data = await dataVersion();
    if (known?.data === data) return known;
    const schema = await read('fingerprint', null, work);
    if (schema !== known?.schema) slowViews.clear();
    return (known = { schema, data });
  }

  async function catalogue(work: Work): Promise<Catalogue> {
    const { unmatched, ...found } = await read('catalogue', null, work);
    if (unmatched.length > 0) {
      const message = 'These "hide" patterns name no table or column. Check their spelling.';
      log.warn({ path, patterns: unmatched }, message);
    }
    return found;
  }

  async function sample(table: string, work: Work): Promise<Rows> {
    const found = await read('sample', table, work);
    if (!('view' in found)) return found;
    try {
      if (!slowViews.has(table)) return await read('sampleView', table, work, VIEW_SAMPLE_MS);
    } catch (error) {
      if (reasonOf(error) !== OVER_LIMIT && reasonOf(error) !== 'memory_limit') throw error;
      slowViews.set(table, true);
    }
    const notes = ['This view takes too long to compute, so it has no sample.'];
    return { columns: found.view, rows: [], truncated: true, notes };
  }

  return {
    database: {
      version,
      catalogue,
      estimates: (tables, work) => read('estimates', tables, work),
      sample,
      profile: (table, work) => read('profile', table, work),
      query: (statement, work) => read('query', statement, work),
    },
    close: () => pool.close(source),
  };
}
