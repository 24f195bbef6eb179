import { isObject, type Body, type Entry, type WindowResult } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';
import { headWithinTokensPaced } from '@hintgate/text/tokens';
import { countAhead, measure } from '../measure';
import { contentParts, textOf, withContent } from '../parts';
import { costOf, mayShorten, type Piece } from './pieces';
import type { Survey } from './survey';
import type { Target } from './target';

export type Repair = WindowResult['repairs'][number];

/** An object of the window, with its body. */
export interface Member {
  entry: Entry;
  body: Body;
  /** The tokens that its result was shortened to. */
  cap?: number;
  /** Its reasoning is bound to an input that this window does not repeat. */
  unbound?: boolean;
}

export interface StoredTurn {
  kind: 'stored';
  members: [Member, ...Member[]];
}

/** A unit of the chain with its bodies, or a user turn that the render adds. */
export type Turn = StoredTurn | { kind: 'opening' | 'context' | 'closing'; text: string };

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

/** Cuts a result to `cap` tokens. Escapes make the cost uneven, so it may take a few tries. */
async function shortened(
  { entry, body }: Member,
  cap: number,
  target: Target,
  pace: Pace,
): Promise<Member> {
  const text = textOf(contentParts(body.content));
  const marker = `\n[… shortened from ${entry.tokens} tokens to fit the window]`;
  const cutTo = async (tokens: number): Promise<Member> => {
    const head = tokens > 0 ? await headWithinTokensPaced(text, tokens, pace) : '';
    const next = withContent(body, head + marker);
    const size = measure('tool', next, await countAhead('tool', next, pace));
    const traits = { ...entry.traits, ...size.traits };
    return { entry: { ...entry, tokens: size.tokens, traits }, body: next, cap };
  };
  const frame = costOf((await cutTo(0)).entry, target);
  for (let tokens = cap - frame; ;) {
    const member = await cutTo(tokens);
    const cost = costOf(member.entry, target);
    if (cost <= cap || tokens <= 0) return member;
    tokens = Math.min(tokens - 1, Math.floor((tokens * (cap - frame)) / (cost - frame)));
  }
}

export async function loadTurns(
  { chain, target, pace }: Survey,
  pieces: Piece[],
  repairs: Repair[],
): Promise<StoredTurn[]> {
  const bodies = (await chain.bodies(pieces.flatMap(({ unit }) => unit))).reverse();
  const turns: StoredTurn[] = [];
  for (const { unit, cap = Infinity } of pieces) {
    const members: Member[] = [];
    for (const entry of unit) {
      if (pace.due) await pace.pause();
      const { id } = entry;
      const stored = bodies.pop()!;
      const member = { entry, body: wellFormed(stored) };
      if (member.body !== stored) {
        repairs.push({
          id,
          kind: 'broken_text',
          message: 'Half of a character was replaced with U+FFFD.',
        });
      }
      const isTooLong = mayShorten(entry) && costOf(entry, target) > cap;
      if (isTooLong) {
        const message = `The result of ${entry.tokens} tokens was shortened to fit.`;
        repairs.push({ id, kind: 'shortened', message });
      }
      members.push(isTooLong ? await shortened(member, cap, target, pace) : member);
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
