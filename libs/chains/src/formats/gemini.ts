import { isObject, jsonObjectSchema, type ContentPart, type Patch } from '@hintgate/protocol';
import * as z from 'zod';
import { contentParts, textOf, textPart, type Part } from '../parts';
import {
  groupsOf,
  joined,
  remembering,
  writePart,
  type Format,
  type Group,
  type Link,
  type Message,
} from './format';
import { checked, foreignField } from './input';
import { fieldsOf, stringOf } from './lenient';
import { isPortable, kindOf, mediaTypeOf } from './media';
import { patchBetween, patched, withoutFields, type Wire } from './patch';
import { told } from './stand-ins';

const partList = z.array(z.looseObject({ type: foreignField }));

const content = z.object({
  role: z.enum(['user', 'model', 'function', 'tool', 'system']).optional(),
  content: foreignField,
  parts: partList.default([]),
});

const named = z.looseObject({ id: z.string().optional(), name: z.string().min(1).optional() });
const mimeType = z.string().optional();

const knownPart = z.looseObject({
  text: z.string().optional(),
  inlineData: z.looseObject({ data: z.string().optional(), mimeType }).optional(),
  fileData: z.looseObject({ fileUri: z.string().optional(), mimeType }).optional(),
  functionCall: named.extend({ args: jsonObjectSchema.optional() }).optional(),
  functionResponse: named
    .extend({ response: jsonObjectSchema.default({}), parts: partList.optional() })
    .optional(),
});

const DATA_FIELDS = new Set(['args', 'response']);

/** The REST API and the Python SDK also write `function_call`, and null for what is absent. */
function inCamelCase(given: Wire, depth = 2): Wire {
  const fields = Object.entries(given).filter(([, value]) => value !== null);
  return Object.fromEntries(
    fields.map(([key, value]) => [
      key.replace(/_(\w)/g, (_all, letter: string) => letter.toUpperCase()),
      depth > 1 && isObject(value) && !DATA_FIELDS.has(key) ? inCamelCase(value, depth - 1) : value,
    ]),
  );
}

function write(part: Part): Wire {
  switch (part.type) {
    case 'image':
    case 'file':
      return part.url
        ? { fileData: { mimeType: mediaTypeOf(part), fileUri: part.url } }
        : { inlineData: { mimeType: mediaTypeOf(part), data: part.data } };
    case 'call':
      return { functionCall: { id: part.id, name: part.name, args: part.arguments } };
    case 'reasoning':
      return { text: part.text, thought: true };
    default:
      return { text: 'text' in part ? part.text : '' };
  }
}

function partOf(given: Wire): Part | undefined {
  const {
    text,
    thought,
    inlineData,
    fileData,
    functionCall: call,
  } = checked(knownPart, inCamelCase(given));
  if (call?.name) return { type: 'call', id: call.id, name: call.name, arguments: call.args ?? {} };
  if (text !== undefined) return { type: thought ? 'reasoning' : 'text', text };
  const media_type = (inlineData ?? fileData)?.mimeType;
  if (!inlineData?.data && !fileData?.fileUri) return undefined;
  return { type: kindOf(media_type), media_type, data: inlineData?.data, url: fileData?.fileUri };
}

const readPart = (given: Wire): Part => remembering(write, partOf(given), given);

function writeResult({
  tool_call_id: id,
  name,
  parts,
  shape,
  is_error,
  unfinished,
}: Message): Wire {
  const text = textOf(parts);
  const media = parts.filter(({ type }) => type !== 'text').map((part) => writePart(write, part));
  const response: unknown =
    shape === 'json' ? JSON.parse(text) : { [is_error ? 'error' : 'output']: text };
  return {
    functionResponse: {
      id,
      name,
      response,
      willContinue: unfinished,
      parts: media.length > 0 ? media : undefined,
    },
  };
}

function readResult(given: Wire): Message | undefined {
  const result = checked(knownPart, inCamelCase(given)).functionResponse;
  if (!result) return undefined;
  const { id, name, response, parts = [] } = result;
  const only = Object.keys(response).length === 1 && (response.output ?? response.error);
  const message: Message = {
    role: 'tool',
    tool_call_id: id,
    name,
    is_error: response.error ? true : undefined,
    unfinished: result.willContinue === true || undefined,
    shape: typeof only === 'string' && (only || !('error' in response)) ? undefined : 'json',
    parts: parts.map(readPart),
  };
  message.parts.unshift(
    ...contentParts(message.shape ? JSON.stringify(response) : (only as string)),
  );
  return { ...message, patch: patchBetween(writeResult(message), given) };
}

