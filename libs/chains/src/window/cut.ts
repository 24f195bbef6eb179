import type { ChainReader } from '@hintgate/protocol';
import type { Piece } from './pieces';

const SHALLOW = 0.25;
/** A deep cut leaves over half of the budget in use, and a good part of the room for history. */
const DEEP = { ofBudget: 0.45, ofRoom: 0.6 };
/** The share of the room that is free beside many turns of the user's, the record and the last steps. */
export const WIDEST_CELL = 0.45;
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
 * A view that sees little of the chain needs a wider grid for the same headroom. It is widened by
 * a power of two, to hold still, and so a cell may hold only a `share` of the tokens asked for.
 */
export function gridScale(pieces: Piece[], first: number): { widening: number; share: number } {
  const entries = pieces.slice(Math.max(0, first - 1)).flatMap(({ unit }) => unit);
  const seen = entries.slice(1).reduce((total, { tokens }) => total + tokens, 1);
  const spread = Math.max(1, (entries.at(-1)!.total - entries[0]!.total) / seen);
  const widening = 2 ** Math.floor(Math.log2(spread * 1.1));
  return { widening, share: widening / spread < 0.75 ? 0.75 : 1 };
}

/**
 * The indexes, from `first` or another index on, at which a cut may fall: the lines of a fixed grid, laid over the
 * tokens counted from the chain's root. The same line is then chosen turn after turn, by every
 * gateway and with no state, until what follows it no longer fits.
 */
export function cutLines(pieces: Piece[], first: number, step: number, from = first): number[] {
  const indexes = [...pieces.keys()].slice(from);
  if (step < 1 || indexes.length === 0) return indexes;
  const width = step * gridScale(pieces, first).widening;
  const cells = pieces.map((piece) => Math.floor(offsetOf(piece) / width));
  return indexes.filter((at) => at === 0 || cells[at]! > cells[at - 1]!);
}

/** The tokens within which a cut is placed while no turn is dropped. */
export interface Marks {
  /** The cut moves when the window outgrows this. */
  full: number;
  /** It then moves until the window is down to this. */
  eased: number;
  /** But it leaves about this much whole before the last piece, if that fits. */
  recent: number;
  /** And the stubs may not outgrow this. */
  stubs: number;
}

/**
 * The index of the cut, had it moved only when the window was full, ever since the first of these
 * pieces. That needs no state and no grid. There is none once the stubs alone are too many.
 */
export async function replayedCut(
  pieces: Piece[],
  stubCost: (piece: Piece) => Promise<number>,
  marks: Marks,
): Promise<number | undefined> {
  let [cut, stubs, whole] = [0, 0, 0];
  for (const [head, { cost }] of pieces.entries()) {
    whole += cost;
    if (stubs + whole <= marks.full) continue;
    for (; cut < head && stubs + whole > marks.eased; cut += 1) {
      const piece = pieces[cut]!;
      const stub = await stubCost(piece);
      const fits = stubs + whole <= marks.full;
      if (fits && (whole - cost <= marks.recent || stubs + stub > marks.stubs)) break;
      if ((stubs += stub) > marks.stubs) return undefined;
      whole -= piece.cost;
    }
  }
  return cut;
}
