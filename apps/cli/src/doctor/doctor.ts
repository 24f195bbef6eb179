import { join } from 'node:path';
import { messageOf, type Dispatcher, type Logger, type TeamStatus } from '@hintgate/protocol';
import { checkSource, type ConfiguredSource } from '@hintgate/sources/describe';
import { SourceHost } from '@hintgate/sources/host';
import type { Store } from '@hintgate/store/connection';
import { pingStore } from '@hintgate/store/migrations';
import { loadConfig, type Config, type ConfigOptions } from '@hintgate/runtime/config/load';
import { startGateway } from '@hintgate/runtime/gateway';
import { createLogger } from '@hintgate/runtime/log';
import { openConfiguredStore } from '@hintgate/runtime/store';
import type { RedisCheck } from '@hintgate/runtime/team/check-redis';
import type { Diagnosis } from './diagnosis';
import { examineEmbeddings } from './embeddings';
import { examineKnowledge } from './knowledge';
import { DATABASE_REMEDY, REDIS_REMEDY, withLink } from './links';
import { counted, probeSource, type Surroundings } from './probe-source';
import { redisFailure, sourceFailure, storeFailure } from './remedies';

const ok = (subject: string, message: string): Diagnosis => ({ status: 'ok', subject, message });

function failed(subject: string, error: unknown): Diagnosis {
  return { status: 'fail', subject, message: messageOf(error) };
}

const subjectOf = ({ info }: ConfiguredSource): string => `source ${info.name}`;

function probe(
  dispatcher: Dispatcher,
  source: ConfiguredSource,
  surroundings: Surroundings,
): Promise<Diagnosis> {
  const subject = subjectOf(source);
  return probeSource(dispatcher, source.info, surroundings).then(
    (verdict) => ({ ...verdict, subject }),
    (error: unknown) => failed(subject, sourceFailure(error)),
  );
}

/** Reads each source from this process. One that is missing does not hide the rest. */
async function examineHere(config: Config, log: Logger): Promise<Diagnosis[]> {
  const host = new SourceHost(log);
  host.configure(config.sources, config.folder);
  const diagnoses = config.sources.map(async (source) => {
    try {
      checkSource(source);
    } catch (error) {
      return failed(
        subjectOf(source),
        messageOf(error).replace(`sources.${source.info.name}: `, ''),
      );
    }
    return probe(host, source, { dataDir: config.dataDir, log });
  });
  return Promise.all(diagnoses).finally(() => host.close());
}

function teamDiagnoses(
  { queue, cache, workers, problems }: TeamStatus,
  { fault, weakness }: RedisCheck,
): Diagnosis[] {
  if (fault) return [failed('redis', redisFailure(fault))];
  if (queue !== 'closed' || problems.some((problem) => problem.startsWith('Redis'))) {
    return [failed('redis', redisFailure('Redis does not let its queues be used'))];
  }
  const skipped = 'The shared cache is slow or unreachable. Check "redis_cache".';
  return [
    cache === 'closed'
      ? withLink(ok('redis', 'it answers'), weakness, REDIS_REMEDY)
      : { status: 'warn', subject: 'redis', message: skipped },
    workers.length > 0
      ? ok('workers', `${workers.length} alive`)
      : failed('workers', 'None is alive. Start "hintgate worker" with this config.'),
  ];
}

/** Reads the sources through the workers, or from this process if none can be reached. */
async function examineTeam(config: Config, store: Store, log: Logger): Promise<Diagnosis[]> {
  const { teamBackend } = await import('@hintgate/runtime/team/backend');
  const { checkRedis } = await import('@hintgate/runtime/team/check-redis');
  const check = await checkRedis(config);
  const backend = await teamBackend(config, store, log);
  try {
    await backend.configure(config);
    const diagnoses = teamDiagnoses(backend.status?.() as TeamStatus, check);
    if (diagnoses.some(({ status }) => status === 'fail')) {
      const here = await examineHere(config, log);
      return [...diagnoses, ...here.map((it) => ({ ...it, subject: `${it.subject}, from here` }))];
    }
    const sources = config.sources.map((source) =>
      probe(backend.dispatcher, source, { dataDir: config.dataDir, log }),
    );
    return [...diagnoses, ...(await Promise.all(sources))];
  } finally {
    await backend.close();
  }
}

async function examineStoreAndSources(config: Config, log: Logger): Promise<Diagnosis[]> {
  let store: Store | undefined;
  try {
    store = await openConfiguredStore(config, log);
    await pingStore(store);
  } catch (error) {
    await store?.close();
    return [failed('store', storeFailure(error, config)), ...(await examineHere(config, log))];
  }
  const rest = config.redis
    ? await examineTeam(config, store, log).catch((error: unknown) => [failed('redis', error)])
    : await examineHere(config, log);
  await store.close();
  const found = ok('store', config.store ? 'PostgreSQL' : join(config.dataDir, 'store.db'));
  return [withLink(found, store.weakness?.(), DATABASE_REMEDY), ...rest];
}

/** Checks all that a gateway needs, and goes on past a failure wherever it can. */
export async function examine(options: ConfigOptions): Promise<Diagnosis[]> {
  const log = createLogger('silent');
  let config: Config;
  try {
    config = await loadConfig(options);
  } catch (error) {
    return [failed('config', error)];
  }
  const { file = 'no file', sources, skills } = config;
  const diagnoses = [
    ok(
      'config',
      `${file}; ${counted(sources.length, 'source')}, ${counted(skills.length, 'skill')}`,
    ),
    ...(await examineStoreAndSources(config, log)),
  ];
  // Skills, keys and the dependencies of hints are checked only by a start.
  try {
    const gateway = await startGateway(config, log, { metrics: false });
    diagnoses.push(...(await examineKnowledge(gateway)));
    diagnoses.push(...(await examineEmbeddings(gateway)));
    await gateway.close();
  } catch (error) {
    const cause = messageOf(error);
    const isKnown = diagnoses.some(
      ({ status, subject, message }) =>
        status === 'fail' && (subject === 'store' || cause.endsWith(message)),
    );
    if (!isKnown) diagnoses[0] = failed('config', error);
  }
  return diagnoses;
}
