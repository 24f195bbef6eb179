import type { Summary } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { LRUCache } from 'lru-cache';
import { isNotice } from '../units';
import { isPinned } from '../views';
import { actionsOf, type Action } from './actions';
import { replayedCut, type Marks } from './cut';
import { briefCutNote, cutNote, stubsNote, summaryNote, type Note } from './notes';
import { isUsersTurn, pieceOf, positionOf, priorityOf, totalCost, type Piece } from './pieces';
import { recordOf } from './record';
import { abridged, stubbed } from './shorten';
import type { Survey } from './survey';
import { cappedCost, chooseUserTurns, pasteCap, type Allowance } from './user-turns';
import { Workings } from './workings';

/** What stands in a window for all that lies before its cut. */
export interface Compacted {
  pieces: Piece[];
  notes: Note[];
}

/** The record tells of this many objects before the cut. */
const REACH = 4000;
const RECORD_BYTES = 32 * 1024 * 1024;
/** Shares of the span. The record has the larger only in a window that keeps all the user's turns. */
const RECORD_SHARE = { least: 0.1, most: 0.2 };
/** The share for the last steps before the cut, which stay as they are. */
const RECENT_SHARE = 0.1;
/** An answer such as "yes" means little without the reply before it, which gets this much. */
const REPLY_TOKENS = 160;
const SHARE_OF_REST = 0.5;
const STEPS_AT_ONCE = 200;
const CACHE = { tokens: 2_000_000, workingsBytes: 32 * 1024 * 1024, ms: 5 * 60_000 };

const isReply = ({ unit }: Piece): boolean =>
  unit.every(({ role, traits }) => role === 'assistant' && !traits.calls) && unit.length === 1;

/** A notice that holds a project's rules, or an agent's own summary of its work. */
const isGuidance = ({ unit: [lead] }: Piece): boolean =>
  isNotice(lead) && ['instructions', 'summary'].includes(lead.traits.metadata!.notice as string);

export const costOfCompacted = ({ pieces, notes }: Compacted): number =>
  totalCost(pieces) + notes.reduce((total, { cost }) => total + cost, 0);

/** A cut holds for many turns, and so what lies before it is worked out once. */
export class CompactionCache {
  readonly cuts = new LRUCache<string, { found: Compacted | undefined }>({
    maxSize: CACHE.tokens,
    sizeCalculation: ({ found = { pieces: [], notes: [] } }) =>
      found.pieces
        .flatMap(({ unit }) => unit)
        .reduce((size, { outlineBytes = 0 }) => size + 100 + outlineBytes, 200) +
      costOfCompacted(found),
    ttl: CACHE.ms,
    ttlAutopurge: true,
  });

  /** Each is wrapped anew when it has grown, since the cache reads a size only from a new value. */
  readonly workings = new LRUCache<string, { workings: Workings }>({
    maxSize: CACHE.workingsBytes,
    sizeCalculation: ({ workings }) => workings.bytes,
    ttl: CACHE.ms,
    ttlAutopurge: true,
  });

  clear(): void {
    this.cuts.clear();
    this.workings.clear();
  }
}

/**
 * Compacts the part of a chain before a cut. The result depends on that part alone, so it is the
 * same from turn to turn and on every gateway, and a provider's prompt cache keeps hitting.
 */
export class Compactor {
  /** Names this view of the chain, until an edit, an erasure or a rollback. */
  private readonly version: string;
  private readonly workings: Workings;
  private older: Survey | undefined;

  constructor(
    private readonly survey: Survey,
    private readonly cache: CompactionCache,
    /** Those that the view may see, the furthest reaching first. */
    private readonly summaries: Summary[],
    /** The positions of the opening request and of what the window has for its priority. */
    private readonly kept: Set<number>,
  ) {
    const { key, revision, rewrites } = survey.chain.state;
    this.version = digest([key, revision, rewrites, survey.view, survey.target]);
    this.workings = cache.workings.get(this.version)?.workings ?? new Workings();
  }

  private async cached(
    cut: number,
    sizes: unknown,
    compute: () => Promise<Compacted | undefined>,
  ): Promise<Compacted | undefined> {
    const { version, workings, cache } = this;
    const key = digest([
      [version, cut, sizes, this.survey.lateAfter(cut)],
      [...this.kept].filter((position) => position < cut),
      this.summaries.filter(({ first }) => first < cut).map(({ id }) => id),
    ]);
    const entry = cache.cuts.get(key) ?? { found: await compute() };
    cache.cuts.set(key, entry);
    cache.workings.set(version, { workings });
    return entry.found;
  }

