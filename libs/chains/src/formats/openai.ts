import { isObject, type ContentPart } from '@hintgate/protocol';
import * as z from 'zod';
import { argumentsText, isCall, isContent, isReasoning, textOf, type Part } from '../parts';
import {
  readContent,
  remembering,
  writeContent,
  writePart,
  type Format,
  type Message,
} from './format';
import { anyText, checked, foreignField, foreignPart, textOrList, withText } from './input';
import { fieldsOf, stringOf } from './lenient';
import { isPortable, locationOf, mediaTypeOfName, urlOf } from './media';
import { patchBetween, patched, type Wire } from './patch';

const FOREIGN_TYPE =
  /^(tool[-_].*|(redacted_)?thinking|reasoning|image|document|(in|out)put_(text|image|file))$/;

const functionCall = z.looseObject({ name: z.string().min(1), arguments: z.unknown().optional() });

const toolCall = z.looseObject({
  id: z.string().optional(),
  function: functionCall.optional(),
  custom: z.looseObject({ name: z.string().min(1), input: z.string() }).optional(),
});

const chatMessage = z.looseObject({
  role: z.enum(['system', 'developer', 'user', 'assistant', 'tool', 'function']),
  content: textOrList.nullish(),
  name: z.string().nullish(),
  tool_calls: z.array(toolCall).nullish(),
  tool_call_id: z.string().nullish(),
  function_call: functionCall.nullish(),
  reasoning_content: z.string().nullish(),
  refusal: z.string().nullish(),
  parts: foreignField,
  parent_id: foreignField,
});

const imagePart = z.looseObject({ image_url: z.looseObject({ url: z.string() }) });
const filePart = z.looseObject({
  file: z.looseObject({ file_data: z.string().optional(), filename: z.string().optional() }),
});

function write(part: Part): Wire {
  switch (part.type) {
    case 'image':
      return { type: 'image_url', image_url: { url: urlOf(part) } };
    case 'file':
      return {
        type: 'file',
        file: { file_data: urlOf(part), filename: part.filename ?? 'file.pdf' },
      };
    case 'call':
      return {
        id: part.id ?? '',
        type: 'function',
        function: { name: part.name, arguments: argumentsText(part) },
      };
    default:
      return { type: 'text', text: 'text' in part ? part.text : '' };
  }
}

export function contentPartOf(given: Wire): Part | undefined {
  switch (given.type) {
    case 'text':
      return { type: 'text', text: checked(withText, given).text };
    case 'refusal':
      return { type: 'text', text: checked(anyText, given.refusal) };
    case 'image_url':
      return { type: 'image', ...locationOf(checked(imagePart, given).image_url.url) };
    case 'file': {
      const { file_data, filename } = checked(filePart, given).file;
      return file_data?.startsWith('data:')
        ? { type: 'file', ...locationOf(file_data), filename }
        : undefined;
    }
    default:
      return FOREIGN_TYPE.test(String(given.type)) ? foreignPart(given) : undefined;
  }
}

function convert({ type, file, input_audio }: Wire): ContentPart[] {
  if (type === 'input_audio') {
    const { data, format } = fieldsOf(input_audio);
    return [{ type: 'file', data: stringOf(data), media_type: `audio/${String(format)}` }];
  }
  if (type !== 'file') return [];
  const { file_data, filename: name } = fieldsOf(file);
  const filename = stringOf(name);
  return [
    { type: 'file', data: stringOf(file_data), filename, media_type: mediaTypeOfName(filename) },
  ];
}

/** Servers that imitate OpenAI's put signatures beside a call, so only the kind of call is kept. */
function forOtherModel(part: Part): Part {
  if (part.type === 'native') return part;
  return part.native?.some(([[field]]) => field === 'custom')
    ? part
    : { ...part, native: undefined };
}

function callOf(id: string | undefined, given: unknown): Part {
  const { name, arguments: value = '{}' } = checked(functionCall, given);
  return {
    type: 'call',
    id,
    name,
    arguments: typeof value === 'string' ? value : JSON.stringify(value),
  };
}

function readCall(given: z.output<typeof toolCall>): Part {
  const { id, custom } = given;
  const kind = stringOf(given.type) ?? 'function';
  if (!custom && !given.function && kind !== 'function' && isObject(given[kind])) {
    const name = stringOf(given[kind].name) ?? kind;
    return remembering(write, callOf(id, { name, arguments: given[kind] }), given);
  }
  if (!custom) return { ...callOf(id, given.function), ...extrasOf(given) };
  const call = callOf(id, { name: custom.name, arguments: { input: custom.input } });
  return remembering(write, call, given);
}

/** Fields such as a signature. What the call itself lacks is filled in, not remembered. */
function extrasOf({
  id: _id,
  type: _type,
  function: _call,
  ...extras
}: Wire): Pick<Part & { type: 'call' }, 'native'> {
  return { native: patchBetween({}, extras) };
}

function writeMessage(message: Message): Wire {
  const { role, parts, shape } = message;
  const content = writeContent(write, { parts: parts.filter(isContent), shape });
  if (role === 'tool')
    return { role, tool_call_id: message.tool_call_id ?? '', name: message.name, content };
  const calls = parts.filter(isCall).map((call) => writePart(write, call));
  return {
    role,
    content: calls.length > 0 && content === '' ? null : content,
    name: message.name,
    tool_calls: calls.length > 0 ? calls : undefined,
    reasoning_content: parts.find(isReasoning)?.text,
  };
}

/** A call in the older `function_call` form is answered by a `function` message. */
function* writeAll(messages: Message[]): Generator<Wire> {
  let olderCall: unknown;
  for (const message of messages) {
    const written = patched(writeMessage(message), message.patch);
    if (message.role !== 'tool') olderCall = written.function_call;
    yield message.role === 'tool' && isObject(olderCall)
      ? { role: 'function', name: olderCall.name, content: textOf(message.parts) }
      : written;
  }
}

function read(value: unknown): Message[] {
  const given = checked(chatMessage, value);
  const role =
    given.role === 'developer' ? 'system' : given.role === 'function' ? 'tool' : given.role;
  const content = readContent(given.content ?? given.refusal, (part) =>
    remembering(write, contentPartOf(part), part),
  );
  const calls = given.tool_calls?.map(readCall) ?? [];
  const message: Message = {
    ...content,
    role,
    name: given.name ?? undefined,
    tool_call_id: given.tool_call_id ?? undefined,
    parts: [
      ...(given.reasoning_content
        ? [{ type: 'reasoning', text: given.reasoning_content } as const]
        : []),
      ...content.parts,
      ...calls,
      ...(given.function_call ? [callOf(undefined, given.function_call)] : []),
    ],
  };
  // These fields are written anew at each render, so that they can be repaired.
  const written = writeMessage(message);
  const kept: Wire = { ...given };
  Object.assign(kept, { name: written.name, tool_call_id: written.tool_call_id });
  if (role === 'tool') Object.assign(kept, { role, content: written.content });
  if (!given.function_call && given.tool_calls) kept.tool_calls = written.tool_calls;
  return [{ ...message, patch: patchBetween(written, kept) }];
}

export const openai: Format = {
  fields: { messages: 'messages' },
  read,
  readSystem: (content) => read({ role: 'system', content }),
  write: writeAll,
  carries: (part, role) =>
    role === 'user' && isPortable(part) && !(part.type === 'file' && part.url),
  convert,
  forOtherModel,
  callIds: { valid: /^.{1,40}$/s, uniqueIn: 'step' },
  objectArguments: false,
};
