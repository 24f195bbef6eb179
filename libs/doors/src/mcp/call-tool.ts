import type { HintgateError } from '@hintgate/protocol';
import type { GatewayPort } from '../gateway-port';
import type { Exchange } from '../methods/exchange';
import { hintParamsOf } from '../methods/hint-params';
import { chainAppend, chainFork, chainRead, chainUpdate } from './chain-tools';
import { getContext, sqlQuery } from './context-tools';
import { ENTRY_ARGUMENTS, knowledgePropose } from './knowledge-tool';
import { argumentsOf, dropStrays, withStraysNoted } from './stray-arguments';
import type { Arguments, Tool, ToolRequest } from './tool';

export interface ToolEntry {
  requestOf: Tool;
  arguments: Set<string>;
  /** The params of the caller's hints and skills are its arguments too. */
  takesHintParams?: true;
}

const CONTEXT_ARGUMENTS = argumentsOf(['sql.query'], ['params', 'list', 'sql', 'context_mode']);

export const TOOLS = new Map<unknown, ToolEntry>([
  ['get_context', { requestOf: getContext, arguments: CONTEXT_ARGUMENTS, takesHintParams: true }],
  ['sql_query', { requestOf: sqlQuery, arguments: CONTEXT_ARGUMENTS, takesHintParams: true }],
  [
    'knowledge_propose',
    { requestOf: knowledgePropose, arguments: argumentsOf(['knowledge.put'], ENTRY_ARGUMENTS) },
  ],
  [
    'chain_read',
    {
      requestOf: chainRead,
      arguments: argumentsOf(['chain.render', 'chain.list'], ['id', 'offset']),
    },
  ],
  [
    'chain_append',
    { requestOf: chainAppend, arguments: argumentsOf(['chain.append', 'chain.inject']) },
  ],
  ['chain_fork', { requestOf: chainFork, arguments: argumentsOf(['chain.fork']) }],
  [
    'chain_update',
    { requestOf: chainUpdate, arguments: argumentsOf(['chain.update'], ['summary', 'from']) },
  ],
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
  'knowledge.put': 'knowledge_propose',
  'chain.list': 'chain_read with no chain_id',
  'chain.get': 'chain_read',
  'chain.create': 'chain_append and a first message',
  'chain.update': 'chain_update',
};

function errorText({ message, reason, details }: HintgateError): string {
  const wait = details.retry_after_ms;
  const text = message.replace(
    /(?<= )(?:context|sql|knowledge|chain)\.[a-z]+\b/g,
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

export function callTool(
  gateway: GatewayPort,
  tool: ToolEntry,
  args: Arguments,
  exchange: Exchange,
  hintHeader: string | undefined,
): Promise<ToolResult> {
  const { invoker } = gateway;
  const hintParams = (): string[] =>
    tool.takesHintParams ? hintParamsOf(gateway.describe(exchange.caller)) : [];
  const strays = dropStrays(args, tool.arguments, hintParams);
  const noted = (text: string): string =>
    strays.length > 0 ? withStraysNoted(text, strays) : text;
  const failure = (error: unknown): ToolResult => ({
    json: [Buffer.from(JSON.stringify(noted(errorText(error as HintgateError))))],
    isError: true,
  });
  let request: ToolRequest;
  try {
    request = tool.requestOf(withoutBlanks(args), {
      hintHeader,
      hintParams,
      jsonText: exchange.jsonText,
    });
  } catch (error) {
    invoker.refuse(exchange.id, exchange.door, exchange.caller, error as HintgateError);
    return Promise.resolve(failure(error));
  }
  const { method, params, textOf } = request;
  return invoker
    .answer(method, params, exchange, (result) => noted(textOf(result)))
    .then((json) => ({ json, isError: false }), failure);
}

/** A trace's parent in the message wins over one in the headers, which a proxy may have set. */
export function followTrace(exchange: Exchange, meta: Arguments | undefined): void {
  if (typeof meta?.traceparent === 'string') exchange.traceparent = meta.traceparent;
}
