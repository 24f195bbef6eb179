import { costOfCompacted, type Compacted, type Compactor } from './compactor';
import { cutLines, firstThatFits } from './cut';
import { positionOf, shrunk, totalCost, type Piece } from './pieces';
import type { Target } from './target';

/** Shares of the span. */
const SHARE = {
  /** What lies before the cut takes this at most. No turn is dropped while all fit in it as stubs. */
  most: 0.8,
  /** The last step is shortened to no less than this for the sake of older ones. */
  last: 0.1,
};

/** The latest pieces as they are, and what stands for those before them. */
export interface Filling extends Compacted {
  recent: Piece[];
}

export interface Space {
  room: number;
  span: number;
  headroom: number;
}

/**
 * Finds the earliest cut at which the window fits. `pieces` run up to the head, and cost nothing if
 * the window has them already. `isTaken` says the same of any older piece.
 */
export async function fill(
  pieces: Piece[],
  { room, span: fullSpan, headroom }: Space,
  compactor: Compactor,
  isTaken: (piece: Piece) => boolean,
  target: Target,
): Promise<Filling> {
  const last = pieces.at(-1)!;
  // Context or a long user message may take much of the span. The rest counts in eighths, to hold still.
  const span = (fullSpan * Math.min(8, Math.ceil((8 * room) / (fullSpan || 1)))) / 8;
  const step = Math.floor(span * headroom);
  const first = firstThatFits(pieces, room);
  const costOf = ({ pieces: some, notes }: Compacted): number =>
    costOfCompacted({ pieces: some.filter((piece) => !isTaken(piece)), notes });

  type Compact = (cut: number) => Promise<Compacted | undefined>;

  async function onGrid(compact: Compact, width: number): Promise<Filling | undefined> {
    let atLeast = 0;
    for (const line of cutLines(pieces, first, width)) {
      const recent = pieces.slice(line);
      if (totalCost(recent) + atLeast > room) continue;
      const before = await compact(positionOf(recent[0]!));
      if (!before) return undefined;
      if (totalCost(recent) + costOf(before) <= room) return { ...before, recent };
      atLeast = costOf(before) - width;
    }
    return undefined;
  }

  async function beforeLast(compact: Compact): Promise<Filling | undefined> {
    const before = await compact(positionOf(last));
    if (!before) return undefined;
    const left = room - costOf(before);
    const short = shrunk(last, left, target);
    const fits = short.cost <= left && (short === last || left >= span * SHARE.last);
    return fits ? { ...before, recent: [short] } : undefined;
  }

  /** A finer grid holds for fewer turns, so it is used only where the coarser one has no line that fits. */
  async function search(compact: Compact): Promise<Filling | undefined> {
    for (const width of new Set([step, step / 2, step / 4])) {
      const found = await onGrid(compact, width);
      if (found) return found;
    }
    return beforeLast(compact);
  }

  const usual = span * Math.min(SHARE.most, 1 - headroom);
  const allowance = { span, usual, most: span * SHARE.most };
  const found =
    (await search((cut) => compactor.whole(cut, span, allowance.most))) ??
    (await search((cut) => compactor.partial(cut, allowance)));
  if (found) return found;

  // The latest user message or the last step has left less than the usual room.
  const short = shrunk(last, Math.min(room, span * SHARE.last), target);
  const recent = short.cost <= room ? [short] : [];
  const most = room - totalCost(recent);
  const cut = positionOf(last) + (recent.length > 0 ? 0 : 1);
  return {
    ...(await compactor.partial(cut, { span, usual: Math.min(usual, most), most })),
    recent,
  };
}
