/** What each provider is known to refuse. It shares no code with the renderer. */

const LONE_SURROGATE = /\\ud[89a-f][\da-f]{2}/;

type Complain = (ok: unknown, problem: string) => void;

const blank = (text: unknown) => typeof text !== 'string' || text.trim() === '';
const isRecord = (value: unknown) =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
const listOf = (content: any): any[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : (content ?? []);
const sameSet = (a: string[], b: string[]) => a.toSorted().join('\n') === b.toSorted().join('\n');
const unique = (ids: string[]) => new Set(ids).size === ids.length;

function isJsonObject(text: unknown) {
  try {
    return typeof text === 'string' && isRecord(JSON.parse(text));
  } catch {
    return false;
  }
}

function openai({ messages }: any, need: Complain) {
  let waiting: string[] = [];
  for (const message of messages) {
    const { role, content, name, tool_calls: calls = [] } = message;
    need(['system', 'developer', 'user', 'assistant', 'tool'].includes(role), `role ${role}`);
    need(name === undefined || (role !== 'tool' && /^\S+$/.test(name)), `name ${name} on ${role}`);
    need(
      role === 'user' || listOf(content).every(({ type }) => type === 'text' || type === 'refusal'),
      `media on ${role}`,
    );
    if (role === 'tool') {
      need(waiting.includes(message.tool_call_id), 'a result without its call');
      waiting = waiting.filter((id) => id !== message.tool_call_id);
      continue;
    }
    need(waiting.length === 0, 'a call without its result');
    need(
      calls.length > 0 || listOf(content).some((part) => part.type !== 'text' || !blank(part.text)),
      'empty message',
    );
    need(message.tool_calls?.length !== 0, 'empty tool_calls');
    waiting = calls.map(({ id }: any) => id);
    need(unique(waiting), 'an id twice in one step');
    for (const call of calls) {
      need(call.id.length >= 1 && call.id.length <= 40, 'id length');
      need(
        call.type === 'custom' ||
          (call.type === 'function' && isJsonObject(call.function.arguments)),
        'arguments',
      );
    }
  }
  need(waiting.length === 0, 'a last call without its result');
}

function responses({ input }: any, need: Complain) {
  const waiting = new Set<string>();
  const seen: string[] = [];
  for (const [index, item] of input.entries()) {
    if (item.type?.endsWith('_call') && item.call_id) {
      need(item.call_id.length <= 64, 'id length');
      need(item.type !== 'function_call' || isJsonObject(item.arguments), 'arguments');
      waiting.add(item.call_id);
      seen.push(item.call_id);
    } else if (item.type?.endsWith('_output')) {
      need(waiting.delete(item.call_id), 'a result without its call');
    } else if (item.type === 'reasoning') {
      const next = input[index + 1];
      // Codex sends its reasoning back with no id.
      need(item.id ?? item.encrypted_content, 'reasoning that this provider did not produce');
      need(
        next?.role === 'assistant' || next?.type === 'reasoning' || next?.type?.endsWith('_call'),
        'reasoning without its item',
      );
    } else if (item.role) {
      need(['system', 'developer', 'user', 'assistant'].includes(item.role), `role ${item.role}`);
      const prefix = item.role === 'assistant' ? /^(output_text|refusal)$/ : /^input_/;
      need(
        typeof item.content === 'string' ||
          item.content.every(({ type }: any) => prefix.test(type)),
        'part type',
      );
    }
  }
  need(waiting.size === 0, 'a call without its result');
  need(unique(seen), 'an id twice');
}

function anthropic({ system, messages }: any, need: Complain) {
  need(messages[0]?.role === 'user', 'the user is not first');
  need(messages.at(-1)?.role === 'user', 'the user is not last');
  need(
    listOf(system).every(({ type, text }) => type === 'text' && !blank(text)),
    'system',
  );
  need(
    JSON.stringify([system, messages]).split('"cache_control":{').length <= 5,
    'too many breakpoints',
  );
  const seen: string[] = [];
  let waiting: string[] = [];
  for (const [at, { role, content, ...rest }] of messages.entries()) {
    if (role === 'system') {
      const next = messages[at + 1]?.role ?? 'assistant';
      need(
        messages[at - 1]?.role === 'user' && next === 'assistant',
        'a system message out of place',
      );
      continue;
    }
    const blocks = listOf(content);
    const ofType = (wanted: string) => blocks.filter(({ type }) => type === wanted);
    const results = ofType('tool_result');
    need(['user', 'assistant'].includes(role) && Object.keys(rest).length === 0, 'message fields');
    need(
      blocks.some(({ type }) => !type.includes('thinking')),
      'empty, or only thinking',
    );
    need(
      sameSet(
        results.map(({ tool_use_id }) => tool_use_id),
        waiting,
      ),
      'results do not match the calls before',
    );
    need(
      blocks.slice(0, results.length).every(({ type }) => type === 'tool_result'),
      'results are not first',
    );
    need(
      role === 'user'
        ? ofType('tool_use').length + ofType('thinking').length === 0
        : results.length + ofType('image').length === 0,
      `a block on ${role}`,
    );
    const nested = results.flatMap((result) =>
      Array.isArray(result.content) ? result.content : [],
    );
    need(
      [...blocks, ...nested].every(({ type, text }) => type !== 'text' || !blank(text)),
      'empty text',
    );
    need(
      ofType('thinking').every(({ signature }) => signature),
      'thinking without a signature',
    );
    need(
      ofType('tool_use').every(
        ({ id, name, input }) =>
          /^[A-Za-z0-9_-]+$/.test(id) && /^[\w-]{1,128}$/.test(name) && isRecord(input),
      ),
      'tool_use',
    );
    waiting = ofType('tool_use').map(({ id }) => id);
    seen.push(...waiting);
  }
  need(unique(seen), 'an id twice');
}

function gemini({ contents }: any, need: Complain) {
  need(contents[0]?.role === 'user', 'the user is not first');
  need(contents.at(-1)?.role === 'user', 'the user is not last');
  const turnStart = contents.findLastIndex(
    ({ role, parts }: any) => role === 'user' && !parts[0]?.functionResponse,
  );
  let waiting: any[] = [];
  for (const [index, { role, parts }] of contents.entries()) {
    const calls = parts.filter((part: any) => part.functionCall);
    const results = parts.flatMap((part: any) => part.functionResponse ?? []);
    const label = ({ id, name }: any) => `${id} ${name}`;
    need(['user', 'model'].includes(role), `role ${role}`);
    need(
      parts.some((part: any) => !part.thought),
      'empty, or only thoughts',
    );
    need(
      parts.every((part: any) => part.text !== '' || part.thoughtSignature),
      'empty text',
    );
    need(sameSet(results.map(label), waiting.map(label)), 'results do not match the calls before');
    need(
      results.length === 0 || (role === 'user' && results.length === parts.length),
      'results share a turn',
    );
    need(
      results.every(({ name, response }: any) => name && isRecord(response)),
      'response',
    );
    need(
      calls.length === 0 || (role === 'model' && contents[index - 1]?.role === 'user'),
      'a call does not follow the user',
    );
    need(calls.length === 0 || index < turnStart || calls[0].thoughtSignature, 'no signature');
    waiting = calls.map((part: any) => part.functionCall);
    need(
      waiting.every(({ args = {} }) => isRecord(args)),
      'args',
    );
  }
}

function aiSdk({ messages }: any, need: Complain) {
  const waiting = new Map<string, string>();
  const seen: string[] = [];
  for (const { role, content } of messages) {
    const parts = listOf(content);
    need(['user', 'assistant', 'tool'].includes(role), `role ${role}`);
    need(role === 'tool' || waiting.size === 0, 'a call without its result');
    need(
      parts.some(({ type, text }) => type !== 'reasoning' && (type !== 'text' || !blank(text))),
      'empty, or only reasoning',
    );
    for (const { type, toolCallId, toolName, input, output } of parts) {
      if (type === 'tool-call') {
        need(role === 'assistant' && isRecord(input), 'call');
        waiting.set(toolCallId, toolName);
        seen.push(toolCallId);
      } else if (type === 'tool-result') {
        need(
          role === 'tool' && waiting.get(toolCallId) === toolName && output.type,
          'a result without its call',
        );
        waiting.delete(toolCallId);
      }
    }
  }
  need(waiting.size === 0, 'a last call without its result');
  need(unique(seen), 'an id twice');
}

const RULES = { openai, 'openai-responses': responses, anthropic, gemini, 'ai-sdk': aiSdk };

export type Provider = keyof typeof RULES;
export const PROVIDERS = Object.keys(RULES) as Provider[];

/** Why the provider would refuse this request. */
export function problemsIn(format: Provider, request: unknown) {
  const problems: string[] = [];
  const json = JSON.stringify(request);
  if (LONE_SURROGATE.test(json.replaceAll('\\\\', ''))) problems.push('a lone surrogate');
  RULES[format](JSON.parse(json), (ok, problem) => ok || problems.push(problem));
  return problems;
}

const NOT_PROSE =
  /^(type|role|id|.*(_id|Id|ignature)|encrypted_content|data|image|(image_)?url|file_data|fileUri|result|detail|me?i.*[tT]ype)$/;

/** The text that a model would read in a request, found without knowing its format. */
export function proseIn(value: unknown, key = ''): string[] {
  if (typeof value === 'string') return NOT_PROSE.test(key) ? [] : [value];
  if (typeof value !== 'object' || value === null) return [];
  if (isRecord(value) && ['input', 'args', 'response'].includes(key))
    return [JSON.stringify(value)];
  return Object.entries(value).flatMap(([field, item]) => proseIn(item, field));
}
