import type { ChainReader } from '@hintgate/protocol';
import { totalCost, type Piece } from './pieces';

const SHALLOW = 0.25;
/** A deep cut leaves over half of the budget in use, and a good part of the room for history. */
const DEEP = { ofBudget: 0.45, ofRoom: 0.6 };
/** With less room, a cache saves little and the lost history costs much. */
const LEAST_DEEP_ROOM = 3000;
/**
 * Sizes of a window, in objects. A larger one holds a shallow cut for many turns. A smaller one
 * moves every few turns however it is cut, and is better kept full.
 */
const DEEP_BETWEEN = [50, 160] as const;

/** The share of the room that a cut frees. */
export async function headroomFor(
  chain: ChainReader,
  room: number,
  pinned: number,
): Promise<number> {
  if (room < LEAST_DEEP_ROOM) return SHALLOW;
  // A sample that changes only when the chain doubles, or the answer would waver between turns.
  const count = 2 ** Math.floor(Math.log2(chain.state.length));
  const [sample] = await chain.entries([[count - 1, count]]);
  const objects = (room * count) / Math.max(1, (sample?.total ?? 0) - pinned);
  if (objects < DEEP_BETWEEN[0] || objects >= DEEP_BETWEEN[1]) return SHALLOW;
  return Math.min(DEEP.ofRoom, (DEEP.ofBudget * (room + pinned)) / room);
}

/** The index of the oldest piece such that it and all later ones fit. */
export function firstThatFits(pieces: Piece[], room: number): number {
  let used = 0;
  return pieces.findLastIndex(({ cost }) => (used += cost) > room) + 1;
}

const offsetOf = ({ unit }: Piece): number => unit[0].total;

/**
 * Moves a cut forward to the next line of a fixed grid, laid over the tokens counted from the
 * chain's root. The same line is then chosen turn after turn, by every gateway and with no state,
 * until what follows it no longer fits. Lines snap to the start of a turn, unless the turn is long.
 */
export function heldCut(pieces: Piece[], first: number, step: number): number {
  const fitting = pieces.slice(first);
  if (first === 0 || fitting.length === 0 || step < 1) return first;
  // A view that sees little of the chain needs a wider grid for the same headroom.
  const spread = (offsetOf(pieces.at(-1)!) - offsetOf(pieces[first - 1]!)) / totalCost(fitting);
  const width = step * 2 ** Math.max(0, Math.floor(Math.log2(spread * 1.1)));
  let turn = -Infinity;
  const cells = pieces.map((piece) => {
    const offset = offsetOf(piece);
    if (piece.unit[0].role === 'user') turn = offset;
    return Math.floor((offset - turn < width / 2 ? turn : offset) / width);
  });
  const held = cells.findIndex((cell) => cell > cells[first - 1]!);
  return held < 0 ? first : held;
}
