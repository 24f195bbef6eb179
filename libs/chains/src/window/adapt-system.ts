import type { Entry, ProviderFormat } from '@hintgate/protocol';
import type { Message } from '../formats/format';
import { FORMATS } from '../formats/formats';
import { patched } from '../formats/patch';
import type { Report } from './adapt-parts';
import type { Member, Turn } from './turns';

const leadOf = (turn: Turn | undefined): Entry | undefined =>
  turn?.kind === 'stored' ? turn.members[0].entry : undefined;

const lastOf = (turn: Turn | undefined): Entry | undefined =>
  turn?.kind === 'stored' ? turn.members.at(-1)!.entry : undefined;

/**
 * Claude takes a system message between the user's turn and its own. One that was given among the
 * messages stays there while it has the neighbours that it came with, or two such as these.
 */
export function staysInPlace(turns: Turn[], at: number, format: string): boolean {
  const turn = turns[at];
  if (turn?.kind !== 'stored') return false;
  const [{ entry, body }] = turn.members;
  if (!body.native?.inline || body.native.format !== format) return false;
  const [before, after] = [turns[at - 1], turns[at + 1]];
  const hasSpoken = turns.some((each, index) => index < at && leadOf(each)?.role !== 'system');
  if (!hasSpoken && !body.native.patch) return false;
  const role = lastOf(before)?.role ?? 'user';
  const follows =
    (lastOf(before)?.id ?? null) === entry.parent_id ||
    (hasSpoken && (role === 'user' || role === 'tool'));
  const next = leadOf(after);
  return follows && (!after || next?.parent_id === entry.id || next?.role === 'assistant');
}

/** It was for one turn only, and the conversation has gone on. */
function hasExpired({ body }: Member, turns: Turn[], at: number): boolean {
  if (patched({}, body.native?.patch).clear_at !== 'next_user_message') return false;
  return turns.some((turn, index) => index > at && /user|tool/.test(lastOf(turn)?.role ?? ''));
}

/** Decides where the system message at this place goes. Undefined if it goes nowhere. */
export function placeSystem(
  message: Message,
  turns: Turn[],
  at: number,
  format: ProviderFormat,
  report: Report,
): Message | undefined {
  if (staysInPlace(turns, at, format)) return { ...message, inline: true };
  const [member] = (turns[at] as Extract<Turn, { kind: 'stored' }>).members;
  if (hasExpired(member, turns, at)) {
    report('system_dropped', 'It was meant for one turn, which is over.');
    return undefined;
  }
  const isApart = FORMATS[format].fields.system !== undefined;
  const isInline = member.body.native?.inline;
  const parts = isInline ? message.parts.filter(({ type }) => type === 'text') : message.parts;
  if (parts.length < message.parts.length || (isInline && message.patch))
    report('part_dropped', 'The system prompt cannot hold its settings or its changes of tools.');
  if (parts.length === 0) return undefined;
  if (isApart && turns.some((turn, index) => index < at && leadOf(turn)?.role !== 'system'))
    report('moved_system', 'This format keeps the system prompt apart, so it was moved there.');
  return { ...message, parts, patch: isInline ? undefined : message.patch };
}
