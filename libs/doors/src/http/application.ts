import 'reflect-metadata';
import type { AddressInfo } from 'node:net';
import { HintgateError } from '@hintgate/protocol';
import type { DynamicModule } from '@nestjs/common';
import { ModuleRef, NestFactory, Reflector } from '@nestjs/core';
import type { FastifyAdapter, NestFastifyApplication } from '@nestjs/platform-fastify';
import type { FastifyInstance } from 'fastify';
import { KeyGuard } from './key.guard';

function refuseSchema(): never {
  throw new Error('A route may not have a schema. Each method checks its own params.');
}

/** For every adapter. Without it, Fastify loads its schema compilers, which no route uses. */
export const WITHOUT_SCHEMAS = {
  schemaController: {
    compilersFactory: { buildValidator: refuseSchema, buildSerializer: refuseSchema },
  },
};

/**
 * A Nest application whose routes are closed unless they are marked public. Fastify would read a
 * body before any guard ran, so here it reads none: a route that wants one reads it itself.
 */
export async function closedApplication(
  root: DynamicModule,
  adapter: FastifyAdapter,
): Promise<NestFastifyApplication> {
  const fastify = adapter.getInstance<FastifyInstance>();
  fastify.decorateRequest('caller', undefined);
  fastify.removeAllContentTypeParsers();
  // The usual type is named, since Fastify remembers only a parser that it found by name.
  for (const type of ['application/json', '*'])
    fastify.addContentTypeParser(type, (_request, _body, done) => done(null));
  const options = { logger: false, bodyParser: false, abortOnError: false } as const;
  const app = await NestFactory.create<NestFastifyApplication>(root, adapter, options);
  app.useGlobalGuards(new KeyGuard(app.get(Reflector), app.get(ModuleRef)));
  return app.init();
}

/** Resolves to the URL at which the application answers. */
export async function listen(
  app: NestFastifyApplication,
  host: string,
  port: number,
): Promise<string> {
  const fastify = app.getHttpAdapter().getInstance();
  await fastify.listen({ host, port, backlog: 4096 }).catch((error: NodeJS.ErrnoException) => {
    const remedy =
      error.code === 'EADDRINUSE' ? 'It is in use: choose another with --port.' : error.message;
    const message = `Cannot listen on port ${port} of ${host}. ${remedy}`;
    throw new HintgateError('unavailable', 'cannot_listen', message);
  });
  const address = fastify.server.address() as AddressInfo;
  return `http://${host.includes(':') ? `[${host}]` : host}:${address.port}`;
}
