import { HintgateError, messageOf, steadyNow, type Logger } from '@hintgate/protocol';
import { createRemoteJWKSet, errors, jwtVerify, type JWTPayload, type JWTVerifyGetKey } from 'jose';
import { LRUCache } from 'lru-cache';
import { unauthenticated, type KnownCaller } from './callers';
import { callerOfClaims } from './claims';
import type { JwtSettings } from './settings';

const CLOCK_TOLERANCE_S = 5;
/** A token is verified again this often, so that a withdrawn signing key takes its tokens along. */
const VERIFIED_MS = 60_000;
/** The provider's keys are fetched this often, and sooner when a token names an unknown one. */
const KEYS_MS = 600_000;
const UNKNOWN_KEY_MS = 5000;
/** After a failed fetch, the provider is left alone this long, however many tokens arrive. */
const RETRY_MS = 1000;

export type TokenVerifier = (token: string) => Promise<KnownCaller>;

function providerSilent(): HintgateError {
  return new HintgateError(
    'unavailable',
    'jwks_unavailable',
    "The identity provider's keys cannot be fetched, so the token cannot be checked. Try again shortly.",
  );
}

function refusalOf(error: unknown): HintgateError {
  if (error instanceof HintgateError) return error;
  if (error instanceof errors.JWTExpired)
    return unauthenticated('token_expired', 'The token has expired. Get a new one.');
  const fault =
    error instanceof errors.JWTClaimValidationFailed
      ? `its "${error.claim}" claim is missing or is not what this gateway expects`
      : "it is not signed by this gateway's identity provider";
  return unauthenticated('invalid_token', `The token was refused: ${fault}.`);
}

/** Cognito's access tokens have no `aud`, and name the client that they were made for instead. */
function checkAudience({ aud, client_id }: JWTPayload, { audience }: JwtSettings): void {
  const named = [aud === undefined ? client_id : aud].flat();
  if (audience.some((it) => named.includes(it))) return;
  throw unauthenticated(
    'invalid_token',
    'The token was refused: its "aud" claim is missing or is not what this gateway expects.',
  );
}

/** The provider's signing keys. The library would time its fetches by the wall clock, so we do. */
function signingKeys(url: string, log: Logger): JWTVerifyGetKey {
  const keys = createRemoteJWKSet(new URL(url), {
    cacheMaxAge: Infinity,
    cooldownDuration: Infinity,
  });
  let fetchedAt = 0;
  let failedAt = 0;

  async function fetchIfOlderThan(ms: number): Promise<void> {
    if (steadyNow() - fetchedAt < ms) return;
    if (steadyNow() - failedAt < RETRY_MS) throw providerSilent();
    try {
      await keys.reload();
      fetchedAt = steadyNow();
    } catch (error) {
      if (steadyNow() - failedAt >= RETRY_MS)
        log.warn({ error: messageOf(error) }, 'The keys at jwt.jwks_url cannot be fetched');
      failedAt = steadyNow();
      throw providerSilent();
    }
  }

  return async (header, token) => {
    await fetchIfOlderThan(KEYS_MS);
    return keys(header, token).catch(async (error: unknown) => {
      if (!(error instanceof errors.JWKSNoMatchingKey)) throw error;
      await fetchIfOlderThan(UNKNOWN_KEY_MS);
      return keys(header, token);
    });
  };
}

export function tokenVerifier(settings: JwtSettings, log: Logger): TokenVerifier {
  const signingKey = signingKeys(settings.jwks_url, log);
  const verified = new LRUCache<string, { caller: KnownCaller; until: number }>({
    maxSize: 2 ** 23,
    sizeCalculation: (_entry, token) => token.length + 200,
  });

  return async (token) => {
    const known = verified.get(token);
    if (known && steadyNow() < known.until) return known.caller;
    const { payload } = await jwtVerify(token, signingKey, {
      issuer: settings.issuer,
      requiredClaims: ['exp', 'sub'],
      clockTolerance: CLOCK_TOLERANCE_S,
    }).catch((error: unknown) => Promise.reject(refusalOf(error)));
    checkAudience(payload, settings);
    const caller = callerOfClaims(payload, settings);
    const lifeLeft = (payload.exp as number) * 1000 - Date.now();
    verified.set(token, { caller, until: steadyNow() + Math.min(lifeLeft, VERIFIED_MS) });
    return caller;
  };
}
