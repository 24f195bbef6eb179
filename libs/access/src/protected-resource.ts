import type { JsonObject } from '@hintgate/protocol';
import { SCOPE_CLAIMS } from './claims';
import type { JwtSettings } from './settings';

const resourceOf = (jwt: JwtSettings, origin: string): string => jwt.resource ?? `${origin}/mcp`;

/** What tells an MCP client where to sign in (RFC 9728). */
export function resourceMetadata(jwt: JwtSettings, origin: string): JsonObject {
  const scopes = jwt.grants.flatMap(({ claim = '', has }) =>
    SCOPE_CLAIMS.includes(claim) ? [String(has)] : [],
  );
  return {
    resource: resourceOf(jwt, origin),
    resource_name: 'Hintgate',
    authorization_servers: [jwt.issuer],
    bearer_methods_supported: ['header'],
    scopes_supported: scopes.length > 0 ? [...new Set(scopes)] : undefined,
  };
}

export function challengeOf(jwt: JwtSettings | undefined, origin: string): string {
  const realm = 'Bearer realm="hintgate"';
  // The origin comes from the Host header, so it may be no URL, or hold a quote.
  const resource = jwt && URL.parse(resourceOf(jwt, origin));
  if (!resource) return realm;
  const path = resource.pathname.replace(/\/$/, '');
  const url = `${resource.origin}/.well-known/oauth-protected-resource${path}`;
  return `${realm}, resource_metadata="${url.replaceAll('"', '%22')}"`;
}
