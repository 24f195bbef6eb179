import type { Logger } from '@hintgate/protocol';
import { QueueConsumer } from '@hintgate/redis/consumer';
import { SourceHost } from '@hintgate/sources/host';
import { configError, loadConfig, type Config, type ConfigOptions } from '../config/load';
import { watchConfig } from '../config/watch';
import type { Health } from '../health';
import { createLogger } from '../log';
import { startWorkerTelemetry } from '@hintgate/telemetry/worker-telemetry';
import { redisAddress } from './redis-address';
import { ServedSources } from './served-sources';

const CHECK_LACKING_MS = 1000;

/** A running worker. It has no store, and reads only Redis's settings and `sources` from the config. */
export interface Worker {
  name: string;
  log: Logger;
  /** The names of the sources that it serves. */
  sources(): string[];
  health(): Health;
  /** In Prometheus's text format. */
  metrics(): Promise<string>;
  /** Finishes the steps that it holds first. */
  close(): Promise<void>;
}

export async function openWorker(options: ConfigOptions): Promise<Worker> {
  const config = await loadConfig({ ...options, only: ['redis', 'redis_tls', 'sources'] });
  if (!config.redis) {
    throw configError(
      config.file,
      'A worker needs "redis: redis://HOST:PORT" in the config that its gateways use. Without Redis, "hintgate serve" needs no worker.',
    );
  }
  const address = redisAddress(config.redis, config);
  const log = createLogger();
  const telemetry = await startWorkerTelemetry(log);
  const host = new SourceHost(log);
  const served = new ServedSources(host, log);
  served.configure(config);
  const consumer = new QueueConsumer({
    ...address,
    host,
    sources: () => served.info(),
    startTrace: telemetry.startTrace,
    observe: telemetry.observe,
    log,
  });
  const serve = (next: Config): void => {
    served.configure(next);
    consumer.announce();
  };
  const watcher = watchConfig(config, log, {
    isKeyed: () => false,
    apply: serve,
    withdraw: (left) => serve(left.config),
  });
  const checking = setInterval(() => served.checkLacking(), CHECK_LACKING_MS);
  await consumer.started;

  return {
    name: consumer.name,
    log,
    sources: () => served.names,
    health() {
      const { problems } = consumer;
      if (problems.length > 0) return { status: 'unready', problems };
      const { length } = served.lacking;
      const faults = watcher.problems();
      if (length > 0) faults.push(`This host lacks ${length} of the sources.`);
      return { status: faults.length > 0 ? 'degraded' : 'ok', problems: faults };
    },
    metrics: telemetry.metrics,
    async close() {
      watcher.close();
      clearInterval(checking);
      await consumer.close();
      await host.close();
      await telemetry.close();
    },
  };
}
