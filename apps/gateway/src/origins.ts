import { HintgateError } from '@hintgate/protocol';
import type { Gateway } from '@hintgate/runtime/gateway';
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify';

const LOOPBACK_HOST = /^(?:localhost|127(?:\.\d{1,3}){3}|\[::1\])(?::\d+)?$/i;

/** How long a browser may reuse a preflight. Each request is still checked. */
const PREFLIGHT_SECONDS = 600;

/** DNS rebinding gives a page our address, but cannot choose the Host that it sends. */
function hostRefusal({ config, access }: Gateway, request: FastifyRequest): Error | undefined {
  if (access.keyed || LOOPBACK_HOST.test(request.headers.host ?? '')) return undefined;
  const name = request.hostname.toLowerCase();
  if (config.hosts.some((host) => host.toLowerCase().replace(/:\d+$/, '') === name))
    return undefined;
  const message =
    'This gateway has no keys, so it answers only to localhost. Add keys, or list this name under "hosts".';
  return new HintgateError('forbidden', 'foreign_host', message);
}

/** A listed origin as a browser writes it: no capitals, default port or final slash. */
function asSent(listed: string): string {
  const isWeb = /^https?:/i.test(listed) && URL.canParse(listed);
  return isWeb ? new URL(listed).origin : listed.replace(/\/$/, '');
}

/**
 * A proxy may rewrite Host, and then only the browser's word, which no page can change, tells the
 * console from another site. Without keys that is not enough, since Host no longer shows rebinding.
 */
function isOwnPage({ access }: Gateway, origin: string, { headers }: FastifyRequest): boolean {
  if (origin === 'null') return false;
  if (origin.replace(/^https?:\/\//, '') === headers.host) return true;
  return access.keyed && headers['sec-fetch-site'] === 'same-origin';
}

function mayCall({ config, access }: Gateway, origin: string, request: FastifyRequest): boolean {
  if (!config.origins.some((listed) => asSent(listed) === origin)) return false;
  // Any site's sandboxed frame has the null origin, so it gets only the path that checks a key.
  return origin !== 'null' || (access.keyed && /^\/mcp(?:\?|$)/.test(request.url));
}

function answerPreflight({ headers }: FastifyRequest, reply: FastifyReply): void {
  reply.status(204).headers({
    'access-control-allow-methods': 'GET, POST',
    'access-control-allow-headers': headers['access-control-request-headers'] ?? '',
    'access-control-max-age': PREFLIGHT_SECONDS,
  });
  if (headers['access-control-request-private-network'])
    reply.header('access-control-allow-private-network', 'true');
  reply.send();
}

/** Keeps web pages out, but for the gateway's own and those that the config in force lists. */
export function checkOrigins(fastify: FastifyInstance, gateway: Gateway): void {
  fastify.addHook('onRequest', (request, reply, done) => {
    const { origin } = request.headers;
    const refusal = hostRefusal(gateway, request);
    if (refusal || origin === undefined) return done(refusal);
    if (isOwnPage(gateway, origin, request)) return done();
    reply.header('vary', 'origin');
    if (!mayCall(gateway, origin, request)) {
      const message =
        'This origin may not call. List it under "origins"; the null origin also needs keys.';
      return done(new HintgateError('forbidden', 'foreign_origin', message));
    }
    reply.headers({
      'access-control-allow-origin': origin,
      'access-control-expose-headers': 'retry-after, www-authenticate, x-request-id, x-chain-id',
    });
    if (request.method === 'OPTIONS') answerPreflight(request, reply);
    else done();
  });
}
