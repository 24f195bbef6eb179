import { isObject, type ContextObject, type JsonObject } from '@hintgate/protocol';
import { mapPaced, type Pace } from '@hintgate/text/pace';
import { objectOf } from '../formats/context';
import type { Group, Message } from '../formats/format';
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
  if (turn.kind !== 'stored')
    return [added(turn.kind === 'note' ? 'note' : 'context', { role: 'user', content: turn.text })];
  const objects = turn.members.map(({ entry, body }) => {
    if (!body.reasoning || isOwn(entry, target)) return objectOf(entry, body);
    repairs.push({
      id: entry.id,
      kind: 'reasoning_dropped',
      message: 'Its reasoning was left out: another model produced it.',
    });
    return objectOf(entry, { ...body, reasoning: undefined });
  });
  const missing = waitingCalls(turn.members).map(({ caller, index }) =>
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
async function limitBreakpoints(messages: Message[], repairs: Repair[], pace: Pace): Promise<void> {
  let count = 0;
  const within = (patch: Message['patch']): Message['patch'] =>
    patch?.filter(
      ([[key], value]) =>
        key !== 'cache_control' || !isObject(value) || (count += 1) <= ANTHROPIC_BREAKPOINTS,
    );
  for (const message of messages.toReversed()) {
    if (pace.due) await pace.pause();
    message.patch = within(message.patch);
    for (const part of message.parts.toReversed()) {
      if (part.type !== 'native' && part.native) part.native = within(part.native);
    }
  }
  if (count <= ANTHROPIC_BREAKPOINTS) return;
  const message = `Only the last ${ANTHROPIC_BREAKPOINTS} of ${count} cache breakpoints were kept.`;
  repairs.push({ kind: 'cache_breakpoints', message });
}

export async function requestOf(
  turns: Turn[],
  target: Target,
  repairs: Repair[],
  pace: Pace,
): Promise<JsonObject> {
  for (const turn of turns) {
    if (pace.due) await pace.pause();
    for (const { caller } of turn.kind === 'stored' ? waitingCalls(turn.members) : []) {
      repairs.push({ id: caller.id, kind: 'missing_result', message: 'A call has no result.' });
    }
  }
  const { format } = target;
  if (format === 'context') {
    const objects = await mapPaced(turns, (turn) => objectsOf(turn, target, repairs), pace);
    return { messages: objects.flat() } as JsonObject;
  }
  const messages = await adapt(turns, { ...target, format }, repairs, pace);
  if (format === 'anthropic') await limitBreakpoints(messages, repairs, pace);
  const provider = FORMATS[format];
  const { fields } = provider;
  const isApart = ({ role, inline }: Message): boolean =>
    role === 'system' && !inline && fields.system !== undefined;
  const system = messages.filter(isApart);
  const written = provider.write(messages.filter((message) => !isApart(message)));
  return {
    ...(system.length > 0 && { [fields.system!]: provider.writeSystem?.(system as Group) }),
    [fields.messages]: await mapPaced(written, (message) => message, pace),
  } as JsonObject;
}
