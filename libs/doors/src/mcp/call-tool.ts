import type { HintgateError } from '@hintgate/protocol';
import type { Exchange } from '../methods/exchange';
import type { Invoker } from '../methods/invoker';
import { chainAppend, chainFork, chainRead, chainUpdate } from './chain-tools';
import { getContext, sqlQuery } from './context-tools';
import type { Arguments, Tool, ToolRequest } from './tool';

export const TOOLS = new Map<unknown, Tool>([
  ['get_context', getContext],
  ['sql_query', sqlQuery],
  ['chain_read', chainRead],
  ['chain_append', chainAppend],
  ['chain_fork', chainFork],
  ['chain_update', chainUpdate],
]);

/** Every failure is a result too, since only results reach the model. */
export interface ToolResult {
  /** The JSON of its text. */
  json: Buffer[];
  isError: boolean;
}

/** A remedy may name a method, which a model knows only as a tool. */
const TOOL_OF_METHOD: Record<string, string> = {
  'context.hints': 'get_context with list=true',
  'sql.query': 'sql_query',
  'chain.list': 'chain_read with no chain_id',
  'chain.get': 'chain_read',
  'chain.create': 'chain_append and a first message',
  'chain.update': 'chain_update',
};

function errorText({ message, reason, details }: HintgateError): string {
  const wait = details.retry_after_ms;
  const text = message.replace(
    /(?<= )(?:context|sql|chain)\.[a-z]+\b/g,
    (method) => TOOL_OF_METHOD[method] ?? method,
  );
  return `${text} [${reason}${typeof wait === 'number' ? `; retry in ${Math.ceil(wait / 1000)} s` : ''}]`;
}

/** The params that a model may leave out. An empty `scope_id` or a hint's own param is not one. */
const OPTIONAL = new Set([
  'question',
  'context_hint',
  'table_name',
  'source',
  'skill',
  'max_tokens',
  'model',
  'from_chain_id',
  'at',
  'new_chain_id',
  'content',
  'status',
]);

/** Some models fill in every field of a tool, with "" or 0 where they have nothing to say. */
function withoutBlanks(args: Arguments): Arguments {
  for (const name in args) {
    const isBlank = args[name] === '' || (args[name] === 0 && name === 'max_tokens');
    if (isBlank && OPTIONAL.has(name)) delete args[name];
  }
  return args;
}

function failure(error: unknown): ToolResult {
  return { json: [Buffer.from(JSON.stringify(errorText(error as HintgateError)))], isError: true };
}

export async function callTool(
  invoker: Invoker,
  tool: Tool,
  args: Arguments,
  exchange: Exchange,
  hintHeader: string | undefined,
): Promise<ToolResult> {
  let request: ToolRequest;
  try {
    request = tool(withoutBlanks(args), { hintHeader, jsonText: exchange.jsonText });
  } catch (error) {
    invoker.refuse(exchange.id, exchange.door, exchange.caller, error as HintgateError);
    return failure(error);
  }
  const { method, params, textOf } = request;
  return invoker
    .answer(method, params, exchange, textOf)
    .then((json) => ({ json, isError: false }), failure);
}

/** A trace's parent in the message wins over one in the headers, which a proxy may have set. */
export function followTrace(exchange: Exchange, meta: Arguments | undefined): void {
  if (typeof meta?.traceparent === 'string') exchange.traceparent = meta.traceparent;
}