  /** It reads into a survey of its own, so that a render reports the same with or without the cache. */
  private async piecesBefore(cut: number): Promise<Piece[]> {
    this.older ??= this.survey.copy();
    await this.older.readBackTo(cut - REACH);
    return this.older.pieces.filter((piece) => {
      const position = positionOf(piece);
      return position >= cut - REACH && position < cut && this.isOpen(piece);
    });
  }

  private readonly isOpen = (piece: Piece): boolean =>
    !piece.unit.some(isPinned) && !this.kept.has(positionOf(piece));

  private async capped(piece: Piece, cap: number): Promise<Piece> {
    if (cappedCost(piece, cap) === piece.cost) return piece;
    return this.workings.copyOf(piece, cap, () => abridged(piece, cap, this.survey));
  }

  private async stubOf(piece: Piece): Promise<Piece> {
    if (this.survey.pace.due) await this.survey.pace.pause();
    return this.workings.copyOf(piece, 'stub', () => stubbed(piece, this.survey));
  }

  /** Of very large steps, only the latest are read. */
  private async actionsIn(pieces: Piece[]): Promise<Action[]> {
    const { chain, pace } = this.survey;
    const steps = pieces.filter(({ unit }) => unit.some(({ traits }) => traits.calls));
    let left = RECORD_BYTES;
    const isTooFar = ({ unit }: Piece): boolean =>
      (left -= unit.reduce((bytes, { traits }) => bytes + (traits.bytes ?? 0), 0)) < 0;
    const read = steps.slice(steps.findLastIndex(isTooFar) + 1);
    const unread = read.filter((piece) => !this.workings.actionsOf(piece));
    for (let from = 0; from < unread.length; from += STEPS_AT_ONCE) {
      const page = unread.slice(from, from + STEPS_AT_ONCE);
      const bodies = await chain.bodies(page.flatMap(({ unit }) => unit));
      for (const step of page) {
        if (pace.due) await pace.pause();
        this.workings.keepActions(step, actionsOf(step.unit, bodies.splice(0, step.unit.length)));
      }
    }
    return read.flatMap((piece) => this.workings.actionsOf(piece)!);
  }

  /** The fullest note on these dropped pieces that fits the room, if any does. */
  async noteOn(dropped: Piece[], after: number, room: number): Promise<Note | undefined> {
    const { survey } = this;
    const bare = cutNote(survey, after);
    const record = await recordOf(await this.actionsIn(dropped), room - bare.cost, survey.pace);
    return [cutNote(survey, after, record), bare, briefCutNote(after)].find(
      ({ cost }) => cost <= room,
    );
  }

  private shortForm(piece: Piece, span: number): Promise<Piece> {
    const isKeptAsText = isUsersTurn(piece) || isGuidance(piece);
    return isKeptAsText ? this.capped(piece, pasteCap(span)) : this.stubOf(piece);
  }

  private mayBeWhole(cut: number): boolean {
    const isNear = cut - (this.survey.view.from ?? 0) <= REACH;
    return isNear && !this.summaries.some(({ first }) => first < cut);
  }

  /** Where the cut of a window that has every turn through `last` stands, if there is such a window. */
  async wholeCut(
    last: Piece,
    span: number,
    marks: Marks,
    bounded: (piece: Piece) => Piece,
  ): Promise<number | undefined> {
    if (!this.mayBeWhole(positionOf(last))) return undefined;
    const before = await this.piecesBefore(positionOf(last));
    const pieces = [...before.filter((piece) => priorityOf(piece) >= 0), last];
    const stubCost = async ({ unit }: Piece): Promise<number> =>
      (await this.shortForm(pieceOf(unit, this.survey.target), span)).cost;
    const cut = await replayedCut(pieces.map(bounded), stubCost, marks);
    return cut === undefined ? undefined : positionOf(pieces[cut]!);
  }

  /** Every turn before the cut, with stubs for what is bulky, if that fits and no summary applies. */
  async whole(cut: number, span: number, room: number): Promise<Compacted | undefined> {
    if (!this.mayBeWhole(cut)) return undefined;
    return this.cached(cut, [span, room], async () => {
      const pieces: Piece[] = [];
      let left = room;
      for (const piece of (await this.piecesBefore(cut)).reverse()) {
        if (priorityOf(piece) < 0) continue;
        const short = await this.shortForm(piece, span);
        if ((left -= short.cost) < 0) return undefined;
        pieces.push(short);
      }
      const first = pieces.findLast(({ copies }) => copies);
      return { pieces, notes: first ? [stubsNote(this.survey, positionOf(first) - 1)] : [] };
    });
  }

