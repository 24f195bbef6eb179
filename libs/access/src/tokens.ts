import { HintgateError, messageOf, type Logger } from '@hintgate/protocol';
import { createRemoteJWKSet, errors, jwtVerify } from 'jose';
import { LRUCache } from 'lru-cache';
import { unauthenticated, type KnownCaller } from './callers';
import { callerOfClaims } from './claims';
import type { JwtSettings } from './settings';

const CLOCK_TOLERANCE_S = 5;
/** A token is verified again this often, so that a withdrawn signing key takes its tokens along. */
const VERIFIED_MS = 60_000;
/** After a failed fetch, the provider is left alone this long, however many tokens arrive. */
const RETRY_MS = 1000;

export type TokenVerifier = (token: string) => KnownCaller | Promise<KnownCaller>;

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

export function tokenVerifier(settings: JwtSettings, log: Logger): TokenVerifier {
  const remoteKeys = createRemoteJWKSet(new URL(settings.jwks_url), { cooldownDuration: 5000 });
  const verified = new LRUCache<string, { caller: KnownCaller; until: number }>({
    maxSize: 2 ** 23,
    sizeCalculation: (_entry, token) => token.length + 200,
  });
  let failedAt = 0;

  const signingKey = async (
    ...header: Parameters<typeof remoteKeys>
  ): ReturnType<typeof remoteKeys> => {
    try {
      if (remoteKeys.fresh || Date.now() - failedAt > RETRY_MS) return await remoteKeys(...header);
    } catch (error) {
      const { JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported } = errors;
      const tokenFaults = [JWKSNoMatchingKey, JWKSMultipleMatchingKeys, JOSENotSupported];
      if (tokenFaults.some((fault) => error instanceof fault)) throw error;
      if (Date.now() - failedAt > RETRY_MS)
        log.warn({ error: messageOf(error) }, 'The keys at jwt.jwks_url cannot be fetched');
      failedAt = Date.now();
    }
    throw new HintgateError(
      'unavailable',
      'jwks_unavailable',
      "The identity provider's keys cannot be fetched, so the token cannot be checked. Try again shortly.",
    );
  };

  async function verify(token: string): Promise<KnownCaller> {
    const { payload } = await jwtVerify(token, signingKey, {
      issuer: settings.issuer,
      audience: settings.audience,
      requiredClaims: ['exp', 'sub'],
      clockTolerance: CLOCK_TOLERANCE_S,
    }).catch((error: unknown) => Promise.reject(refusalOf(error)));
    const caller = callerOfClaims(payload, settings);
    const until = Math.min((payload.exp as number) * 1000, Date.now() + VERIFIED_MS);
    verified.set(token, { caller, until });
    return caller;
  }

  return (token) => {
    const known = verified.get(token);
    return known && Date.now() < known.until ? known.caller : verify(token);
  };
}
