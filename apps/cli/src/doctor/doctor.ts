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
import { counted, probeSource, type Finding } from './probe-source';
import { sourceFailure, storeFailure } from './remedies';

const ok = (subject: string, message: string): Finding => ({ status: 'ok', subject, message });

function failed(subject: string, error: unknown): Finding {
  return { status: 'fail', subject, message: messageOf(error) };
}

const subjectOf = ({ info }: ConfiguredSource): string => `source ${info.name}`;

function probe(dispatcher: Dispatcher, source: ConfiguredSource): Promise<Finding> {
  const subject = subjectOf(source);
  return probeSource(dispatcher, source.info).then(
    (verdict) => ({ ...verdict, subject }),
    (error: unknown) => failed(subject, sourceFailure(error)),
  );
}

/** Reads each source from this process. One that is missing does not hide the rest. */
async function examineHere(config: Config, log: Logger): Promise<Finding[]> {
  const host = new SourceHost(log);
  host.configure(config.sources, config.folder);
  const findings = config.sources.map(async (source) => {
    try {
      checkSource(source);
    } catch (error) {
      return failed(
        subjectOf(source),
        messageOf(error).replace(`sources.${source.info.name}: `, ''),
      );
    }
    return probe(host, source);
  });
  return Promise.all(findings).finally(() => host.close());
}

function teamFindings({ queue, cache, workers, problems }: TeamStatus): Finding[] {
  if (queue !== 'closed' || problems.some((problem) => problem.startsWith('Redis'))) {
    const remedy = 'Start it, or correct the host, port and password under "redis".';
    return [failed('redis', `Redis does not answer. ${remedy}`)];
  }
  const skipped = 'The shared cache is slow or unreachable. Check "redis_cache".';
  return [
    cache === 'closed'
      ? ok('redis', 'it answers')
      : { status: 'warn', subject: 'redis', message: skipped },
    workers.length > 0
      ? ok('workers', `${workers.length} alive`)
      : failed('workers', 'None is alive. Start "hintgate worker" with this config.'),
  ];
}

/** Workers read the sources, and this host need not have them. With no worker, it tries all the same. */
async function examineTeam(config: Config, store: Store, log: Logger): Promise<Finding[]> {
  const { teamBackend } = await import('@hintgate/runtime/team/backend');
  const backend = await teamBackend(config, store, log);
  try {
    await backend.configure(config);
    const findings = teamFindings(backend.status?.() as TeamStatus);
    if (findings.some(({ status }) => status === 'fail')) {
      const here = await examineHere(config, log);
      return [...findings, ...here.map((it) => ({ ...it, subject: `${it.subject}, from here` }))];
    }
    const sources = config.sources.map((source) => probe(backend.dispatcher, source));
    return [...findings, ...(await Promise.all(sources))];
  } finally {
    await backend.close();
  }
}

async function examineParts(config: Config, log: Logger): Promise<Finding[]> {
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
  return [ok('store', config.store ? 'PostgreSQL' : join(config.dataDir, 'store.db')), ...rest];
}

/** Checks all that a gateway needs, and goes on past a failure wherever it can. */
export async function examine(options: ConfigOptions): Promise<Finding[]> {
  const log = createLogger('silent');
  let config: Config;
  try {
    config = await loadConfig(options);
  } catch (error) {
    return [failed('config', error)];
  }
  const { file = 'no file', sources, skills } = config;
  const findings = [
    ok(
      'config',
      `${file}; ${counted(sources.length, 'source')}, ${counted(skills.length, 'skill')}`,
    ),
    ...(await examineParts(config, log)),
  ];
  // Skills, keys and the dependencies of hints are checked only by a start.
  try {
    await (await startGateway(config, log, { metrics: false })).close();
  } catch (error) {
    const cause = messageOf(error);
    const isKnown = findings.some(
      ({ status, subject, message }) =>
        status === 'fail' && (subject === 'store' || cause.endsWith(message)),
    );
    if (!isKnown) findings[0] = failed('config', error);
  }
  return findings;
}
