import type { ChainReader } from '@hintgate/protocol';
import type { Piece } from './pieces';

const SHALLOW = 0.25;
/** A deep cut leaves over half of the budget in use, and a good part of the room for history. */
const DEEP = { ofBudget: 0.45, ofRoom: 0.6 };
/** With less room, a cache saves little and the lost history costs much. */
const LEAST_DEEP_ROOM = 3000;
/** A window of this many objects holds even a shallow cut for many turns. */
const SHALLOW_FROM_OBJECTS = 160;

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
  if (objects >= SHALLOW_FROM_OBJECTS) return SHALLOW;
  return Math.min(DEEP.ofRoom, (DEEP.ofBudget * (room + pinned)) / room);
}

/** The index of the oldest piece such that it and all later ones fit. */
export function firstThatFits(pieces: Piece[], room: number): number {
  let used = 0;
  return pieces.findLastIndex(({ cost }) => (used += cost) > room) + 1;
}

const offsetOf = ({ unit }: Piece): number => unit[0].total;

/**
 * The indexes, from `first` on, at which a cut may fall: the lines of a fixed grid, laid over the
 * tokens counted from the chain's root. The same line is then chosen turn after turn, by every
 * gateway and with no state, until what follows it no longer fits. Lines snap to the start of a
 * turn, unless the turn is long.
 */
export function cutLines(pieces: Piece[], first: number, step: number): number[] {
  const indexes = [...pieces.keys()].slice(first);
  if (step < 1 || indexes.length === 0) return indexes;
  // A view that sees little of the chain needs a wider grid for the same headroom.
  const entries = pieces.slice(Math.max(0, first - 1)).flatMap(({ unit }) => unit);
  const seen = entries.slice(1).reduce((total, { tokens }) => total + tokens, 1);
  const spread = (entries.at(-1)!.total - entries[0]!.total) / seen;
  const width = step * 2 ** Math.floor(Math.log2(Math.max(1, spread * 1.1)));
  let turn = -Infinity;
  const cells = pieces.map((piece) => {
    const offset = offsetOf(piece);
    if (piece.unit[0].role === 'user') turn = offset;
    return Math.floor((offset - turn < width / 2 ? turn : offset) / width);
  });
  return indexes.filter((at) => at === 0 || cells[at]! > cells[at - 1]!);
}
