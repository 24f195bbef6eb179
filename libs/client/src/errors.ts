import type { ERROR_CODES, ErrorKind, JsonObject, RpcError } from '@hintgate/protocol';

// Only types come from the protocol, which would bring zod along. The type keeps this in step.
const KINDS: { [Kind in ErrorKind as (typeof ERROR_CODES)[Kind]]: Kind } = {
  '-32700': 'parse',
  '-32600': 'request',
  '-32601': 'method',
  '-32602': 'params',
  '-32603': 'internal',
  '-32000': 'failed',
  '-32001': 'unauthenticated',
  '-32003': 'forbidden',
  '-32004': 'not_found',
  '-32005': 'conflict',
  '-32006': 'busy',
  '-32007': 'timeout',
  '-32008': 'unavailable',
  '-32009': 'cancelled',
};

/** What the HTTP response said besides its body. */
export interface ResponseFacts {
  status?: number;
  retryAfterMs?: number;
}

/** Every failure of a call but an abort, which throws the signal's own reason. */
export class HintgateError extends Error {
  override readonly name: string = 'HintgateError';
  readonly status: number | undefined;
  readonly retryAfterMs: number | undefined;

  constructor(
    /** Stable, such as `unknown_hint` or `client_timeout`. */
    readonly reason: string,
    message: string,
    { status, retryAfterMs, cause }: ResponseFacts & { cause?: unknown } = {},
  ) {
    super(message, cause === undefined ? undefined : { cause });
    this.status = status;
    this.retryAfterMs = retryAfterMs;
  }
}

/** The gateway answered with an error. */
export class GatewayError extends HintgateError {
  override readonly name = 'GatewayError';
  readonly code: number;
  readonly kind: ErrorKind;
  readonly data: JsonObject;
  /** Finds the request in the gateway's logs. */
  readonly requestId: string | undefined;

  constructor({ code, message, data }: RpcError, facts: ResponseFacts) {
    super(data.reason, message, facts);
    this.code = code;
    this.kind = KINDS[code as keyof typeof KINDS] ?? 'internal';
    this.data = data;
    this.requestId = data.request_id as string | undefined;
  }
}

/** No answer came from a gateway: the connection failed, or something else replied. */
export class ConnectionError extends HintgateError {
  override readonly name = 'ConnectionError';
}

/** The client's own time ran out. A write may still have happened. */
export class TimeoutError extends HintgateError {
  override readonly name = 'TimeoutError';
}
