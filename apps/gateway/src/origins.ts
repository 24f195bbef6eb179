import { HintgateError } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import type { FastifyInstance, FastifyRequest } from 'fastify';

const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/i;

/** Keeps web pages out: by Origin, and by Host, which DNS rebinding cannot choose. */
function refusalOf(
  { config, access }: Gateway,
  { headers, hostname }: FastifyRequest,
): HintgateError | undefined {
  const { host = '', origin } = headers;
  if (
    !access.keyed &&
    !LOOPBACK_HOST.test(host) &&
    !config.hosts.includes(hostname.toLowerCase())
  ) {
    const message =
      'This gateway has no keys, so it answers only to localhost. Add keys, or list this name under "hosts".';
    return new HintgateError('forbidden', 'foreign_host', message);
  }
  if (origin === undefined || origin.replace(/^https?:\/\//, '') === host) return undefined;
  if (config.origins.includes(origin) && (origin !== 'null' || access.keyed)) return undefined;
  const message =
    'This origin may not call. List it under "origins"; the null origin also needs keys.';
  return new HintgateError('forbidden', 'foreign_origin', message);
}

export function checkOrigins(fastify: FastifyInstance, gateway: Gateway): void {
  fastify.addHook('onRequest', (request, _reply, done) => done(refusalOf(gateway, request)));
}
