import type { Body, Entry } from '@hintgate/protocol';
import { isNotice, openCalls, type Unit } from '../units';
import { costOf } from './adapt-cost';
import type { Target } from './target';

/** An object of the window, with its body. */
export interface Member {
  entry: Entry;
  body: Body;
  /** It is a shorter copy of the stored object, and takes this many tokens. */
  cap?: number;
  /** That copy is a stub, which names where the rest is. */
  isStub?: boolean;
  /** Its reasoning is bound to an input that this window does not repeat. */
  unbound?: boolean;
}

/** A unit with the room that it takes in a window. */
export interface Piece {
  unit: Unit;
  cost: number;
  /** Its results are shortened to this many tokens each. */
  cap?: number;
  /** What stands in the window in place of its objects. */
  copies?: Member[];
}

/** Enough for a result's frame, the marker and a few words. */
const LEAST_RESULT_TOKENS = 80;
/** The result that stands in for a missing one, with its call's id and name. */
const MISSING_RESULT_TOKENS = 48;

export { costOf };

export const mayShorten = ({ status, traits }: Entry): boolean =>
  traits.answers !== undefined && status !== 'locked';

export const totalCost = (pieces: Piece[]): number =>
  pieces.reduce((total, { cost }) => total + cost, 0);

export function pieceOf(unit: Unit, target: Target): Piece {
  const missing = openCalls(unit).length * MISSING_RESULT_TOKENS;
  return { unit, cost: unit.reduce((cost, entry) => cost + costOf(entry, target), missing) };
}

/** Shortens the longest results, as little as it takes to reach the limit, or as far as they go. */
export function shrunk(piece: Piece, limit: number, target: Target): Piece {
  if (piece.cost <= limit) return piece;
  const sizes = piece.unit
    .filter(mayShorten)
    // It may have been shortened before, and its cost then counts each result up to that cap.
    .map((entry) => Math.min(costOf(entry, target), piece.cap ?? Infinity))
    .sort((a, b) => a - b);
  const fixed = sizes.reduce((rest, size) => rest - size, piece.cost);
  let left = limit - fixed;
  for (const [index, size] of sizes.entries()) {
    const cap = Math.max(LEAST_RESULT_TOKENS, Math.floor(left / (sizes.length - index)));
    if (size > cap) {
      const cost = sizes.reduce((total, each) => total + Math.min(each, cap), fixed);
      return { unit: piece.unit, cost, cap };
    }
    left -= size;
  }
  return piece;
}

export function priorityOf({ unit }: Piece): number {
  let chosen = 0;
  for (const {
    traits: { priority },
  } of unit) {
    if (priority !== undefined && (chosen === 0 || priority > chosen)) chosen = priority;
  }
  return chosen;
}

export const positionOf = ({ unit }: Piece): number => unit[0].position;

export const byPosition = (a: Piece, b: Piece): number => positionOf(a) - positionOf(b);

/** What a person said, and not a notice that their agent put in. */
export const isUsersTurn = ({ unit: [lead] }: Piece): boolean =>
  lead.role === 'user' && !isNotice(lead);
