import type { HintgateError } from '@hintgate/protocol';
import type { Exchange, Invoker } from '../methods/invoker';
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

/** How a path writes a tool's result. Every failure is a result, since only results reach the model. */
export interface ToolReplies<Reply> {
  success(text: string, result: unknown): Reply;
  failure(text: string): Reply;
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

export function callTool<Reply>(
  invoker: Invoker,
  tool: Tool,
  args: Arguments,
  exchange: Exchange,
  hintHeader: string | undefined,
  replies: ToolReplies<Reply>,
): Promise<Reply> {
  let request: ToolRequest;
  try {
    request = tool(withoutBlanks(args), hintHeader);
  } catch (error) {
    invoker.refuse(exchange.id, exchange.door, exchange.caller, error as HintgateError);
    return Promise.resolve(replies.failure(errorText(error as HintgateError)));
  }
  return invoker.invoke(request.method, request.params, exchange).then(
    (result) => replies.success(request.textOf(result as never), result),
    (error: HintgateError) => replies.failure(errorText(error)),
  );
}

/** A trace's parent in the message wins over one in the headers, which a proxy may have set. */
export function followTrace(exchange: Exchange, meta: Arguments | undefined): void {
  if (typeof meta?.traceparent === 'string') exchange.traceparent = meta.traceparent;
}
