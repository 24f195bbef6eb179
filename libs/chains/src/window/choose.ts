import { groupBy } from '@hintgate/text/group-by';
import { mapPaced } from '@hintgate/text/pace';
import { leadOf } from '../units';
import { maySee } from '../summaries';
import { isPinned } from '../views';
import { Compactor, costOfCompacted, type CompactionCache } from './compactor';
import { cutLines, firstThatFits } from './cut';
import { fill, type Filling, type Space } from './fill';
import { briefCutNote, type Note } from './notes';
import { byPosition, positionOf, priorityOf, shrunk, totalCost, type Piece } from './pieces';
import { abridged } from './shorten';
import type { Survey } from './survey';

/** With a question, this share of the room is kept for recent turns. */
const RECENT_SHARE = 0.25;
/** Once something must be cut, no older step takes more than this share of the room. */
const STEP_SHARE = 0.5;
/** A longer opening request is shortened to this share of the room, but to no fewer tokens than this. */
const OPENING = { share: 1 / 3, least: 60 };
/** For the note on what was dropped for its low priority. */
const NOTE_SHARE = 0.1;
const RECALL = { batch: 64, most: 4096, leastRoom: 16 };

/** What a choice is made within. */
export interface Bounds {
  /** Tokens for all that is not required. */
  room: number;
  /** The budget less the pinned objects. Unlike `room`, it is the same from turn to turn. */
  span: number;
  /** The share of `span` that a cut frees. */
  headroom: number;
  /** The largest share of `span` between two lines of the grid on which cuts fall. */
  widestCell: number;
  /** The tokens that gateway context has taken from the room. */
  context: number;
  /** Positions that are relevant to the question, best first. */
  relevant: number[];
}

export interface Choice {
  pieces: Piece[];
  recalled: Piece[];
  notes: Note[];
}

/** The pieces of each priority, highest first. */
function tiersOf(pieces: Piece[], priorityIn: (piece: Piece) => number): [number, Piece[]][] {
  const tiers = groupBy(pieces, priorityIn);
  // Recall runs with the usual priority, so that tier exists even if no recent piece has it.
  if (!tiers.has(0)) tiers.set(0, []);
  return [...tiers].sort(([a], [b]) => b - a);
}

/**
 * Fills the room: the opening request and the last step first, then by priority. Among the pieces of
 * the usual priority, the latest stay as they are and the rest are compacted.
 */
