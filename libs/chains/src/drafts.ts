import {
  audienceSchema,
  contextObjectSchema,
  invalidParams,
  isObject,
  STATUSES,
  type Body,
  type ChainFormat,
  type ProviderFormat,
  type Role,
} from '@hintgate/protocol';
import { readObject } from './formats/context';
import type { Message, Settings } from './formats/format';
import { FORMATS } from './formats/formats';
import { checked, InvalidMessage } from './formats/input';
import { splitParts } from './parts';

/** An object that has been read, and has no place in a chain yet. */
export interface Draft {
  role: Role;
  body: Body;
  settings: Settings;
}

const settingsSchema = contextObjectSchema
  .pick({ id: true, status: true, metadata: true, priority: true, model: true, origin: true })
  .extend({ audience: audienceSchema })
  .partial();

const MOST_PARTS = 10_000;
const SETTINGS = Object.keys(settingsSchema.shape);
const RESPONSES_STATUSES = ['in_progress', 'completed', 'incomplete', null];

export function audienceOf(given: string | string[] | undefined): string[] | undefined {
  const names = [given ?? []].flat();
  return names.length > 0 ? names : undefined;
}

/** A Responses item has an `id` and a `status` of its own. */
function isOurs(field: string, item: Record<string, unknown>, format: ChainFormat): boolean {
  if (format !== 'openai-responses') return true;
  if (field !== 'status') return field !== 'id';
  const status = item.status as never;
  return item.role ? !RESPONSES_STATUSES.includes(status) : STATUSES.includes(status);
}

/** Our fields may stand beside a message in any format. They never reach a provider. */
function takeSettings(given: unknown, format: ChainFormat): [Settings, unknown] {
  if (!isObject(given)) return [{}, given];
  const fields = SETTINGS.filter((field) => field in given && isOurs(field, given, format));
  if (fields.length === 0) return [{}, given];
  const taken = fields
    .filter((field) => given[field] !== null)
    .map((field) => [field, given[field]]);
  const { audience, ...settings } = checked(settingsSchema, Object.fromEntries(taken));
  const rest = Object.entries(given).filter(([field]) => !fields.includes(field));
  return [{ ...settings, audience: audienceOf(audience) }, Object.fromEntries(rest)];
}

function draftOf(message: Message, format: ProviderFormat, settings: Settings): Draft {
  const { role, parts, name, tool_call_id, is_error, shape, joins, patch, inline, unfinished } =
    message;
  const { order, ...split } = splitParts(parts);
  const native = { format, shape, joins, inline, unfinished, order, patch };
  return { role, settings, body: { ...split, name, tool_call_id, is_error, native } };
}

function checkRole(draft: Draft): Draft {
  const { role, body } = draft;
  if (role !== 'assistant' && (body.tool_calls?.length || body.reasoning?.length)) {
    throw new InvalidMessage('only an assistant message can hold tool calls or reasoning');
  }
  return draft;
}

/** A message is checked in one go, so the number of its parts bounds how long other requests wait. */
function checkPartCount(given: unknown): void {
  const listsIn = (value: unknown): unknown[][] =>
    isObject(value) ? Object.values(value).filter(Array.isArray) : [];
  const lists = listsIn(given);
  const count = (some: unknown[][]): number =>
    some.reduce((total, { length }) => total + length, 0);
  if (count(lists) > MOST_PARTS || count(lists.flat().flatMap(listsIn)) > MOST_PARTS) {
    throw invalidParams(
      'message_too_large',
      `A message may have up to ${MOST_PARTS} parts and calls. Split it.`,
    );
  }
}

function explained<T>(where: string, format: ChainFormat, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InvalidMessage)) throw error;
    const remedy = error.message.includes('is not a status')
      ? ''
      : `. It was read as format "${format}": correct it, or set \`format\`.`;
    throw invalidParams('invalid_message', `${where}: ${error.message}${remedy}`);
  }
}

/** The items of one Responses step, such as reasoning and two calls, are one object. */
function joinsStep(before: Message | undefined, message: Message): before is Message {
  if (before?.role !== 'assistant' || message.role !== 'assistant') return false;
  return before.parts.at(-1)?.type !== 'text' || message.parts[0]?.type !== 'text';
}

function* readProvider(
  format: ProviderFormat,
  messages: unknown[],
  system: unknown,
): Generator<Draft> {
  const provider = FORMATS[format];
  checkPartCount({ system });
  const prompts =
    system === undefined ? [] : explained('system', format, () => provider.readSystem(system));
  const read = prompts.map((message) => ({ message, settings: {} as Settings, where: 'system' }));
  const finish = ({ message, settings, where }: (typeof read)[number]): Draft =>
    explained(where, format, () => checkRole(draftOf(message, format, settings)));
  for (const [index, given] of messages.entries()) {
    const where = `messages[${index}]`;
    explained(where, format, () => {
      checkPartCount(given);
      const [settings, rest] = takeSettings(given, format);
      const found = provider.read(rest);
      for (const message of found) {
        const before = read.at(-1)?.message;
        if (format === 'openai-responses' && rest === given && joinsStep(before, message)) {
          before.parts.push(...message.parts);
        } else {
          const id = message === found.at(-1) ? settings.id : undefined;
          read.push({ message, settings: { ...settings, id }, where });
        }
      }
    });
    // The last one may still grow.
    yield* read.splice(0, read.length - 1).map(finish);
  }
  yield* read.map(finish);
}

function* readContext(messages: unknown[], system: unknown): Generator<Draft> {
  const readOne = (given: unknown, where: string): Draft =>
    explained(where, 'context', () => {
      checkPartCount(given);
      const [settings, rest] = takeSettings(given, 'context');
      return checkRole({ ...readObject(rest), settings });
    });
  if (system !== undefined) yield readOne({ role: 'system', content: system }, 'system');
  for (const [index, given] of messages.entries()) yield readOne(given, `messages[${index}]`);
}

/** `given` is a list of messages, one message, or a whole request. Each is read when it is asked for. */
export function readDrafts(format: ChainFormat, given: unknown, system?: unknown): Iterable<Draft> {
  const request = isObject(given) ? given : { messages: given };
  const field = format === 'context' ? 'objects' : FORMATS[format].fields.messages;
  const listed =
    'role' in request || 'type' in request ? given : (request[field] ?? request.messages ?? given);
  const messages = typeof listed === 'string' ? [userMessage(format, listed)] : [listed].flat();
  const config = isObject(request.config) ? request.config : request;
  const prompt =
    system ??
    request.system ??
    request.instructions ??
    config.systemInstruction ??
    config.system_instruction ??
    undefined;
  return format === 'context'
    ? readContext(messages, prompt)
    : readProvider(format, messages, prompt);
}

function userMessage(format: ChainFormat, text: string): unknown {
  return format === 'gemini'
    ? { role: 'user', parts: [{ text }] }
    : { role: 'user', content: text };
}
