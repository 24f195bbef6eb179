import { costOfCompacted, type Compacted, type Compactor } from './compactor';
import { cutLines, firstThatFits, gridScale } from './cut';
import { pieceOf, positionOf, shrunk, totalCost, type Piece } from './pieces';
import type { Target } from './target';

/** Shares of the span. */
const SHARE = {
  /** What lies before the cut takes this at most. No turn is dropped while all fit in it as stubs. */
  most: 0.8,
  /** The last step is shortened to no less than this for the sake of older ones. */
  last: 0.1,
  /** Left beside a cell of the grid, for the step that crosses its end. */
  slack: 0.05,
};
/** For the note on stubs, and the turns that a provider needs at either end. */
const ADDED_TOKENS = 100;
const MOST_PARTS = 4;

/** The latest pieces as they are, and what stands for those before them. */
export interface Filling extends Compacted {
  recent: Piece[];
}

export interface Space {
  room: number;
  span: number;
  headroom: number;
  widestCell: number;
  /** The tokens that gateway context has taken from the room. */
  context: number;
}

/**
 * Finds a cut at which the window fits, and that holds still. `pieces` run up to the head, and cost nothing if
 * the window has them already. `isTaken` says the same of any older piece.
 */
export async function fill(
  pieces: Piece[],
  { room, span: fullSpan, headroom, widestCell, context }: Space,
  compactor: Compactor,
  isTaken: (piece: Piece) => boolean,
  bounded: (piece: Piece) => Piece,
  target: Target,
): Promise<Filling> {
  const last = pieces.at(-1)!;
  // Context or a long user message may take much of the span. The rest counts in eighths, to hold still.
  const span = (fullSpan * Math.min(8, Math.ceil((8 * room) / (fullSpan || 1)))) / 8;
  const step = Math.floor(span * headroom);
  const width = Math.floor(span * Math.min(headroom, widestCell));
  const first = firstThatFits(pieces, room);
  const costOf = ({ pieces: some, notes }: Compacted): number =>
    costOfCompacted({ pieces: some.filter((piece) => !isTaken(piece)), notes });

  type Compact = (cut: number) => Promise<Compacted | undefined>;

  /**
   * The lines in one cell of the grid. It is split if it would not fit beside what is compacted
   * before it. Only the past decides that, so no line comes or goes as the chain grows.
   */
  function linesIn(start: number, end: number, before: Compacted): number[] {
    const free = Math.max(1, span * (1 - SHARE.slack) - costOfCompacted(before));
    const parts = Math.min(MOST_PARTS, Math.ceil((width * gridScale(pieces, first).share) / free));
    if (parts <= 1) return [start];
    return cutLines(pieces, first, width / parts, start).filter((line) => line < end);
  }

  async function onGrid(compact: Compact): Promise<Filling | undefined> {
    const cells = cutLines(pieces, first, width, 0);
    let atLeast = 0;
    const mayFit = (line: number): boolean =>
      line >= first && totalCost(pieces.slice(line)) + atLeast <= room;
    for (const [at, start] of cells.entries()) {
      const end = cells[at + 1] ?? pieces.length;
      if (!mayFit(end - 1)) continue;
      const atStart = await compact(positionOf(pieces[start]!));
      if (!atStart) return undefined;
      for (const line of linesIn(start, end, atStart)) {
        const recent = pieces.slice(line);
        if (!mayFit(line)) continue;
        const before = line === start ? atStart : await compact(positionOf(recent[0]!));
        if (!before) return undefined;
        if (totalCost(recent) + costOf(before) <= room) return { ...before, recent };
        atLeast = costOf(before) - width;
      }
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

  async function search(compact: Compact): Promise<Filling | undefined> {
    return (await onGrid(compact)) ?? beforeLast(compact);
  }

  const whole: Compact = (cut) => compactor.whole(cut, span, span * SHARE.most);

  /** Such a window holds the chain from its root, so its cuts can be replayed from there. */
  async function withEveryTurn(): Promise<Filling | undefined> {
    if (step < 1) return search(whole);
    // The answer for a line that the cut has passed is at hand, which spares a long chain the replay.
    const passed = cutLines(pieces, 0, step / 2).findLast((line) => line > 0 && line <= first);
    if (passed && !(await whole(positionOf(pieces[passed]!)))) return undefined;
    const full = (fullSpan * Math.floor(8 - (8 * context) / fullSpan)) / 8 - ADDED_TOKENS;
    const marks = { full, eased: full - step, recent: span * SHARE.last, stubs: span * SHARE.most };
    const cut = await compactor.wholeCut(pieceOf(last.unit, target), span, marks, bounded);
    if (cut === undefined) return undefined;
    if (cut === positionOf(last)) return beforeLast(whole);
    const before = await whole(cut);
    const recent = pieces.filter((piece) => positionOf(piece) >= cut);
    const isRead = cut >= positionOf(pieces[0]!);

    if (isRead && before && totalCost(recent) + costOf(before) <= room)
      return { ...before, recent };
    return search(whole);
  }

  const usual = span * Math.min(SHARE.most, 1 - headroom - SHARE.slack);
  const allowance = { span, usual, most: span * SHARE.most };
  const found =
    (await withEveryTurn()) ?? (await search((cut) => compactor.partial(cut, allowance)));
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
