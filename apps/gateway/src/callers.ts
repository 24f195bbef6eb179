import type { Caller } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import type { FastifyInstance } from 'fastify';

declare module 'fastify' {
  interface FastifyRequest {
    /** Who sent a POST to /mcp. */
    caller: Caller | null;
  }
}

/** Authenticates from the headers, so that a stranger's body is never held in memory. */
export function identifyCallers(fastify: FastifyInstance, gateway: Gateway): void {
  fastify.decorateRequest('caller', null);
  fastify.addHook('onRoute', (route) => {
    if (route.method !== 'POST' || route.url !== '/mcp') return;
    route.onRequest = (request, _reply, done) => {
      const admit = (caller: Caller): void => {
        request.caller = caller;
        done();
      };
      const identity = gateway.access.identify(request.headers.authorization);
      if (identity instanceof Promise) identity.then(admit, done);
      else admit(identity);
    };
  });
}
