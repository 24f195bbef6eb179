import { isObject, type ContextObject, type JsonObject } from '@hintgate/protocol';
import { objectOf } from '../formats/context';
import type { Message } from '../formats/format';
import { FORMATS } from '../formats/formats';
import { openCalls } from '../units';
import { adapt } from './adapt';
import { isOwn, type Target } from './target';
import { MISSING_RESULT, type Member, type Repair, type Turn } from './turns';

const ANTHROPIC_BREAKPOINTS = 4;

type Added = Pick<ContextObject, 'role' | 'content' | 'tool_call_id' | 'is_error'>;

/** An object that the window has and the chain does not. */
function added(id: string, fields: Added): ContextObject {
  return { id, parent_id: null, ...fields, status: 'active', metadata: { added: true } };
}

const waitingCalls = (members: Member[]): ReturnType<typeof openCalls> =>
  openCalls(members.map(({ entry }) => entry));

function objectsOf(turn: Turn, target: Target, repairs: Repair[]): ContextObject[] {
  if (typeof turn === 'string') return [added('context', { role: 'user', content: turn })];
  const objects = turn.map(({ entry, body }) => {
    if (!body.reasoning || isOwn(entry, target)) return objectOf(entry, body);
    repairs.push({
      id: entry.id,
      kind: 'reasoning_dropped',
      message: 'Its reasoning was left out: another model produced it.',
    });
    return objectOf(entry, { ...body, reasoning: undefined });
  });
  const missing = waitingCalls(turn).map(({ caller, index }) =>
    added(`${caller.id}.${index}`, {
      role: 'tool',
      content: MISSING_RESULT,
      tool_call_id: caller.traits.calls?.[index]?.id,
      is_error: true,
    }),
  );
  return [...objects, ...missing];
}

/** Keeps the latest breakpoints, since each covers all that precedes it. */
function limitBreakpoints(messages: Message[], repairs: Repair[]): Message[] {
  let count = 0;
  const within = (patch: Message['patch']): Message['patch'] =>
    patch?.filter(
      ([[key], value]) =>
        key !== 'cache_control' || !isObject(value) || (count += 1) <= ANTHROPIC_BREAKPOINTS,
    );
  const limited = messages.toReversed().map((message) => ({
    ...message,
    patch: within(message.patch),
    parts: message.parts
      .toReversed()
      .map((part) =>
        part.type !== 'native' && part.native ? { ...part, native: within(part.native) } : part,
      )
      .reverse(),
  }));
  if (count <= ANTHROPIC_BREAKPOINTS) return messages;
  repairs.push({
    kind: 'cache_breakpoints',
    message: `Only the last ${ANTHROPIC_BREAKPOINTS} of ${count} cache breakpoints were kept.`,
  });
  return limited.reverse();
}

export function requestOf(turns: Turn[], target: Target, repairs: Repair[]): JsonObject {
  for (const turn of turns) {
    for (const { caller } of typeof turn === 'string' ? [] : waitingCalls(turn)) {
      repairs.push({ id: caller.id, kind: 'missing_result', message: 'A call has no result.' });
    }
  }
  const { format } = target;
  if (format === 'context')
    return { messages: turns.flatMap((turn) => objectsOf(turn, target, repairs)) } as JsonObject;
  const messages = adapt(turns, { ...target, format }, repairs);
  return FORMATS[format].write(
    format === 'anthropic' ? limitBreakpoints(messages, repairs) : messages,
  ) as JsonObject;
}