function read(value: unknown): Message[] {
  const given = checked(content, value);
  const role = given.role === 'model' ? 'assistant' : given.role === 'system' ? 'system' : 'user';
  const results = given.parts.map(readResult);
  const parts = given.parts.filter((_part, index) => !results[index]).map(readPart);
  const messages = results.filter((result) => result !== undefined);
  if (parts.length > 0 || messages.length === 0) messages.push({ role, parts });
  // A turn's role lies in its first message's patch, if that is not the one we would write.
  if (!given.role || given.role === 'function' || given.role === 'tool')
    messages[0]!.patch = [
      ...(messages[0]!.patch ?? []),
      given.role ? [['role'], given.role] : [['role']],
    ];
  return joined(messages);
}

function readSystem(system: unknown): Message[] {
  if (typeof system === 'string')
    return [{ role: 'system', parts: [textPart(system)], shape: 'single' }];
  const whole = isObject(system) && 'parts' in system;
  const listed = [system]
    .flat()
    .map((part: unknown) => (typeof part === 'string' ? { text: part } : part));
  const { role, parts } = checked(content, whole ? system : { parts: listed });
  return [{ role: 'system', parts: parts.map(readPart), patch: role && [[['role'], role]] }];
}

const isOfRole = ([[field]]: Patch[number]): boolean => field === 'role';

function partsOfGroup(group: Message[]): Wire[] {
  return group.flatMap((message): Wire[] =>
    message.role === 'tool'
      ? [
          patched(
            writeResult(message),
            message.patch?.filter((change) => !isOfRole(change)),
          ),
        ]
      : message.parts.map((part) => writePart(write, part)),
  );
}

function writeSystem(system: Group): unknown {
  const [first] = system;
  if (system.length === 1 && first.shape === 'single') return textOf(first.parts);
  return patched({ parts: partsOfGroup(system) }, first.patch);
}

/** A turn with calls must come right after the user's, so it takes in a model turn before it. */
function together(before: Message, message: Message): boolean {
  const { role, joins, parts, isBesideResults } = message;
  if (before.role === 'tool' && isBesideResults) return true;
  if (role === 'tool')
    return (
      before.role === role && !(before.unfinished && before.tool_call_id === message.tool_call_id)
    );
  return before.role === role && (joins === true || parts.some(({ type }) => type === 'call'));
}

/** What Gemini did itself, by the field that holds it. */
const DEEDS = {
  executableCode: 'ran code',
  codeExecutionResult: 'result',
  toolCall: 'called a tool',
  toolResponse: 'result',
};

function convert(given: Wire): ContentPart[] {
  const part = inCamelCase(given);
  const heard = stringOf(fieldsOf(part.audioTranscription).text);
  if (heard) return [textPart(heard)];
  return Object.entries(DEEDS).flatMap(([field, label]) =>
    part[field] ? told(label, part[field]) : [],
  );
}

function link(given: Wire): Link {
  const { executableCode, codeExecutionResult, toolCall, toolResponse } = inCamelCase(given);
  const idOf = (code: unknown, tool: unknown): string | undefined =>
    code || tool ? (stringOf(fieldsOf(code ?? tool).id) ?? (code ? 'code' : 'tool')) : undefined;
  return { starts: idOf(executableCode, toolCall), ends: idOf(codeExecutionResult, toolResponse) };
}

const SIGNATURE = /^thought_?signature$/i;

function forOtherModel(part: Part): Part | undefined {
  if (part.type !== 'native') return { ...part, native: withoutFields(part.native, SIGNATURE) };
  return Object.keys(part.value).some((field) => SIGNATURE.test(field)) ? undefined : part;
}

export const gemini: Format = {
  fields: { messages: 'contents', system: 'systemInstruction' },
  read,
  readSystem,
  *write(messages) {
    for (const group of groupsOf(messages, together)) {
      const { role, patch } = group[0];
      const turn = { role: role === 'assistant' ? 'model' : 'user', parts: partsOfGroup(group) };
      yield patched(turn, patch?.filter(isOfRole));
    }
  },
  writeSystem,
  carries: (part, role) =>
    role === 'tool'
      ? isPortable(part) && !part.url
      : role === 'user' || (role === 'assistant' && !part.url),
  convert,
  link,
  forOtherModel,
  takesLaterResults: true,
  callIds: { valid: /./s, uniqueIn: 'step', optional: true },
  objectArguments: true,
};
