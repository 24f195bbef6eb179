import type { ErrorKind, HintgateError } from '@hintgate/protocol';
import type { Provider } from './settings';

const STATUS_OF_KIND: Record<ErrorKind, number> = {
  parse: 400,
  request: 400,
  params: 400,
  unauthenticated: 401,
  forbidden: 403,
  method: 404,
  not_found: 404,
  conflict: 409,
  cancelled: 499,
  internal: 500,
  failed: 502,
  busy: 503,
  unavailable: 503,
  timeout: 504,
};

const STATUS_OF_REASON: Record<string, number> = {
  body_too_large: 413,
  rate_limited: 429,
  not_inherited: 400,
};

const TYPE_OF_STATUS: Record<number, string> = {
  401: 'authentication_error',
  403: 'permission_error',
  404: 'not_found_error',
  413: 'request_too_large',
  429: 'rate_limit_error',
  504: 'timeout_error',
};

/** Sending these again would fail again, and might be paid for again. */
const FINAL_REASONS = ['provider_redirected', 'provider_reply_unreadable', 'reply_not_stored'];

export interface ErrorReply {
  status: number;
  headers: Record<string, string>;
  body: string;
}

/** One of our own errors, as that provider's SDKs expect errors. */
export function errorReply(
  format: Provider['format'],
  { kind, reason, message: text, details }: HintgateError,
  requestId: string,
): ErrorReply {
  const status = STATUS_OF_REASON[reason] ?? STATUS_OF_KIND[kind];
  const type = TYPE_OF_STATUS[status] ?? (status < 500 ? 'invalid_request_error' : 'api_error');
  const message = `Hintgate: ${text}`;
  const code = reason === 'window_too_small' ? 'context_length_exceeded' : reason;
  const headers: ErrorReply['headers'] = {
    'content-type': 'application/json',
    [format === 'anthropic' ? 'request-id' : 'x-request-id']: requestId,
  };
  if (kind === 'busy')
    headers['retry-after'] = String(Math.ceil(Number(details.retry_after_ms ?? 1000) / 1000));
  if (FINAL_REASONS.includes(reason)) headers['x-should-retry'] = 'false';
  const body =
    format === 'anthropic'
      ? { type: 'error', error: { type, message }, request_id: requestId }
      : { error: { message, type, param: null, code } };
  return { status, headers, body: JSON.stringify(body) };
}
