import { HintgateError, isObject, LIMITS } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import type { Exchange } from '../methods/exchange';
import type { Invoker } from '../methods/invoker';

export type RpcId = string | number | bigint | null;

export interface RpcReply {
  /** Its JSON, in parts that are sent one after another. */
  parts: Buffer[];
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
  return { parts: [Buffer.from(body)], error };
}

/** A reply whose result is `json`, with whatever text stands around that. */
export function resultReply(id: RpcId, json: Buffer[], before = '', after = ''): RpcReply {
  const start = `{"jsonrpc":"2.0","id":${idJson(id)},"result":${before}`;
  return { parts: [Buffer.from(start), ...json, Buffer.from(`${after}}`)] };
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

async function answerOne(
  invoker: Invoker,
  message: unknown,
  exchange: Exchange,
  hintHeader: string | undefined,
): Promise<RpcReply> {
  const id = idOf(message);
  const fault = faultOf(message);
  if (fault) return refusal(invoker, exchange, id, fault);
  const { method, params } = message as { method: string; params?: unknown };
  const takesHeader = hintHeader !== undefined && HINTED_METHODS.has(method);
  try {
    const given = takesHeader ? withHint(params, hintHeader) : params;
    return resultReply(id, await invoker.answer(method, given, exchange));
  } catch (error) {
    return errorReply(id, error as HintgateError, exchange.id);
  }
}

/** Answers Hintgate's own methods: one request, or a batch. */
export async function answerRpc(
  invoker: Invoker,
  body: unknown,
  exchange: Exchange,
  hintHeader: string | undefined,
): Promise<RpcReply> {
  if (!Array.isArray(body)) return answerOne(invoker, body, exchange, hintHeader);
  if (body.length === 0)
    return refusal(invoker, exchange, null, invalid('invalid_request', 'The batch is empty.'));
  if (body.length > LIMITS.batchEntries) {
    const message = `A batch takes at most ${LIMITS.batchEntries} requests. Split it.`;
    return refusal(invoker, exchange, null, invalid('batch_too_long', message));
  }
  return answerBatch(body, (message) => answerOne(invoker, message, exchange, hintHeader));
}

/** Starts each message in order, with pauses for other requests, and joins the replies. */
async function answerBatch<Message>(
  messages: Message[],
  answer: (message: Message) => Promise<RpcReply>,
): Promise<RpcReply> {
  const answers: Promise<RpcReply>[] = [];
  const pace = new Pace();
  for (const message of messages) {
    answers.push(answer(message));
    // This lets the call run as far as it can without waiting, so that the pace sees its cost.
    await new Promise((resolve) => process.nextTick(resolve));
    if (pace.due) await pace.pause();
  }
  const replies = await Promise.all(answers);
  const joined = replies.flatMap(({ parts }, at) => [Buffer.from(at > 0 ? ',' : '['), ...parts]);
  return { parts: [...joined, Buffer.from(']')] };
}

/** The param wins over the header. */
export function withHint(params: unknown, header: string): unknown {
  const given = params ?? {};
  if (!isObject(given) || (given.context_hint ?? given.contextHint ?? null) !== null) return given;
  const { contextHint: _unset, ...rest } = given;
  return { ...rest, context_hint: header };
}
