import { isObject, type ContentPart, type JsonObject } from '@hintgate/protocol';
import * as z from 'zod';
import { plainText, textOf, textPart, type MediaPart, type Part } from '../parts';
import {
  groupsOf,
  joined,
  readContent,
  remembering,
  writeContent,
  writePart,
  type Format,
  type Group,
  type Handover,
  type Link,
  type Message,
} from './format';
import {
  anyText,
  checked,
  foreignField,
  foreignPart,
  textOrList,
  typedList,
  withText,
} from './input';
import { fieldsOf, stringOf } from './lenient';
import { kindOf, locationOf, mediaTypeOf } from './media';
import { patchBetween, patched, withoutFields, type Wire } from './patch';
import { told, uploaded } from './stand-ins';

const FOREIGN_TYPE = /^(image_url|(in|out)put_text|tool_(use|result)|thinking)$/;

const MEDIA_TYPE = /^(media|(image|file)(-(data|url|id|reference|file-id|file-reference))?)$/;

const modelMessage = z.looseObject({
  role: z.enum(['system', 'user', 'assistant', 'tool']),
  content: textOrList,
  tool_calls: foreignField,
});

const toolMessage = z.object({ content: typedList });
const toolPart = z.looseObject({ toolCallId: z.string(), toolName: z.string().min(1) });
const toolResult = toolPart.extend({ output: z.looseObject({ type: z.string() }) });
const mediaPart = z.looseObject({
  mediaType: z.string().optional(),
  filename: z.string().optional(),
});

function write(part: Part): Wire {
  switch (part.type) {
    case 'image':
      return { type: 'image', image: part.url ?? part.data, mediaType: part.media_type };
    case 'file':
      return {
        type: 'file',
        data: part.url ?? part.data,
        mediaType: mediaTypeOf(part),
        filename: part.filename,
      };
    case 'call':
      return { type: 'tool-call', toolCallId: part.id, toolName: part.name, input: part.arguments };
    default:
      return { type: part.type, text: 'text' in part ? part.text : '' };
  }
}

/** Inside a tool result, an image is a tagged file. */
function writeInResult(part: Part): Wire {
  if (part.type !== 'image' && part.type !== 'file') return write(part);
  return { type: 'file', data: { type: 'data', data: part.data }, mediaType: mediaTypeOf(part) };
}

function mediaOf(given: Wire): MediaPart | undefined {
  const { mediaType, filename } = checked(mediaPart, given);
  const held = given.image ?? given.data ?? given.url;
  const source = isObject(held) && held.type ? (held.data ?? held.url) : held;
  if (typeof source !== 'string') return undefined;
  const location = /^[a-z][\w+.-]*:/i.test(source) ? locationOf(source) : { data: source };
  const type = String(given.type).startsWith('image') ? 'image' : kindOf(mediaType);
  return { type, media_type: mediaType?.match(/^\w+\/[^*]+$/)?.[0], filename, ...location };
}

function partOf(given: Wire): Part | undefined {
  const type = String(given.type);
  if (type === 'text' || type === 'reasoning') return { type, text: checked(withText, given).text };
  if (FOREIGN_TYPE.test(type)) return foreignPart(given);
  if (MEDIA_TYPE.test(type)) return mediaOf(given);
  // A call that the provider ran has its result in the same message, and needs none from us.
  if (type !== 'tool-call' || given.providerExecuted) return undefined;
  const { toolCallId: id, toolName: name, input } = checked(toolPart, given);
  return { type: 'call', id, name, arguments: (isObject(input) ? input : { input }) as JsonObject };
}

function outputOf({ parts, shape, is_error }: Message): Wire {
  const text = shape === 'list' ? undefined : plainText(parts);
  if (text === undefined)
    return { type: 'content', value: parts.map((part) => writePart(writeInResult, part)) };
  const type = `${is_error ? 'error-' : ''}${shape === 'json' ? 'json' : 'text'}`;
  return { type, value: shape === 'json' ? (JSON.parse(text) as unknown) : text };
}

function writeResult(message: Message): Wire {
  const { tool_call_id: toolCallId, name: toolName, parts } = message;
  if (toolCallId === undefined) return writePart(write, parts[0]!);
  return { type: 'tool-result', toolCallId, toolName, output: outputOf(message) };
}

function readOutput(output: Wire): Pick<Message, 'parts' | 'shape'> {
  const { type, value, reason } = output;
  if (type === 'content') {
    return readContent(checked(typedList, value), (part) =>
      remembering(writeInResult, partOf(part), part),
    );
  }
  if (type === 'json' || type === 'error-json') {
    return { parts: [textPart(JSON.stringify(value ?? null))], shape: 'json' };
  }
  if (type === 'execution-denied')
    return { parts: [textPart(stringOf(reason) ?? 'The call was denied.')] };
  const isText = type === 'text' || type === 'error-text';
  return { parts: [textPart(isText ? checked(anyText, value) : JSON.stringify(output))] };
}

