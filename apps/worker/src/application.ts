import 'reflect-metadata';
import { HintgateError } from '@hintgate/protocol';
import type { Worker } from '@hintgate/runtime/team/worker';
import { NestFactory } from '@nestjs/core';
import { WorkerModule } from './worker.module';

export interface Application {
  url?: string;
  close(): Promise<void>;
}

const OPTIONS = { logger: false, abortOnError: false } as const;

/** A Nest context around a worker. With a port, it also serves health and metrics. */
export async function runWorker(worker: Worker, host: string, port?: number): Promise<Application> {
  const module = WorkerModule.of(worker);
  if (port === undefined) return NestFactory.createApplicationContext(module, OPTIONS);

  const { FastifyAdapter } = await import('@nestjs/platform-fastify');
  const adapter = new FastifyAdapter({ forceCloseConnections: true });
  const app = await NestFactory.create(module, adapter, OPTIONS);
  await app.listen(port, host).catch((error: NodeJS.ErrnoException) => {
    const message = `Cannot listen on port ${port} of ${host} (${error.code}). Choose another with --port or --host.`;
    throw new HintgateError('unavailable', 'cannot_listen', message);
  });
  return { url: await app.getUrl(), close: () => app.close() };
}
