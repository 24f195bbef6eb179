import { isUsersTurn, positionOf, priorityOf, type Piece } from './pieces';
import type { Survey } from './survey';

/** The room for what lies before a cut, in tokens. */
export interface Allowance {
  /** What the window has for history, from which shares are taken. */
  span: number;
  usual: number;
  /** Summaries and the user's turns may take this much. */
  most: number;
}

/** The share of the span for the user's old turns, once there are far too many to keep them all. */
const SHARE = 0.3;
/** On the way there, each token too many costs them this many. A crowded window must move its cut often. */
const SHRINKING = 6;
/** The part of that which goes to the first turns, where standing rules are mostly given. */
const FIRST_TURNS = { share: 0.25, objects: 200 };
/** How many turns are looked for, one at a time, before the part of the chain that was read whole. */
const MOST_LOOK_UPS = 500;
const MARKER_TOKENS = 60;

/** The most tokens that one old user turn keeps. */
export const pasteCap = (span: number): number => Math.max(200, Math.floor(span / 12));
const tightCap = (span: number): number => Math.max(100, Math.floor(span / 64));

/** A message that is only a little over the cap stays whole, since a marker would save nothing. */
export const cappedCost = ({ cost }: Piece, cap: number): number =>
  cost <= cap + MARKER_TOKENS ? cost : cap;

function firstWithin(pieces: Piece[], cap: number, room: number): Piece[] {
  let left = room;
  return pieces.filter((piece) => (left -= cappedCost(piece, cap)) >= 0);
}

/** The user's turns before a cut that a window keeps, and the tokens that each may take. */
export async function chooseUserTurns(
  survey: Survey,
  cut: number,
  isOpen: (piece: Piece) => boolean,
  { span, usual, most }: Allowance,
): Promise<{ turns: Piece[]; cap: number; isAll: boolean }> {
  const isWanted = (piece: Piece): boolean =>
    isUsersTurn(piece) && isOpen(piece) && priorityOf(piece) >= 0 && positionOf(piece) < cut;
  const tight = tightCap(span);
  const latestFirst: Piece[] = [];
  let least = 0;
  for await (const piece of survey.userTurnsBefore(cut, MOST_LOOK_UPS)) {
    if (!isWanted(piece)) continue;
    latestFirst.push(piece);
    if ((least += cappedCost(piece, tight)) > 2 * most) break;
  }
  if (least <= most) {
    const roomy = pasteCap(span);
    const fitsUsual = firstWithin(latestFirst, roomy, usual).length === latestFirst.length;
    return { turns: latestFirst, cap: fitsUsual ? roomy : tight, isAll: true };
  }

  // Their room shrinks as they outgrow it, or the window would be half empty after one turn too many.
  const room = Math.max(Math.min(usual, span * SHARE), most - SHRINKING * (least - most));
  const early = (await survey.firstUserTurns(FIRST_TURNS.objects)).filter(isWanted);
  const first = firstWithin(early, tight, room * FIRST_TURNS.share);
  const rest = latestFirst.filter((piece) => !first.includes(piece));
  const left = first.reduce((total, piece) => total - cappedCost(piece, tight), room);
  return { turns: [...first, ...firstWithin(rest, tight, left)], cap: tight, isAll: false };
}
