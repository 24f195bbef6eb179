import { invalidParams, isObject, type ContextResult, type HintsResult } from '@hintgate/protocol';
import { unwrapStatement } from '@hintgate/sql/unwrap';
import { PARAMS_LEVEL } from '@hintgate/text/lenient-parse';
import { withHint } from '../rpc/json-rpc';
import { hintsText } from './hints-text';
import {
  lower,
  TOOL_LIMITS,
  type Arguments,
  type Tool,
  type ToolContext,
  type ToolRequest,
} from './tool';

const STATEMENT = /^\s*(?:select\b|with\b|[(/-])/i;

export function resultText(result: ContextResult): string {
  const { prompt, text, plan } = result;
  if (text === undefined) return JSON.stringify(result);
  const answer = prompt ?? (text || '[nothing found; context_hint names what to fetch]');
  return plan ? `${answer}\n## plan\n${JSON.stringify(plan)}` : answer;
}

function cappedText(result: ContextResult): string {
  const wasCut =
    result.truncated ||
    Object.values(result.hints).some(({ omitted, shortened }) => omitted || shortened);
  if (!wasCut || result.text === undefined) return resultText(result);
  return `${resultText(result)}\n[max_tokens stops at ${TOOL_LIMITS.tokens} in a tool call; ask for one part at a time]`;
}

/** A source's own params stand beside the others in the method. */
function flattened({ params: given, ...args }: Arguments, { jsonText }: ToolContext): Arguments {
  const read = typeof given === 'string' ? jsonText.read(given || '{}', PARAMS_LEVEL) : undefined;
  const own = read ?? given ?? {};
  if (!isObject(own)) {
    const message = '"params" is an object of a hint\'s own params, such as {"project_id": 7}.';
    throw invalidParams('invalid_params', message, { param: 'params' });
  }
  for (const name of Object.keys(own)) {
    if ((args[name] ?? null) === null) delete args[name];
    else if (JSON.stringify(args[name]) !== JSON.stringify(own[name])) {
      const message = `"${name.slice(0, 80)}" has one value in "params" and another outside it. Give one.`;
      throw invalidParams('invalid_params', message, { param: 'params' });
    }
  }
  return { ...own, ...args };
}

function contextRequest(
  method: 'mcp.context' | 'sql.query',
  args: Arguments,
  context: ToolContext,
): ToolRequest {
  const { hintHeader } = context;
  let params = args.params === undefined ? args : flattened(args, context);
  if (hintHeader !== undefined) params = withHint(params, hintHeader) as Arguments;
  params.format ??= 'text';
  lower(params, 'timeout_ms', 'timeoutMs', TOOL_LIMITS.timeoutMs);
  const capped = lower(params, 'max_tokens', 'maxTokens', TOOL_LIMITS.tokens);
  return { method, params, textOf: capped ? cappedText : resultText };
}

export const getContext: Tool = (args, context) => {
  const { list, question } = args;
  if (list === true || list === 'true') {
    const textOf = (result: HintsResult): string =>
      hintsText(result, typeof question === 'string' ? question : '');
    return { method: 'context.hints', params: {}, textOf };
  }
  if (list === false || list === 'false' || list === null) delete args.list;
  // Most search tools call the question "query". Here that is SQL, and prose in it would rank nothing.
  if (!question && typeof args.query === 'string' && !STATEMENT.test(unwrapStatement(args.query))) {
    args.question = args.query;
    if (!context.hintParams?.().includes('query')) delete args.query;
  }
  return contextRequest('mcp.context', args, context);
};

export const sqlQuery: Tool = (args, context) => contextRequest('sql.query', args, context);
