import { isObject } from '@hintgate/protocol';
import * as z from 'zod';
import { argumentsText, textPart, type Part } from '../parts';
import {
  groupsOf,
  readContent,
  remembering,
  writeContent,
  writePart,
  type Format,
  type Message,
} from './format';
import { anyText, checked, foreignField, foreignPart, textOrList, withText } from './input';
import { isPortable, locationOf, urlOf } from './media';
import { convertItem, itemForOtherModel, linkOfItem, RESULT_TYPES } from './openai-responses-items';
import { patchBetween, patched, type Wire } from './patch';

const FOREIGN_TYPE = /^(text|image|image_url|file|document|thinking|tool[-_](use|call|result))$/;

const anyItem = z.looseObject({ type: z.string().nullish(), call_id: z.string().nullish() });

const messageItem = z.looseObject({
  role: z.enum(['system', 'developer', 'user', 'assistant']),
  content: textOrList,
  tool_calls: foreignField,
});

const functionCall = z.looseObject({
  call_id: z.string(),
  name: z.string().min(1),
  arguments: z.string(),
});
const reasoningItem = z.looseObject({ summary: z.array(withText).optional() });
const location = z.string().nullish();
const mediaPart = z.looseObject({
  image_url: location,
  file_data: location,
  file_url: location,
  filename: location,
});

function writeInput(part: Part): Wire {
  if (part.type === 'image') return { type: 'input_image', image_url: urlOf(part), detail: 'auto' };
  if (part.type !== 'file') return { type: 'input_text', text: 'text' in part ? part.text : '' };
  if (part.url) return { type: 'input_file', file_url: part.url };
  return { type: 'input_file', file_data: urlOf(part), filename: part.filename ?? 'file.pdf' };
}

function inputPartOf(given: Wire): Part | undefined {
  if (given.type === 'input_text') return { type: 'text', text: checked(withText, given).text };
  if (FOREIGN_TYPE.test(String(given.type))) return foreignPart(given);
  if (given.type !== 'input_image' && given.type !== 'input_file') return undefined;
  const { image_url, file_data, file_url, filename } = checked(mediaPart, given);
  if (image_url) return { type: 'image', ...locationOf(image_url) };
  const url = file_data?.startsWith('data:') ? file_data : file_url;
  return url ? { type: 'file', ...locationOf(url), filename: filename ?? undefined } : undefined;
}

const readInput = (given: Wire): Part => remembering(writeInput, inputPartOf(given), given);

/** Each part of a step is an item. Until `itemsOf`, a message holds one `part` in place of its content. */
function writeOutput(part: Part): Wire {
  switch (part.type) {
    case 'call':
      return {
        type: 'function_call',
        call_id: part.id,
        name: part.name,
        arguments: argumentsText(part),
      };
    case 'reasoning':
      return {
        type: 'reasoning',
        summary: part.text ? [{ type: 'summary_text', text: part.text }] : [],
      };
    default:
      return { role: 'assistant', part: { text: 'text' in part ? part.text : '' } };
  }
}

function itemsOf(parts: Part[]): Wire[] {
  const items: Wire[] = [];
  for (const written of parts.map((each) => writePart(writeOutput, each))) {
    const { part, continues, ...item } = written;
    const open = items.at(-1)?.content;
    if (item.role !== 'assistant' || !isObject(part)) items.push(written);
    else if (continues && Array.isArray(open)) open.push(part);
    else items.push({ ...item, content: part.type ? [part] : part.text });
  }
  return items;
}

function readSpeech({ content, ...item }: z.output<typeof messageItem>): Part[] {
  const parts: Wire[] = typeof content === 'string' ? [{ text: content }] : content;
  return parts.map((part, index) => {
    const text = part.text ?? part.refusal;
    if (text === undefined && FOREIGN_TYPE.test(String(part.type))) foreignPart(part);
    const given = { ...item, part, continues: index > 0 || undefined };
    return remembering(
      writeOutput,
      text === undefined ? undefined : textPart(checked(anyText, text)),
      given,
    );
  });
}

function outputPartOf(given: z.output<typeof anyItem>): Part | undefined {
  const { type, call_id: id } = given;
  if (type === 'reasoning') {
    const { summary = [] } = checked(reasoningItem, given);
    return { type, text: summary.map(({ text }) => text).join('\n\n') };
  }
  if (type === 'function_call') {
    const { call_id, name, arguments: text } = checked(functionCall, given);
    return { type: 'call', id: call_id, name, arguments: text };
  }
  if (!id || !type || !RESULT_TYPES.has(type) || given.execution === 'server') return undefined;
  const input =
    given.input ??
    (given.actions ? { actions: given.actions } : given.action) ??
    given.operation ??
    given.arguments;
  const name = typeof given.name === 'string' ? given.name : type.replace(/_call$/, '');
  return { type: 'call', id, name, arguments: JSON.stringify(isObject(input) ? input : { input }) };
}

