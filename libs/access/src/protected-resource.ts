import type { JsonObject } from '@hintgate/protocol';
import { SCOPE_CLAIMS } from './claims';
import type { JwtSettings } from './settings';

const resourceOf = (jwt: JwtSettings, origin: string): string => jwt.resource ?? `${origin}/mcp`;

const ENTRA =
  /^https:\/\/(?:login\.microsoftonline\.\w+|sts\.windows\.net|[\w-]+\.ciamlogin\.com)\//i;

/** Entra is asked for `api://APP/read`, and then writes only `read` in the token. */
function entraApplication({ issuer, audience }: JwtSettings): string | undefined {
  const uri = audience.find((it) => it.startsWith('api://'));
  // Okta's audience is api://default, and its scopes take no prefix.
  if (!ENTRA.test(issuer)) return undefined;
  const named = uri ?? audience[0] ?? '';
  return (named.includes('://') ? named : `api://${named}`).replace(/\/$/, '');
}

function scopesToAskFor(jwt: JwtSettings): string[] {
  const scopes = jwt.grants.flatMap(({ claim = '', has }) =>
    SCOPE_CLAIMS.includes(claim) ? [String(has)] : [],
  );
  const application = entraApplication(jwt);
  if (application === undefined) return scopes;
  // With no scope of the application's, Entra would issue a token for Microsoft Graph.
  return (scopes.length > 0 ? scopes : ['.default']).map((scope) => `${application}/${scope}`);
}

/** What tells an MCP client where to sign in (RFC 9728). */
export function resourceMetadata(jwt: JwtSettings, origin: string): JsonObject {
  const scopes = jwt.scopes_supported ?? scopesToAskFor(jwt);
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
