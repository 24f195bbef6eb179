import { HintgateError, isObject, LIMITS } from '@hintgate/protocol';
import type { Exchange, Invoker } from '../methods/invoker';
import { replyWriter } from './reply-writer';

export type RpcId = string | number | bigint | null;

export interface RpcReply {
  body: string | Buffer;
  /** The error of a single request, from which HTTP takes its status. */
  error?: HintgateError;
}

const HINTED_METHODS = new Set(['mcp.context', 'sql.query']);

const idJson = (id: RpcId): string => (typeof id === 'bigint' ? String(id) : JSON.stringify(id));

export function idOf(message: unknown): RpcId {
  const id = isObject(message) ? message.id : null;
  return typeof id === 'string' || typeof id === 'number' || typeof id === 'bigint' ? id : null;
}

export function errorReply(id: RpcId, error: HintgateError, requestId: string): RpcReply {
  const { code, message, data } = error.toJSON();
  const described = { code, message, data: { ...data, request_id: requestId } };
  const body = `{"jsonrpc":"2.0","id":${idJson(id)},"error":${JSON.stringify(described)}}`;
  return { body, error };
}

/** Answers, and records, a request that reaches no method. */
export function refusal(
  invoker: Invoker,
  exchange: Exchange,
  id: RpcId,
  error: HintgateError,
): RpcReply {
  invoker.refuse(exchange.id, exchange.door, exchange.caller, error);
  return errorReply(id, error, exchange.id);
}

/** Stops the calls of a client that no longer waits for them. */
export function cancel(exchange: Exchange): void {
  exchange.cancelled = true;
  for (const deadline of exchange.deadlines) deadline.abort();
}

const write = replyWriter();

function invalid(reason: string, message: string): HintgateError {
  return new HintgateError('request', reason, message);
}

export function faultOf(message: unknown): HintgateError | undefined {
  if (!isObject(message) || typeof message.method !== 'string') {
    return invalid('invalid_request', 'A request is an object with "method", "params" and "id".');
  }
  const { jsonrpc, id } = message;
  if (jsonrpc !== undefined && jsonrpc !== '2.0')
    return invalid('invalid_request', '"jsonrpc" must be "2.0".');
  if (jsonrpc !== undefined && id === undefined) {
    return invalid(
      'missing_id',
      'The "id" is missing, so no reply could be matched to it. Add "id": 1.',
    );
  }
  if (typeof id === 'boolean' || (typeof id === 'object' && id !== null)) {
    return invalid('invalid_request', '"id" must be a string or a number.');
  }
  return undefined;
}

/** Answers Hintgate's own methods: one request, or a batch. */
export function answerRpc(
  invoker: Invoker,
  body: unknown,
  exchange: Exchange,
  hintHeader: string | undefined,
): Promise<RpcReply> {
  const refuse = (id: RpcId, error: HintgateError): Promise<RpcReply> =>
    Promise.resolve(refusal(invoker, exchange, id, error));

  const answerOne = (message: unknown): Promise<RpcReply> => {
    const id = idOf(message);
    const fault = faultOf(message);
    if (fault) return refuse(id, fault);
    const { method, params } = message as { method: string; params?: unknown };
    const hinted =
      hintHeader !== undefined && HINTED_METHODS.has(method)
        ? withHint(params, hintHeader)
        : params;
    return invoker.invoke(method, hinted, exchange).then(
      (result) => ({
        body: write(`{"jsonrpc":"2.0","id":${idJson(id)},"result":`, result, '}', result),
      }),
      (error: HintgateError) => errorReply(id, error, exchange.id),
    );
  };

  if (!Array.isArray(body)) return answerOne(body);
  if (body.length === 0) return refuse(null, invalid('invalid_request', 'The batch is empty.'));
  if (body.length > LIMITS.batchEntries) {
    const message = `A batch takes at most ${LIMITS.batchEntries} requests. Split it.`;
    return refuse(null, invalid('batch_too_long', message));
  }
  return Promise.all(body.map(answerOne)).then((replies) => ({
    body: `[${replies.map((reply) => String(reply.body)).join(',')}]`,
  }));
}

/** The param wins over the header. */
export function withHint(params: unknown, header: string): unknown {
  const given = params ?? {};
  if (!isObject(given) || (given.context_hint ?? given.contextHint ?? null) !== null) return given;
  const { contextHint: _unset, ...rest } = given;
  return { ...rest, context_hint: header };
}
