import * as z from 'zod';
import { convertBlock, linkOfBlock, readBlock, writeBlock } from './anthropic-blocks';
import {
  groupsOf,
  joined,
  readContent,
  writeContent,
  writePart,
  type Format,
  type Message,
} from './format';
import { checked, foreignField, textOrList } from './input';
import { isPortable } from './media';
import { patchBetween, patched, type Wire } from './patch';

const messageParam = z.object({
  role: z.enum(['system', 'user', 'assistant']),
  content: textOrList,
  tool_calls: foreignField,
  stop_reason: z.unknown().optional(),
});

const settingsOnly = z.looseObject({
  role: z.literal('system'),
  content: z.undefined().optional(),
  output_config: z.looseObject({}),
});

const toolResult = z.looseObject({
  tool_use_id: z.string(),
  content: textOrList.optional(),
  is_error: z.boolean().optional(),
});

/** A reply that ends in one of these was paused, since a finished one ends in words or in a call. */
const PAUSE = /_tool_(use|result)$|^compaction$/;

function writeResult(message: Message): Wire {
  const { tool_call_id: tool_use_id, is_error, unfinished } = message;
  const state = unfinished ? { status: 'running' } : { is_error };
  return { type: 'tool_result', tool_use_id, content: writeContent(writeBlock, message), ...state };
}

function readResult(given: Wire): Message {
  const { tool_use_id: tool_call_id, content, is_error, status } = checked(toolResult, given);
  const message: Message = {
    role: 'tool',
    tool_call_id,
    is_error: status === 'failed' || is_error,
    unfinished: status === 'running' || undefined,
    ...readContent(content, readBlock),
  };
  return { ...message, patch: patchBetween(writeResult(message), given) };
}

function readSystemMessage(given: Wire, content: string | Wire[] | undefined): Message {
  const message: Message = { role: 'system', inline: true, ...readContent(content, readBlock) };
  const written = { role: 'system', content: content ?? '' };
  const { clear_at, output_config } = given;
  return {
    ...message,
    patch: patchBetween(written, { ...written, content, clear_at, output_config }),
  };
}

function read(value: unknown): Message[] {
  if ((value as Wire | null)?.output_config && settingsOnly.safeParse(value).success)
    return [readSystemMessage(value as Wire, undefined)];
  const { role, content, stop_reason } = checked(messageParam, value);
  if (role === 'system') return [readSystemMessage(value as Wire, content)];
  if (typeof content === 'string') return [{ role, ...readContent(content, readBlock) }];
  const results = content.filter(({ type }) => type === 'tool_result').map(readResult);
  const blocks = content.filter(({ type }) => type !== 'tool_result');
  const isPaused = stop_reason
    ? stop_reason === 'pause_turn' || stop_reason === 'compaction'
    : PAUSE.test(blocks.at(-1)?.type ?? '');
  const unfinished = (role === 'assistant' && isPaused) || undefined;
  const rest = { role, unfinished, ...readContent(blocks, readBlock) };
  return joined(results.length > 0 && blocks.length === 0 ? results : [...results, rest]);
}

function contentOf(group: Message[]): string | Wire[] {
  const [first] = group;
  if (group.length === 1 && first && first.role !== 'tool') return writeContent(writeBlock, first);
  return group.flatMap((message): Wire[] =>
    message.role === 'tool'
      ? [patched(writeResult(message), message.patch)]
      : message.parts.map((part) => writePart(writeBlock, part)),
  );
}

const sideOf = ({ role }: Message): string => (role === 'tool' ? 'user' : role);

function together(before: Message, message: Message): boolean {
  if (sideOf(before) !== sideOf(message)) return false;
  if (message.role !== 'tool') return message.joins === true && !message.inline;
  // A call's next result comes in a later message.
  return before.tool_call_id !== message.tool_call_id || message.isBesideResults === true;
}

function* write(messages: Message[]): Generator<Wire> {
  for (const group of groupsOf(messages, together)) {
    const [first] = group;
    yield patched(
      { role: sideOf(first), content: contentOf(group) },
      first.inline ? first.patch : undefined,
    );
  }
}

export const anthropic: Format = {
  fields: { messages: 'messages', system: 'system' },
  read,
  readSystem: (content) => [
    { role: 'system', ...readContent(checked(textOrList, content), readBlock) },
  ],
  write,
  writeSystem: contentOf,
  carries: (part, role) => (role === 'user' || role === 'tool') && isPortable(part),
  convert: convertBlock,
  link: linkOfBlock,
  forOtherModel: (part) => part,
  takesLaterResults: true,
  callIds: { valid: /^[\w-]+$/, uniqueIn: 'request' },
  objectArguments: true,
};
