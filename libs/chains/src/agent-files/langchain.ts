import {
  isObject,
  type ContentPart,
  type JsonObject,
  type Role,
  type ToolCall,
} from '@hintgate/protocol';
import { InvalidMessage } from '../formats/input';
import { kindOf, locationOf } from '../formats/media';
import type { Wire } from '../formats/patch';
import { plainText, textPart } from '../parts';
import { asNotice, separateNotices } from './notices';
import { fieldsOf, objectsIn, stringOf } from '../formats/lenient';
import { unbranched, type Imported, type Thread } from './thread';

const ROLES = new Map<unknown, Role>([
  ['human', 'user'],
  ['user', 'user'],
  ['ai', 'assistant'],
  ['assistant', 'assistant'],
  ['system', 'system'],
  ['developer', 'system'],
  ['tool', 'tool'],
  ['function', 'tool'],
]);

/** Blocks that repeat what `tool_calls` holds. */
const CALL_BLOCK = /^(tool_use|tool_call(_chunk)?|invalid_tool_call|function_call)$/;
const REASONING_BLOCK = /^(reasoning(_content)?|(redacted_)?thinking)$/;

/** A message's fields, whether it was dumped flat, by `messages_to_dict` or by `dumps` and `toJSON`. */
function unwrapped(given: Wire): Wire {
  const isSerialized = 'lc' in given && Array.isArray(given.id);
  const fields = fieldsOf(isSerialized ? given.kwargs : (given.data ?? given));
  const name = isSerialized ? (given.id as unknown[]).at(-1) : given.type;
  return {
    ...fields,
    type: stringOf(name)
      ?.replace(/Message(Chunk)?$/, '')
      .toLowerCase(),
  };
}

function isMessage(given: Wire): boolean {
  const fields = unwrapped(given);
  const isKnown = ROLES.has(fields.type) || fields.type === 'chat' || fields.type === 'generic';
  return isKnown && 'content' in fields;
}

function partOf(block: Wire): ContentPart {
  const { type, source, image_url, file } = block;
  const text = stringOf(block.text);
  if (text !== undefined || type === 'text') return textPart(text ?? '');
  const fields = { ...block, ...fieldsOf(source), ...fieldsOf(image_url), ...fieldsOf(file) };
  const url = stringOf(image_url) ?? stringOf(fields.url ?? fields.file_data);
  const data = stringOf(fields.base64 ?? fields.data);
  if (!url && !data) return { type: 'native', value: block as JsonObject };
  if (fields.type === 'text') return textPart(data ?? '');
  const media_type = stringOf(fields.mime_type ?? fields.mimeType ?? fields.media_type);
  return {
    type: String(type).startsWith('image') ? 'image' : kindOf(media_type),
    media_type,
    filename: stringOf(fields.filename),
    ...(url ? locationOf(url) : { data }),
  };
}

function thoughtOf({ reasoning, thinking, reasoning_content, summary }: Wire): unknown {
  const summaries = objectsIn(summary).map(({ text }) => text);
  return reasoning ?? thinking ?? fieldsOf(reasoning_content).text ?? summaries.join('\n\n');
}

function callOf(given: Wire): ToolCall {
  const { name, args, input, arguments: text } = { ...given, ...fieldsOf(given.function) };
  const value = args ?? input ?? text ?? {};
  return {
    id: stringOf(given.call_id ?? given.id),
    name: stringOf(name) ?? 'unknown',
    arguments:
      typeof value === 'string' || isObject(value)
        ? (value as ToolCall['arguments'])
        : JSON.stringify(value),
  };
}

/** Calls may stand in three places, and the first that has any has them all. */
function callsOf(message: Wire, blocks: Wire[]): ToolCall[] | undefined {
  const extras = fieldsOf(message.additional_kwargs);
  const places = [
    [...objectsIn(message.tool_calls), ...objectsIn(message.invalid_tool_calls)],
    objectsIn(extras.tool_calls ?? [extras.function_call]),
    blocks.filter(({ type }) => CALL_BLOCK.test(String(type))),
  ];
  return places.find(({ length }) => length > 0)?.map(callOf);
}

function readMessage(given: Wire, index: number): Imported[] {
  const message = unwrapped(given);
  if (message.type === 'remove') return [];
  const role =
    ROLES.get(message.type) ??
    ROLES.get(message.role) ??
    (stringOf(message.role) ? 'user' : undefined);
  if (!role) throw new InvalidMessage(`messages[${index}] is of no type that LangChain has`);
  const extras = fieldsOf(message.additional_kwargs);
  const blocks = objectsIn(
    [message.content].flat().map((block) => (typeof block === 'string' ? textPart(block) : block)),
  );
  const isThought = ({ type }: Wire): boolean => REASONING_BLOCK.test(String(type));
  const parts = blocks
    .filter((block) => !isThought(block) && !CALL_BLOCK.test(String(block.type)))
    .map(partOf);
  const object: Imported = {
    role,
    content: plainText(parts) ?? parts,
    name: stringOf(message.name),
  };
  if (role === 'tool')
    return [
      {
        ...object,
        tool_call_id: stringOf(message.tool_call_id),
        is_error: message.status === 'error' || undefined,
      },
    ];
  if (role !== 'assistant') {
    if (extras.lc_source === 'summarization') return [asNotice(object, 'summary')];
    return separateNotices(object);
  }
  const { model_name, model } = fieldsOf(message.response_metadata);
  const thoughts = [extras.reasoning_content, ...blocks.filter(isThought).map(thoughtOf)].flatMap(
    (text) => stringOf(text) ?? [],
  );
  return [
    {
      ...object,
      model: stringOf(model_name ?? model),
      tool_calls: callsOf(message, blocks),
      reasoning: thoughts.length > 0 ? thoughts.map((text) => ({ text })) : undefined,
    },
  ];
}

/** The messages of a list, a graph's state, a thread or a checkpoint. */
function messagesIn(value: unknown): Wire[] {
  if (!isObject(value)) return objectsIn(value);
  const inner = value.messages ?? value.values ?? value.channel_values ?? value.checkpoint;
  return inner ? messagesIn(inner) : [];
}

function threadIdOf(state: unknown): string | undefined {
  const { thread_id, checkpoint, metadata, config } = fieldsOf(state);
  const places = [checkpoint, metadata, fieldsOf(config).configurable];
  return [thread_id, ...places.map((place) => fieldsOf(place).thread_id)]
    .map(stringOf)
    .find(Boolean);
}

export function readLangChain(items: unknown[]): Thread[] | undefined {
  const states = objectsIn(items).some(isMessage) ? [items] : items;
  if (!states.some((state) => messagesIn(state).some(isMessage))) return undefined;
  // A thread's history has a state for each step, the newest first unless their times say otherwise.
  const timeOf = (state: unknown): string => stringOf(fieldsOf(state).created_at) ?? '';
  const latest = new Map<unknown, unknown>();
  for (const state of states) {
    const thread = threadIdOf(state) ?? state;
    if (!latest.has(thread) || timeOf(state) > timeOf(latest.get(thread)))
      latest.set(thread, state);
  }
  return [...latest.values()].map((state) => ({
    id: latest.size > 1 ? threadIdOf(state) : undefined,
    metadata: { source: 'langchain', title: stringOf(fieldsOf(fieldsOf(state).values).title) },
    runs: unbranched(messagesIn(state).flatMap(readMessage)),
  }));
}
