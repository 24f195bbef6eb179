import { headingOf, textOfObject, transcriptOf } from '@hintgate/chains/transcript';
import {
  DEFAULTS,
  invalidParams,
  LIMITS,
  type ContextObject,
  type ResultOf,
} from '@hintgate/protocol';
import { headOf } from '@hintgate/text/clip';
import { headWithinTokens } from '@hintgate/text/tokens';
import { lower, TOOL_LIMITS, type Arguments, type Tool, type ToolRequest } from './tool';

const addedText = ({ ids }: ResultOf<'chain.append'>): string =>
  ids.length > 100 ? `Added ${ids.length}, ending with ${ids.at(-1)}` : `Added ${ids.join(', ')}`;

function listText({ chains, cursor }: ResultOf<'chain.list'>): string {
  const lines = chains.map(
    ({ chain_id, length, updated_at }) =>
      `${JSON.stringify(chain_id)}: ${length} messages, changed ${updated_at}`,
  );
  if (cursor) lines.push(`[more with cursor ${JSON.stringify(cursor)}]`);
  return lines.join('\n') || '[no chains]';
}

const REMEDIES: Record<string, string> = {
  budget: 'cut to fit; give a question, or raise max_tokens',
  audience: 'for other models only',
};

function windowText({ request, dropped, dropped_unlisted }: ResultOf<'chain.render'>): string {
  const counts = new Map<string, number>();
  for (const { reason } of dropped) counts.set(reason, (counts.get(reason) ?? 0) + 1);
  const notes = [...counts].map(
    ([reason, count]) => `[${count} ${REMEDIES[reason] ?? `left out: ${reason}`}]`,
  );
  if (dropped_unlisted) notes.push(`[${dropped_unlisted} earlier ones left out too]`);
  const transcript = transcriptOf(request.messages as unknown as ContextObject[]);
  return [transcript || '[no messages]', ...notes].join('\n');
}

const isBlank = (value: unknown): boolean => !value || (Array.isArray(value) && value.length === 0);

export const chainAppend: Tool = (params) => {
  const copies = !isBlank(params.from_chain_id ?? params.fromChainId);
  if (copies && !isBlank(params.messages)) {
    const message = 'Give "messages", or "from_chain_id" and "ids". Make two calls to do both.';
    throw invalidParams('invalid_params', message, { param: 'messages' });
  }
  // Some models fill in every field, and so the other method's too.
  for (const name of copies ? ['messages', 'audience'] : ['from_chain_id', 'ids']) {
    if (isBlank(params[name])) delete params[name];
  }
  if (copies) delete params.model;
  else params.create ??= true;
  return { method: copies ? 'chain.inject' : 'chain.append', params, textOf: addedText };
};

/** The tokenizer holds the event loop, so no more than this is offered to it for one page. */
const PAGE_CHARS = 40_000;

/** A window of just that object, so that the reader's view decides whether it may be read. */
function readOne({ id, offset = 0, ...args }: Arguments): ToolRequest {
  const start = Number(offset);
  if (!Number.isInteger(start) || start < 0) {
    const message = 'offset must be the number that the page before gave.';
    throw invalidParams('invalid_params', message, { param: 'offset' });
  }
  const { chain_id = args.chainId, scope_id = args.scopeId, model, capability } = args;
  const view = { chain_id, scope_id, model, capability, from: id, to: id };
  const textOf = ({ request }: ResultOf<'chain.render'>): string => {
    const objects = request.messages as unknown as ContextObject[];
    const object = objects.find((each) => each.id === String(id) && !each.metadata.added);
    if (!object)
      return '[It is hidden, deleted or for other models only. Give your name in model.]';
    const rest = textOfObject(object).slice(start);
    const page = headWithinTokens(headOf(rest, PAGE_CHARS), TOOL_LIMITS.tokens - 500);
    const more = page.length < rest.length ? `\n[more with offset ${start + page.length}]` : '';
    return `${headingOf(object)}\n${page}${more}`;
  };
  const params = { ...view, max_tokens: LIMITS.maxTokens, report_limit: 0 };
  return { method: 'chain.render', params, textOf };
}

export const chainRead: Tool = (args) => {
  if (!(args.chain_id ?? args.chainId)) {
    const { scope_id, scopeId, cursor } = args;
    return {
      method: 'chain.list',
      params: { scope_id: scope_id ?? scopeId, cursor, limit: 50 },
      textOf: listText,
    };
  }
  if (!isBlank(args.id)) return readOne(args);
  delete args.id;
  delete args.offset;
  // An explanation is for a person, and quotes what this model may not see.
  delete args.explain;
  if (args.maxTokens === undefined) args.max_tokens ??= DEFAULTS.maxTokens;
  lower(args, 'max_tokens', 'maxTokens', TOOL_LIMITS.tokens);
  if (args.continueWith === undefined) args.continue_with ??= false;
  const textOf = (args.format ?? 'context') === 'context' ? windowText : JSON.stringify;
  return { method: 'chain.render', params: args, textOf };
};

export const chainFork: Tool = (params) => ({
  method: 'chain.fork',
  params,
  textOf: ({ chain_id }: ResultOf<'chain.fork'>) => `Forked as ${JSON.stringify(chain_id)}`,
});

export const chainUpdate: Tool = ({ summary, ...params }) => {
  if (isBlank(summary)) {
    return {
      method: 'chain.update',
      params,
      textOf: ({ id, status }: ResultOf<'chain.update'>) => `Updated ${id}, which is ${status}`,
    };
  }
  // Some models fill in every field, and must then choose a status.
  const { id: to, content, status = 'active', ...rest } = params;
  if (content !== undefined || status !== 'active') {
    const message = 'Give "summary", or "content" and "status". Make two calls to do both.';
    throw invalidParams('invalid_params', message, { param: 'summary' });
  }
  return {
    method: 'chain.summarize',
    params: { ...rest, to, text: summary },
    textOf: (range: ResultOf<'chain.summarize'>) => `Summarized ${range.from} to ${range.to}`,
  };
};
