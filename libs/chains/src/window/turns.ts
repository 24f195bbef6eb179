import { isObject, type WindowResult } from '@hintgate/protocol';
import { costOf, mayShorten, type Member, type Piece } from './pieces';
import { shortened } from './shorten';
import type { Survey } from './survey';

export type Repair = WindowResult['repairs'][number];

export type { Member };

export interface StoredTurn {
  kind: 'stored';
  members: [Member, ...Member[]];
}

/** A unit of the chain with its bodies, or a user turn that the render adds. */
export type Turn = StoredTurn | { kind: 'opening' | 'context' | 'note' | 'closing'; text: string };

export const MISSING_RESULT = 'No result was recorded for this call.';

/** The same value if it has no lone surrogate, which providers refuse in any request. */
export function wellFormed<T>(value: T): T {
  if (typeof value === 'string') return value.toWellFormed() as T;
  if (!Array.isArray(value) && !isObject(value)) return value;
  const fields = Object.entries(value);
  const fixed = fields.map(([key, item]): [string, unknown] => [
    key.toWellFormed(),
    wellFormed(item),
  ]);
  if (fixed.every(([key, item], at) => key === fields[at]![0] && item === fields[at]![1]))
    return value;
  return (Array.isArray(value) ? fixed.map(([, item]) => item) : Object.fromEntries(fixed)) as T;
}

export async function loadTurns(
  survey: Survey,
  pieces: Piece[],
  repairs: Repair[],
): Promise<StoredTurn[]> {
  const { chain, target, pace } = survey;
  const unread = pieces.flatMap(({ unit, copies }) => (copies ? [] : unit));
  const bodies = (await chain.bodies(unread)).reverse();
  const turns: StoredTurn[] = [];
  for (const { unit, copies, cap = Infinity } of pieces) {
    const members: Member[] = [];
    for (const given of copies ?? unit.map((entry): Member => ({ entry, body: bodies.pop()! }))) {
      if (pace.due) await pace.pause();
      const { entry } = given;
      const { id } = entry;
      let member = { ...given, body: wellFormed(given.body) };
      if (member.body !== given.body) {
        repairs.push({
          id,
          kind: 'broken_text',
          message: 'Half of a character was replaced with U+FFFD.',
        });
      }
      if (mayShorten(entry) && costOf(entry, target) > cap)
        member = { ...(await shortened(member, cap, survey)), cap };
      const { tokens, traits } = unit.find((stored) => stored.id === id)!;
      if (member.entry.tokens < tokens)
        repairs.push({
          id,
          kind: 'shortened',
          message: `Its ${tokens} tokens were shortened to fit.`,
        });
      if (copies && traits.reasoning) {
        const message = 'Its reasoning was left out: it is an old step.';
        repairs.push({ id, kind: 'reasoning_dropped', message });
      }
      members.push(member);
    }
    turns.push({ kind: 'stored', members: members as StoredTurn['members'] });
  }
  return turns;
}

/** Results that were appended after another message come back to their call. */
export function reportMovedResults(turns: StoredTurn[], repairs: Repair[]): void {
  for (const [index, { members }] of turns.entries()) {
    const next = turns[index + 1]?.members[0].entry.position ?? Infinity;
    for (const { entry } of members) {
      if (entry.position < next) continue;
      repairs.push({
        id: entry.id,
        kind: 'moved_result',
        message: 'The result was moved up to its call.',
      });
    }
  }
}
