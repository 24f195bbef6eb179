import {
  isObject,
  type Body,
  type ChainReader,
  type Entry,
  type WindowResult,
} from '@hintgate/protocol';
import { headWithinTokens } from '@hintgate/text/tokens';
import { measure } from '../measure';
import { contentParts, textOf, withContent } from '../parts';
import { costOf, mayShorten, type Piece } from './pieces';
import type { Target } from './target';

export type Repair = WindowResult['repairs'][number];

export interface Member {
  entry: Entry;
  body: Body;
  /** The tokens that its result was shortened to. */
  cap?: number;
  /** Its reasoning is bound to an input that this window does not repeat. */
  unbound?: boolean;
}

/** A unit with its bodies, or a user turn that the chain does not hold. */
export type Turn = [Member, ...Member[]] | string;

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

function shortened({ entry, body }: Member, cap: number, target: Target): Member {
  const text = textOf(contentParts(body.content));
  const marker = `\n[… shortened from ${entry.tokens} tokens to fit the window]`;
  const cutTo = (tokens: number): Member => {
    const next = withContent(body, (tokens > 0 ? headWithinTokens(text, tokens) : '') + marker);
    const size = measure('tool', next);
    const traits = { ...entry.traits, ...size.traits };
    return { entry: { ...entry, tokens: size.tokens, traits }, body: next, cap };
  };
  const frame = costOf(cutTo(0).entry, target);
  for (let tokens = cap - frame; ;) {
    const member = cutTo(tokens);
    const cost = costOf(member.entry, target);
    if (cost <= cap || tokens <= 0) return member;
    tokens = Math.min(tokens - 1, Math.floor((tokens * (cap - frame)) / (cost - frame)));
  }
}

export async function loadTurns(
  chain: ChainReader,
  pieces: Piece[],
  target: Target,
  repairs: Repair[],
): Promise<Member[][]> {
  const bodies = (await chain.bodies(pieces.flatMap(({ unit }) => unit))).reverse();
  return pieces.map(({ unit, cap = Infinity }) =>
    unit.map((entry) => {
      const { id } = entry;
      const stored = bodies.pop()!;
      const body = wellFormed(stored);
      if (body !== stored) {
        repairs.push({
          id,
          kind: 'broken_text',
          message: 'Half of a character was replaced with U+FFFD.',
        });
      }
      if (!mayShorten(entry) || costOf(entry, target) <= cap) return { entry, body };
      repairs.push({
        id,
        kind: 'shortened',
        message: `The result of ${entry.tokens} tokens was shortened to fit.`,
      });
      return shortened({ entry, body }, cap, target);
    }),
  );
}

/** Results that were appended after another message come back to their call. */
export function reportMovedResults(turns: Member[][], repairs: Repair[]): void {
  for (const [index, members] of turns.entries()) {
    const next = turns[index + 1]?.[0]?.entry.position ?? Infinity;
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
