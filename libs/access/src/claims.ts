import { DEFAULTS, unionOf } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { valueAt } from '@hintgate/text/lenient-parse';
import { unauthenticated, type KnownCaller } from './callers';
import { parseRate } from '@hintgate/protocol/rate';
import { labelSchema, type JwtSettings } from './settings';

type Claims = Record<string, unknown>;
type Rule = JwtSettings['grants'][number];

/** OAuth packs these into one string. Any other claim, such as a group's name, may hold spaces. */
export const SCOPE_CLAIMS = ['scope', 'scp'];

/** A claim's own name may hold dots, as a URL does. */
const claimOf = (claims: Claims, name: string): unknown =>
  claims[name] ?? valueAt(claims, name.split('.'));

const labelOf = (claims: Claims, name: string): string | undefined =>
  labelSchema.safeParse(claimOf(claims, name)).data;

function matches(claims: Claims, { claim, has }: Rule): boolean {
  if (claim === undefined) return true;
  const value = claimOf(claims, claim);
  const packed = typeof value === 'string' && SCOPE_CLAIMS.includes(claim);
  return (packed ? value.split(' ') : [value].flat()).includes(has);
}

/** The pattern with each `{claim}` filled in, or none if one is missing or would act as a wildcard. */
function filledIn(pattern: string, claims: Claims): string[] {
  const parts = pattern.split(/\{([^{}]+)\}/).map((part, index) => {
    if (index % 2 === 0) return part;
    const value = labelOf(claims, part);
    return value?.includes('*') ? undefined : value;
  });
  return parts.includes(undefined) ? [] : [parts.join('')];
}

function required(claims: Claims, name: string): string {
  const label = labelOf(claims, name);
  if (label !== undefined) return label;
  throw unauthenticated('invalid_token', `The token was refused: its "${name}" claim is no name.`);
}

/** A token gets the grant of each rule that it matches, and nothing more. */
export function callerOfClaims(claims: Claims, settings: JwtSettings): KnownCaller {
  const name = `jwt:${required(claims, 'sub')}`;
  const tenant = settings.tenant_claim
    ? required(claims, settings.tenant_claim)
    : (settings.tenant ?? DEFAULTS.tenant);
  const grants = settings.grants
    .filter((rule) => matches(claims, rule))
    .map(({ sources, scopes, providers, chains, documents, admin }) => ({
      sources: sources.flatMap((pattern) => filledIn(pattern, claims)),
      scopes: scopes.flatMap((pattern) => filledIn(pattern, claims)),
      providers: providers.flatMap((pattern) => filledIn(pattern, claims)),
      chains,
      documents,
      admin,
    }));
  return {
    name,
    tenant,
    ...unionOf(grants),
    grants: grants.length > 1 ? grants : undefined,
    account: digest([tenant, name]),
    rate: parseRate(settings.rate_limit),
  };
}