  /** As many as fit, none of which overlap. */
  async summariesBefore(cut: number, room: number, among = this.summaries): Promise<Note[]> {
    const notes: Note[] = [];
    let [left, end] = [room, Infinity];
    for (const summary of among) {
      const after = Math.min(summary.last, cut - 1);
      if (summary.first >= cut || summary.last >= end) continue;
      if (summary.tokens >= left) continue;
      const note = await this.workings.noteOf(summary.id, async () =>
        summaryNote(summary, await this.survey.chain.summaryText(summary), after),
      );
      if (note.cost > left) continue;
      notes.unshift({ ...note, after, summary });
      left -= note.cost;
      end = summary.first;
    }
    return notes;
  }

  /** In this order: summaries, the user's turns, the record, recent steps, guidance, replies to the user, and stubs. */
  async partial(cut: number, allowance: Allowance): Promise<Compacted> {
    return (await this.cached(cut, allowance, () => this.choose(cut, allowance)))!;
  }

  private async choose(cut: number, { span, usual, most }: Allowance): Promise<Compacted> {
    const all = await this.piecesBefore(cut);
    const briefCost = briefCutNote(cut).cost;
    const summaries = await this.summariesBefore(cut, most - briefCost);
    let used = costOfCompacted({ pieces: [], notes: summaries });
    const noteRoom = (share: number): number =>
      Math.min(most - used, Math.max(briefCost, span * share));
    const leastRoom = noteRoom(RECORD_SHARE.least);
    const least = await this.noteOn(all, cut, leastRoom);
    const reserve = least?.cost ?? 0;

    const chosen = new Map<number, Piece>();
    const put = (piece: Piece, limit: number): boolean => {
      const extra = piece.cost - (chosen.get(positionOf(piece))?.cost ?? 0);
      if (used + extra > limit) return false;
      chosen.set(positionOf(piece), piece);
      used += extra;
      return true;
    };
    const { turns, cap, isAll } = await chooseUserTurns(this.older!, cut, this.isOpen, {
      span,
      usual: usual - used - reserve,
      most: most - used - reserve - span * RECENT_SHARE,
    });
    for (const turn of turns) put(await this.capped(turn, cap), most);

    // Which steps are dropped depends on the record's size, so room is kept for a record of them all.
    const recordRoom = noteRoom(isAll ? RECORD_SHARE.most : RECORD_SHARE.least);
    const onAll = recordRoom === leastRoom ? least : await this.noteOn(all, cut, recordRoom);
    used += onAll?.cost ?? 0;
    const isSummed = new Uint8Array(REACH);
    const start = cut - REACH;
    for (const { summary } of summaries)
      isSummed.fill(1, Math.max(0, summary!.first - start), Math.max(0, summary!.last + 1 - start));
    const wanted = all.filter(
      (piece) => priorityOf(piece) >= 0 && !isSummed[positionOf(piece) - start],
    );
    const limit = Math.min(most, Math.max(usual, used + span * RECENT_SHARE));
    /** The latest of these, within a share of what is left. */
    const putLatest = async (pieces: Piece[], each: number): Promise<void> => {
      const share = used + (limit - used) * SHARE_OF_REST;
      for (const piece of pieces.toReversed()) {
        if (used + cappedCost(piece, each) > share) break;
        put(await this.capped(piece, each), share);
      }
    };
    const isAnswered = (piece: Piece, at: number): boolean => {
      const next = wanted[at + 1];
      return isReply(piece) && (!next || (isUsersTurn(next) && chosen.has(positionOf(next))));
    };
    const forRecent = Math.min(limit, used + span * RECENT_SHARE);
    const older = wanted.slice(
      0,
      wanted.findLastIndex((piece) => !chosen.has(positionOf(piece)) && !put(piece, forRecent)) + 1,
    );
    await putLatest(older.filter(isGuidance), pasteCap(span));
    await putLatest(older.filter(isAnswered), REPLY_TOKENS);
    for (const piece of older.toReversed()) {
      const isIn = chosen.has(positionOf(piece));
      if (piece.unit[0].role === 'user' && isIn) continue;
      const short = isUsersTurn(piece) ? this.capped(piece, cap) : this.stubOf(piece);
      if (!put(await short, limit) && !isIn) break;
    }

    const dropped = all.filter((piece) => !chosen.has(positionOf(piece)));
    const after =
      dropped.length > 0 ? positionOf(dropped.at(-1)!) : Math.min(cut, ...chosen.keys()) - 1;
    const onDropped = await this.noteOn(dropped, after, recordRoom);
    const note = onAll && (onDropped!.cost <= onAll.cost ? onDropped : { ...onAll, after });
    return { pieces: [...chosen.values()], notes: note ? [...summaries, note] : summaries };
  }
}
