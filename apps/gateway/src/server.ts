import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { HintgateError, LIMITS } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import { newRequestId } from '@hintgate/doors/methods/invoker';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { identifyCallers } from './callers';
import { GatewayModule } from './gateway.module';
import { checkOrigins } from './origins';
import { RefusalFilter } from './refusal.filter';
import { keepTurnsShort } from './turns';
import { refuseUnreadable } from './unreadable';

export interface Server {
  url: string;
  /** Takes no more requests, and waits for those that are running. */
  close(): Promise<void>;
}

/** Only /mcp knows its caller before it reads a body, so no other path takes a large one. */
const OTHER_BODY_BYTES = 64 * 1024;

/** For a request to arrive in full. Its key was checked at the start, and may be revoked since. */
const ARRIVAL_MS = 120_000;

/** Puts HTTP on a gateway. */
export async function serveHttp(gateway: Gateway, host: string, port: number): Promise<Server> {
  gateway.access.allowListening(host);
  const adapter = new FastifyAdapter({
    bodyLimit: OTHER_BODY_BYTES,
    requestTimeout: ARRIVAL_MS,
    genReqId: newRequestId,
    skipMiddie: true,
    clientErrorHandler: (error, socket) => refuseUnreadable(gateway, error, socket),
  });
  const fastify = adapter.getInstance<FastifyInstance>();
  // Every body is JSON, whatever its Content-Type says: curl's own default is a form.
  fastify.removeAllContentTypeParsers();
  fastify.addHook('onRoute', (route) => {
    if (route.url === '/mcp') route.bodyLimit = LIMITS.bodyBytes;
  });
  for (const type of ['application/json', '*']) {
    fastify.addContentTypeParser(type, { parseAs: 'string' }, (_request, body: string, done) =>
      done(null, body),
    );
  }
  keepTurnsShort(fastify);
  checkOrigins(fastify, gateway);
  identifyCallers(fastify, gateway);

  const app = await NestFactory.create<NestFastifyApplication>(GatewayModule.of(gateway), adapter, {
    logger: false,
    bodyParser: false,
    abortOnError: false,
  });
  app.useGlobalFilters(new RefusalFilter(gateway));
  await app.init();
  await fastify.listen({ host, port, backlog: 4096 }).catch((error: NodeJS.ErrnoException) => {
    const remedy =
      error.code === 'EADDRINUSE' ? 'It is in use: choose another with --port.' : error.message;
    throw new HintgateError(
      'unavailable',
      'cannot_listen',
      `Cannot listen on port ${port} of ${host}. ${remedy}`,
    );
  });

  const address = fastify.server.address() as AddressInfo;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${address.port}`,
    async close() {
      // A kept-alive connection becomes idle only when its last request has been answered.
      const sweeper = setInterval(() => fastify.server.closeIdleConnections(), 50);
      await app.close().finally(() => clearInterval(sweeper));
    },
  };
}
