import { GatewayError, type HintgateError } from './errors';
import { KEYED_METHODS, REPEATABLE_METHODS } from './methods.generated';

const FIRST_WAIT_MS = 250;
const PASSING_STATUSES = [408, 502, 503, 504];

type Params = Record<string, unknown>;

/** With a key, a write that is sent twice happens once. */
export function withIdempotencyKey(method: string, params: Params): Params {
  if (!KEYED_METHODS.includes(method) || params.idempotency_key || params.idempotencyKey)
    return params;
  // Not crypto.randomUUID, which plug-ins and pages served over plain HTTP lack.
  const parts = [Date.now(), Math.random(), Math.random()].map((part) => part.toString(36));
  return { ...params, idempotency_key: parts.join('') };
}

/** Whether another attempt may succeed, and cannot do the work twice. */
export function mayRetry(method: string, error: HintgateError): boolean {
  const kind = error instanceof GatewayError ? error.kind : undefined;
  if (kind === 'busy' || error.status === 429) return true;
  if (!REPEATABLE_METHODS.includes(method) && !KEYED_METHODS.includes(method)) return false;
  if (kind) return kind === 'unavailable';
  return error.status === undefined || PASSING_STATUSES.includes(error.status);
}

/** Jitter keeps clients that failed together from coming back together. */
export function waitAfter(attempt: number, { retryAfterMs = 0 }: HintgateError): number {
  return retryAfterMs + FIRST_WAIT_MS * 2 ** (attempt - 1) * (0.5 + Math.random() / 2);
}

/** Retry-After holds seconds or a date. */
export function retryAfterMs(header: string | null | undefined): number | undefined {
  if (!header) return undefined;
  const ms = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return Number.isNaN(ms) ? undefined : Math.max(0, ms);
}
