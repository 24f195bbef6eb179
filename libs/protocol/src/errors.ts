import type { JsonObject } from './json';

/** The JSON-RPC code of each kind of error. `data.reason` tells errors of one kind apart. */
export const ERROR_CODES = {
  parse: -32700,
  request: -32600,
  method: -32601,
  params: -32602,
  internal: -32603,
  /** A source answered with a fault of its own. */
  failed: -32000,
  unauthenticated: -32001,
  forbidden: -32003,
  not_found: -32004,
  conflict: -32005,
  /** Too much load, or a rate limit: try again after `retry_after_ms`. */
  busy: -32006,
  timeout: -32007,
  /** A source, the queue or the store cannot be reached. */
  unavailable: -32008,
  cancelled: -32009,
} as const;

export type ErrorKind = keyof typeof ERROR_CODES;

export interface RpcError {
  code: number;
  message: string;
  data: JsonObject & { reason: string };
}

/** An error that a caller may see. Its message says what to do, and holds no credential. */
export class HintgateError extends Error {
  override readonly name = 'HintgateError';

  constructor(
    readonly kind: ErrorKind,
    readonly reason: string,
    message: string,
    readonly details: JsonObject = {},
  ) {
    super(message);
  }

  get code(): number {
    return ERROR_CODES[this.kind];
  }

  toJSON(): RpcError {
    return {
      code: this.code,
      message: this.message,
      data: { ...this.details, reason: this.reason },
    };
  }

  static fromJSON({ code, message, data }: RpcError): HintgateError {
    const kinds = Object.keys(ERROR_CODES) as ErrorKind[];
    const kind = kinds.find((candidate) => ERROR_CODES[candidate] === code) ?? 'internal';
    const { reason, ...details } = data;
    return new HintgateError(kind, reason, message, details);
  }
}

export function invalidParams(
  reason: string,
  message: string,
  details?: JsonObject,
): HintgateError {
  return new HintgateError('params', reason, message, details);
}

export function messageOf(error: unknown): string {
  const message = (error as { message?: unknown } | null | undefined)?.message;
  return typeof message === 'string' ? message : String(error);
}
