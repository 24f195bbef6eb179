import { jsonObjectSchema } from '@hintgate/protocol';
import { z } from 'zod';
import type { Part } from '../parts';
import {
  groupsOf,
  joined,
  readContent,
  remembering,
  writeContent,
  writePart,
  type Format,
  type Message,
} from './format';
import { checked, foreignField, foreignPart, textOrList, withText } from './input';
import { isPortable, mediaTypeOf } from './media';
import { patchBetween, patched, type Wire } from './patch';

const FOREIGN_TYPE = /^(image_url|(in|out)put_text|tool-.*)$/;

const messageParam = z.object({
  role: z.enum(['system', 'user', 'assistant']),
  content: textOrList,
  tool_calls: foreignField,
});

const withThinking = z.object({ thinking: z.string() });

const toolUse = z.looseObject({ id: z.string(), name: z.string().min(1), input: jsonObjectSchema });

const toolResult = z.looseObject({
  tool_use_id: z.string(),
  content: textOrList.optional(),
  is_error: z.boolean().optional(),
});

const mediaBlock = z.looseObject({
  source: z.looseObject({
    type: z.string(),
    url: z.string().optional(),
    data: z.string().optional(),
    media_type: z.string().optional(),
  }),
});

function write(part: Part): Wire {
  switch (part.type) {
    case 'image':
    case 'file':
      return {
        type: part.type === 'image' ? 'image' : 'document',
        source: part.url
          ? { type: 'url', url: part.url }
          : { type: 'base64', media_type: mediaTypeOf(part), data: part.data },
      };
    case 'call':
      return { type: 'tool_use', id: part.id, name: part.name, input: part.arguments };
    case 'reasoning':
      return { type: 'thinking', thinking: part.text };
    default:
      return { type: 'text', text: 'text' in part ? part.text : '' };
  }
}

function partOf(given: Wire): Part | undefined {
  switch (given.type) {
    case 'text':
      return { type: 'text', text: checked(withText, given).text };
    case 'image':
    case 'document': {
      const { type, url, data, media_type } = checked(mediaBlock, given).source;
      if (type === 'text' && data) return { type: 'text', text: data };
      if (type !== 'url' && type !== 'base64') return undefined;
      if (given.type === 'image') return { type: 'image', url, data, media_type };
      return { type: 'file', url, data, media_type: 'application/pdf' };
    }
    case 'tool_use': {
      const { id, name, input } = checked(toolUse, given);
      return { type: 'call', id, name, arguments: input };
    }
    case 'thinking':
      return {
        type: 'reasoning',
        text: checked(withThinking, given).thinking,
      };
    case 'redacted_thinking':
      return { type: 'reasoning', text: '' };
    default:
      return FOREIGN_TYPE.test(String(given.type)) ? foreignPart(given) : undefined;
  }
}

const readBlock = (given: Wire): Part => remembering(write, partOf(given), given);

function writeResult(message: Message): Wire {
  const { tool_call_id: tool_use_id, is_error } = message;
  return { type: 'tool_result', tool_use_id, content: writeContent(write, message), is_error };
}

function readResult(given: Wire): Message {
  const { tool_use_id: tool_call_id, content, is_error } = checked(toolResult, given);
  const message: Message = {
    role: 'tool',
    tool_call_id,
    is_error,
    ...readContent(content, readBlock),
  };
  return { ...message, patch: patchBetween(writeResult(message), given) };
}

function read(value: unknown): Message[] {
  const { role, content } = checked(messageParam, value);
  if (typeof content === 'string') return [{ role, ...readContent(content, readBlock) }];
  const results = content.filter(({ type }) => type === 'tool_result').map(readResult);
  const rest = readContent(
    content.filter(({ type }) => type !== 'tool_result'),
    readBlock,
  );
  return joined(
    results.length > 0 && rest.parts.length === 0 ? results : [...results, { role, ...rest }],
  );
}

function contentOf(group: Message[]): string | Wire[] {
  const [first] = group;
  if (group.length === 1 && first && first.role !== 'tool') return writeContent(write, first);
  return group.flatMap((message): Wire[] =>
    message.role === 'tool'
      ? [patched(writeResult(message), message.patch)]
      : message.parts.map((part) => writePart(write, part)),
  );
}

const sideOf = ({ role }: Message): string => (role === 'tool' ? 'user' : role);

const together = (before: Message, message: Message): boolean =>
  sideOf(before) === sideOf(message) && (message.role === 'tool' || message.joins === true);

export const anthropic: Format = {
  fields: { messages: 'messages', system: 'system' },
  read,
  readSystem: (content) => read({ role: 'system', content }),
  *write(messages) {
    for (const group of groupsOf(messages, together))
      yield { role: sideOf(group[0]), content: contentOf(group) };
  },
  writeSystem: contentOf,
  carries: (part, role) => (role === 'user' || role === 'tool') && isPortable(part),
  callIds: { valid: /^[\w-]+$/, uniqueIn: 'request' },
  objectArguments: true,
};
