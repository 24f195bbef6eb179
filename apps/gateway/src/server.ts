import 'reflect-metadata';
import { closedApplication, listen, WITHOUT_SCHEMAS } from '@hintgate/doors/http/application';
import { ensureMetricsKey } from '@hintgate/doors/http/metrics-key';
import { newRequestId } from '@hintgate/doors/methods/exchange';
import type { Gateway } from '@hintgate/runtime/gateway';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { GatewayModule } from './gateway.module';
import { checkOrigins } from './origins';
import { keepTurnsShort } from './turns';
import { refuseUnreadable } from './unreadable';

export interface Server {
  url: string;
  /** Takes no more requests, and waits for those that are running. */
  close(): Promise<void>;
}

export interface ServerOptions {
  host: string;
  port: number;
  metricsKeyFile?: string;
}

/** How long a request may take to arrive in full. Its key was checked at the start, and may be revoked since. */
const ARRIVAL_MS = 120_000;

/** Puts HTTP on a gateway. */
export async function serveHttp(
  gateway: Gateway,
  { host, port, metricsKeyFile }: ServerOptions,
): Promise<Server> {
  gateway.access.allowListening(host);
  if (metricsKeyFile !== undefined) await ensureMetricsKey(metricsKeyFile);
  const adapter = new FastifyAdapter({
    ...WITHOUT_SCHEMAS,
    requestTimeout: ARRIVAL_MS,
    genReqId: newRequestId,
    skipMiddie: true,
    clientErrorHandler: (error, socket) => refuseUnreadable(gateway, error, socket),
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  keepTurnsShort(fastify);
  checkOrigins(fastify, gateway);

  const app = await closedApplication(GatewayModule.of(gateway, metricsKeyFile), adapter);
  return {
    url: await listen(app, host, port),
    async close() {
      // A kept-alive connection becomes idle only when its last request has been answered.
      const sweeper = setInterval(() => fastify.server.closeIdleConnections(), 50);
      await app.close().finally(() => clearInterval(sweeper));
    },
  };
}
