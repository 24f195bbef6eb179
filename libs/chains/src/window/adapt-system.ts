import type { ChainFormat, Entry, ProviderFormat } from '@hintgate/protocol';
import type { Message } from '../formats/format';
import { FORMATS } from '../formats/formats';
import { patched } from '../formats/patch';
import type { Report } from './adapt-parts';
import type { Member, Turn } from './turns';

/**
 * Where a system message stands: before all else, later, later and bound to that place, or past the
 * one turn that it was meant for.
 */
export type SystemPlace = 'first' | 'later' | 'inline' | 'expired';

const leadOf = (turn: Turn | undefined): Entry | undefined =>
  turn?.kind === 'stored' ? turn.members[0].entry : undefined;

const lastOf = (turn: Turn | undefined): Entry | undefined =>
  turn?.kind === 'stored' ? turn.members.at(-1)!.entry : undefined;

const endsWithUser = (turn: Turn): boolean => /user|tool/.test(lastOf(turn)?.role ?? 'user');

/** Claude takes a system message between the user's turn and its own, or with the neighbours that it came with. */
function fitsBetween(before: Turn | undefined, entry: Entry, after: Turn | undefined): boolean {
  const next = leadOf(after);
  const follows = before
    ? lastOf(before)?.id === entry.parent_id || endsWithUser(before)
    : entry.parent_id === null;
  return follows && (!after || next?.parent_id === entry.id || next?.role === 'assistant');
}

export function systemPlaces(turns: Turn[], format: ChainFormat): Map<Turn, SystemPlace> {
  const firstSpoken = turns.findIndex((turn) => leadOf(turn)?.role !== 'system');
  const lastAsked = turns.findLastIndex((turn) => turn.kind === 'stored' && endsWithUser(turn));
  const places = new Map<Turn, SystemPlace>();
  for (const [at, turn] of turns.entries()) {
    if (turn.kind !== 'stored' || leadOf(turn)?.role !== 'system') continue;
    const [{ entry, body }] = turn.members;
    const { inline, patch, format: given } = body.native ?? {};
    const isLater = firstSpoken >= 0 && at > firstSpoken;
    const mayStay = inline && given === format && (isLater || patch);
    const isOver = at < lastAsked && patched({}, patch).clear_at === 'next_user_message';
    if (mayStay && fitsBetween(turns[at - 1], entry, turns[at + 1])) places.set(turn, 'inline');
    else places.set(turn, isOver ? 'expired' : isLater ? 'later' : 'first');
  }
  return places;
}

/** The system message as it can be sent from that place, or undefined if it cannot. */
export function adaptSystem(
  message: Message,
  { body }: Member,
  place: SystemPlace,
  format: ProviderFormat,
  report: Report,
): Message | undefined {
  if (place === 'inline') return { ...message, inline: true };
  if (place === 'expired') {
    report('system_dropped', 'It was meant for one turn, which is over.');
    return undefined;
  }
  const isInline = body.native?.inline;
  const parts = isInline ? message.parts.filter(({ type }) => type === 'text') : message.parts;
  if (parts.length < message.parts.length || (isInline && message.patch))
    report('part_dropped', 'The system prompt cannot hold its settings or its changes of tools.');
  if (parts.length === 0) return undefined;
  if (place === 'later' && FORMATS[format].fields.system)
    report('moved_system', 'This format keeps the system prompt apart, so it was moved there.');
  return { ...message, parts, patch: isInline ? undefined : message.patch };
}