export async function choose(
  survey: Survey,
  required: Piece[],
  bounds: Bounds,
  cache: CompactionCache,
): Promise<Choice> {
  const { target, chain, pace, view } = survey;
  const chosen = new Map(required.map((piece) => [positionOf(piece), piece]));
  const recalled: Piece[] = [];
  const notes: Note[] = [];
  const kept = new Set<number>();
  const summaries = (await chain.summaries()).filter((summary) => maySee(view, summary));
  const compactor = new Compactor(survey, cache, summaries, kept);
  const { headroom, widestCell, context } = bounds;
  const last = survey.pieces.at(-1);
  let { room, span } = bounds;

  const isTaken = (piece: Piece): boolean => chosen.has(positionOf(piece));
  const isOpen = (piece: Piece): boolean => !isTaken(piece);
  const bounded = (piece: Piece): Piece =>
    shrunk(piece, Math.floor(bounds.span * STEP_SHARE), target);

  function take(piece: Piece): boolean {
    if (isTaken(piece) || piece.cost > room) return false;
    chosen.set(positionOf(piece), piece);
    room -= piece.cost;
    return true;
  }

  function addNote(note: Note | undefined): void {
    if (!note || note.cost > room) return;
    notes.push(note);
    room -= note.cost;
  }

  /** Runs a part of the choice with some of the room held back. */
  async function sparing<T>(tokens: number, part: () => T | Promise<T>): Promise<T> {
    const held = Math.max(0, Math.min(room, tokens));
    room -= held;
    const result = await part();
    room += held;
    return result;
  }

  async function takeOpening(): Promise<void> {
    const opening = await survey.openingRequest();
    if (!opening) return;
    kept.add(positionOf(opening));
    const lastStep = last && last.unit.length > 1 ? shrunk(last, 0, target).cost : 0;
    const spare = room - lastStep - briefCutNote(0).cost;
    const cap = Math.floor(Math.max(OPENING.least, Math.min(spare, span * OPENING.share)));
    if (isOpen(opening)) take(await abridged(opening, cap, survey));
    if (!opening.unit.some(isPinned)) span -= chosen.get(positionOf(opening))?.cost ?? 0;
  }

  /** Takes the latest pieces of a tier that fit, and returns whether any was left out. */
  function takeTier(tier: Piece[]): boolean {
    const open = tier.filter((piece) => isOpen(piece) && piece.cost <= span);
    const first = firstThatFits(open, room);
    const [held = first] = first === 0 ? [] : cutLines(open, first, Math.floor(span * headroom));
    for (const piece of open.slice(held)) if (take(piece)) kept.add(positionOf(piece));
    // The headroom is for the turns to come, not for a lower priority.
    room -= totalCost(open.slice(first, held));
    return first > 0;
  }

  async function recall(): Promise<void> {
    const { relevant } = bounds;
    const end = Math.min(relevant.length, RECALL.most);
    for (let from = 0, taken = 0; from < end && room >= RECALL.leastRoom; from += RECALL.batch) {
      const positions = relevant.slice(from, from + RECALL.batch);
      const entries = await chain.entries(positions.map((position) => [position, position + 1]));
      const pieces = new Map(
        (await survey.around(entries)).map((piece) => [piece.unit[0].position, piece]),
      );
      const leads = new Map(entries.map((entry) => [entry.position, leadOf(entry)]));
      const offered = positions
        .flatMap((position) => pieces.get(leads.get(position)!) ?? [])
        .filter(isOpen);
      recalled.push(...offered.map(bounded).filter(take));
      if (offered.length > 0 && recalled.length === taken) break;
      taken = recalled.length;
    }
  }

  /** `tier` holds the pieces of the usual priority, and the last piece whatever its own. */
  async function fillingOf(tier: Piece[], space: Space): Promise<Filling> {
    const pieces = tier
      .filter((piece) => survey.isWhole || positionOf(piece) >= survey.start)
      .map((piece) => (isTaken(piece) ? { unit: piece.unit, cost: 0 } : piece));
    if (pieces.length === 0 || (survey.isWhole && totalCost(pieces) <= space.room))
      return { recent: pieces, pieces: [], notes: [] };
    return fill(pieces, space, compactor, isTaken, bounded, target);
  }

  /** Returns whether anything was compacted. */
  async function takeUsual(tier: Piece[]): Promise<boolean> {
    if (bounds.relevant.length > 0) {
      const least = Math.floor(span * RECENT_SHARE);
      const filling = await fillingOf(tier, {
        room: Math.min(room, least),
        span: least,
        headroom,
        widestCell,
        context: 0,
      });
      filling.recent.forEach(take);
      await sparing(costOfCompacted(filling), recall);
      // What recall leaves over is counted in whole quarters, so that few sizes are ever compacted to.
      span = least * Math.max(1, Math.floor((room + totalCost(filling.recent)) / (least || 1)));
    }
    const filling = await fillingOf(tier, { room, span, headroom, widestCell, context });
    filling.recent.forEach(take);
    filling.notes.forEach(addNote);
    for (const piece of filling.pieces) if (take(piece)) survey.add(piece.unit);
    return filling.pieces.length + filling.notes.length > 0 || tier.some(isOpen);
  }

  await takeOpening();
  const pieces = await mapPaced(survey.pieces, bounded, pace);
  const lastStep = last && isOpen(last) ? bounded(last).cost : 0;
  const noteRoom = Math.max(briefCutNote(0).cost, span * NOTE_SHARE);
  const priorityIn = (piece: Piece): number => (piece.unit === last?.unit ? 0 : priorityOf(piece));
  for (const [priority, tier] of tiersOf(pieces, priorityIn)) {
    if (pace.due) await pace.pause();
    if (priority === 0) {
      if (await takeUsual(tier)) break;
      continue;
    }
    const before = room;
    const isCut = await sparing(noteRoom + (priority > 0 ? lastStep : 0), () => takeTier(tier));
    // What a cut leaves over changes with each turn, and so would whatever filled it.
    if (isCut && priority < 0) break;
    if (priority > 0) span -= before - room;
  }

  // What was dropped for its priority may lie after the cut, or in a window that has none.
  const told = Math.max(
    -1,
    ...notes.filter(({ tells }) => tells === 'cut').map(({ after }) => after),
  );
  const untold = pieces.filter((piece) => isOpen(piece) && positionOf(piece) > told);
  if (untold.length > 0 && !notes.some(({ tells }) => tells === 'summary')) {
    const after = positionOf(untold.at(-1)!);
    addNote(await compactor.noteOn(untold, after, Math.min(room, noteRoom)));
  }

  // With no cut, a range may still not be held whole, since one of its objects was shortened.
  if (notes.length === 0 && summaries.length > 0) {
    const short = [...chosen.values()].filter(({ cap, copies }) => cap ?? copies).map(positionOf);
    const unheld = summaries.filter((each) =>
      short.some((at) => each.first <= at && at <= each.last),
    );
    (await compactor.summariesBefore(Infinity, room, unheld)).forEach(addNote);
  }

  const shortLast = last && chosen.get(positionOf(last));
  if (shortLast?.cap !== undefined)
    chosen.set(positionOf(shortLast), shrunk(last!, shortLast.cost + Math.max(0, room), target));
  if (pace.due) await pace.pause();
  return {
    pieces: [...chosen.values()].sort(byPosition),
    recalled: recalled.sort(byPosition),
    notes: notes.sort((a, b) => a.after - b.after),
  };
}