const writeScreenshot = (part: Part): Wire => ({
  type: 'computer_screenshot',
  image_url: part.type === 'image' ? urlOf(part) : undefined,
});

/** The shape `single` is that of a screenshot, and of a developer's item that is no message. */
function writeItem(message: Message): Wire {
  const [only] = message.shape === 'single' ? message.parts : [];
  if (only && message.role !== 'tool') return writePart(writeInput, only);
  if (only)
    return {
      type: 'computer_call_output',
      call_id: message.tool_call_id,
      output: writePart(writeScreenshot, only),
    };
  const content = writeContent(writeInput, message);
  if (message.role !== 'tool') return { role: message.role, content };
  return { type: 'function_call_output', call_id: message.tool_call_id, output: content };
}

/** A result that any function could have given. */
function asPlainResult(result: Message): Message {
  if (result.shape !== 'single') return result;
  const parts = result.parts.map((part): Part =>
    part.type === 'native'
      ? { ...part, value: { ...part.value, type: 'input_image' } }
      : { ...part, native: undefined },
  );
  return { ...result, shape: undefined, parts };
}

const TEXT_CALLS = new Set<unknown>(['function_call', 'custom_tool_call']);

/**
 * Each kind of call has its own kind of result. A result that was shortened or replaced is plain
 * text, so a call that cannot take text is written as a function's.
 */
function writeUnit(messages: Message[]): Wire[] {
  const written = new Map(
    messages
      .filter(({ role }) => role !== 'assistant')
      .map((message) => [message, patched(writeItem(message), message.patch)]),
  );
  const results = new Map(messages.map((message) => [message.tool_call_id, message]));
  function matched(part: Part): Part {
    const result = part.type === 'call' && results.get(part.id);
    if (!result) return part;
    const { type, caller } = writePart(writeOutput, part);
    if (written.get(result)?.type === (RESULT_TYPES.get(type) ?? `${String(type)}_output`))
      return part;
    const kind = TEXT_CALLS.has(type) ? String(type) : 'function_call';
    written.set(result, {
      ...writeItem(asPlainResult(result)),
      type: `${kind}_output`,
      caller: kind === type ? caller : undefined,
    });
    return kind === type ? part : { ...part, native: undefined };
  }
  return messages.flatMap((message) =>
    message.role === 'assistant' ? itemsOf(message.parts.map(matched)) : [written.get(message)!],
  );
}

function withPatch(message: Message, given: Wire): Message[] {
  return [{ ...message, patch: patchBetween(writeItem(message), given) }];
}

function readScreenshot(given: Wire): Pick<Message, 'parts' | 'shape'> {
  const url = checked(mediaPart, given).image_url;
  const image = url ? ({ type: 'image', ...locationOf(url) } as const) : undefined;
  return { shape: 'single', parts: [remembering(writeScreenshot, image, given)] };
}

function readResult(given: Wire, tool_call_id: string): Message[] {
  const { type, status, output = given.tools } = given;
  const listed = type === 'function_call_output' || type === 'custom_tool_call_output';
  const text = typeof output === 'string' ? output : JSON.stringify(output ?? undefined);
  const content =
    type === 'computer_call_output'
      ? readScreenshot(output as Wire)
      : readContent(listed ? checked(textOrList, output) : text, readInput);
  const is_error = status === 'failed' || undefined;
  return withPatch({ role: 'tool', tool_call_id, is_error, ...content }, given);
}

const RESULTS = new Set<unknown>(RESULT_TYPES.values());

function read(value: unknown): Message[] {
  const given = checked(anyItem, value);
  const type = given.type ?? (given.id && !given.role ? 'item_reference' : 'message');
  // A local shell's result names its call in `id`.
  const answers = given.call_id ?? (type === 'local_shell_call_output' ? given.id : undefined);
  if (typeof answers === 'string' && RESULTS.has(type) && given.execution !== 'server')
    return readResult(given, answers);
  if (type !== 'message') {
    const parts = [remembering(writeOutput, outputPartOf(given), given)];
    return [
      given.role === 'developer'
        ? { role: 'system', shape: 'single', parts }
        : { role: 'assistant', parts },
    ];
  }
  const item = checked(messageItem, given);
  if (item.role === 'assistant') return [{ role: 'assistant', parts: readSpeech(item) }];
  const role = item.role === 'user' ? 'user' : 'system';
  return withPatch({ role, ...readContent(item.content, readInput) }, item);
}

export const openaiResponses: Format = {
  fields: { messages: 'input' },
  read,
  readSystem: (content) => read({ role: 'system', content }),
  *write(messages) {
    for (const unit of groupsOf(messages, (_before, { role }) => role === 'tool'))
      yield* writeUnit(unit);
  },
  carries: (part, role) => (role === 'user' || role === 'tool') && isPortable(part),
  convert: convertItem,
  link: linkOfItem,
  forOtherModel: itemForOtherModel,
  callIds: { valid: /^.{1,64}$/s, uniqueIn: 'request' },
  objectArguments: false,
};