function readResult(given: Wire): Message {
  if (given.type !== 'tool-result')
    return { role: 'tool', parts: [remembering(write, undefined, given)] };
  const { toolCallId: tool_call_id, toolName: name, output } = checked(toolResult, given);
  const is_error = /^(error|execution)-/.test(output.type) || undefined;
  const message: Message = { role: 'tool', tool_call_id, name, is_error, ...readOutput(output) };
  return { ...message, patch: patchBetween(writeResult(message), given) };
}

/** A result's patch is its part's. Fields of the message around it lie under this key. */
const ENVELOPE = 'message';

function read(value: unknown): Message[] {
  const { role, content, ...extras } = checked(modelMessage, value);
  if (role !== 'tool') {
    const parts = readContent(content, (part) => remembering(write, partOf(part), part));
    return [{ role, ...parts, patch: patchBetween({}, extras) }];
  }
  const results = checked(toolMessage, value).content.map(readResult);
  const [first] = results;
  if (first && Object.keys(extras).length > 0)
    first.patch = [...(first.patch ?? []), [[ENVELOPE], extras]];
  return joined(results);
}

function writeGroup(group: Group): Wire {
  const [first] = group;
  const { role } = first;
  if (role !== 'tool') return patched({ role, content: writeContent(write, first) }, first.patch);
  const results = group.map((message) => patched(writeResult(message), message.patch));
  const content = results.map(({ [ENVELOPE]: _envelope, ...result }) => result);
  return { ...(results[0]?.[ENVELOPE] as Wire | undefined), role, content };
}

const together = (before: Message, { role, joins }: Message): boolean =>
  before.role === 'tool' && role === 'tool' && joins === true;

function writeSystem(system: Group): unknown {
  if (system.every(({ shape, patch }) => !patch && shape === undefined)) {
    return system.map(({ parts }) => textOf(parts)).join('\n\n');
  }
  const list = system.map(({ parts, patch }) =>
    patched({ role: 'system', content: textOf(parts) }, patch),
  );
  return system.length === 1 && system[0].shape !== 'list' ? list[0] : list;
}

function convert(part: Wire): ContentPart[] {
  const type = String(part.type);
  if (type === 'tool-call') return told(`called ${String(part.toolName)}`, { input: part.input });
  if (type === 'tool-result') return told('result', { output: part.output });
  if (!MEDIA_TYPE.test(type)) return [];
  const text = stringOf(fieldsOf(part.data).text);
  const [media_type, filename] = [stringOf(part.mediaType), stringOf(part.filename)];
  if (text)
    return [
      {
        type: 'file',
        media_type: 'text/plain',
        filename,
        data: Buffer.from(text).toString('base64'),
      },
    ];
  return uploaded(type.startsWith('image') ? 'image' : kindOf(media_type), media_type);
}

function link({ type, toolCallId, approvalId }: Wire): Link {
  const [call, approval] = [stringOf(toolCallId), stringOf(approvalId)];
  if (type === 'tool-approval-request') return { starts: approval, continues: call };
  return type === 'tool-call' ? { starts: call } : { ends: approval ?? call };
}

/** `providerOptions` holds signatures and item ids. Another vendor knows nothing of this one's tools. */
function forOtherModel(part: Part, { isSameVendor }: Handover): Part | undefined {
  if (part.type !== 'native')
    return { ...part, native: withoutFields(part.native, /^providerOptions$/) };
  const { providerOptions: _options, ...value } = part.value;
  if (value.type === 'tool-approval-request') return { ...part, value };
  return isSameVendor && value.type !== 'reasoning-file' ? part : undefined;
}

export const aiSdk: Format = {
  fields: { messages: 'messages', system: 'instructions' },
  read,
  readSystem(system) {
    if (typeof system === 'string') return read({ role: 'system', content: system });
    const shape = Array.isArray(system) ? 'list' : 'single';
    return [system]
      .flat()
      .flatMap(read)
      .map((message) => ({ ...message, shape }));
  },
  *write(messages) {
    for (const group of groupsOf(messages, together)) yield writeGroup(group);
  },
  writeSystem,
  carries: (part, role) => role === 'user' || (role === 'tool' && !part.url),
  convert,
  link,
  forOtherModel,
  // The SDK hands ids on to any provider, so they must suit all of them.
  callIds: { valid: /^[\w-]{1,40}$/, uniqueIn: 'request' },
  objectArguments: true,
};
