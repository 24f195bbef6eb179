import 'reflect-metadata';
import { isLoopback } from '@hintgate/access/loopback';
import { closedApplication, listen, WITHOUT_SCHEMAS } from '@hintgate/doors/http/application';
import type { ConfigOptions } from '@hintgate/runtime/config/load';
import type { Worker } from '@hintgate/runtime/team/worker';
import { WorkerKeys } from '@hintgate/runtime/team/worker-keys';
import { NestFactory } from '@nestjs/core';
import { WorkerModule } from './worker.module';

export interface Application {
  url?: string;
  close(): Promise<void>;
}

export interface WorkerOptions extends ConfigOptions {
  host: string;
  port?: number;
  metricsKeyFile?: string;
}

/** A Nest context around a worker. With a port, it also serves health and metrics. */
export async function runWorker(worker: Worker, options: WorkerOptions): Promise<Application> {
  const { host, port, metricsKeyFile } = options;
  const keys = new WorkerKeys(options, metricsKeyFile !== undefined || !isLoopback(host));
  const root = WorkerModule.of(worker, keys, metricsKeyFile);
  if (port === undefined)
    return NestFactory.createApplicationContext(root, { logger: false, abortOnError: false });

  const { FastifyAdapter } = await import('@nestjs/platform-fastify');
  const adapter = new FastifyAdapter({ ...WITHOUT_SCHEMAS, forceCloseConnections: true });
  const app = await closedApplication(root, adapter);
  return { url: await listen(app, host, port), close: () => app.close() };
}
