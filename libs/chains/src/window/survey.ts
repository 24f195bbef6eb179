import type { ChainReader, Entry, View, WindowResult } from '@hintgate/protocol';
import { mapPaced, Pace } from '@hintgate/text/pace';
import { USUAL_REACH, RESULT_REACH, unitsAround, unitsOf, type Unit } from '../units';
import { isGone, isLeftBehind, whyOutside } from '../views';
import { byPosition, isUsersTurn, pieceOf, positionOf, priorityOf, type Piece } from './pieces';
import type { Target } from './target';

export type DropReason = WindowResult['dropped'][number]['reason'];

/** Read beyond the budget, so that a cut can be moved to the start of a turn. */
const SLACK = 1.5;
/** Objects of a low priority are looked past, but not for ever. */
const FURTHEST = 8;
/** Naming every old object would make a render cost as much as the chain is long. */
const NAMED_DROPS = 1000;
const LARGEST_READ = 5000;
/** The opening request is looked for among this many objects, the fewer first. */
const OPENING_REACH = [USUAL_REACH, 1000];

/** The part of a chain that one window is chosen from. Its size follows the budget, not the chain. */
export class Survey {
  /** Every object that was looked at, by position. */
  readonly entries = new Map<number, Entry>();
  /** Why an object is out of view. One that has no reason and is not chosen was cut for the budget. */
  readonly reasons = new Map<number, DropReason>();
  private readonly found = new Map<number, Piece>();
  /** Objects after `start` whose unit begins before it. */
  private waiting: Entry[] = [];
  /** The first position of the stretch that was read whole. */
  start = 0;

  constructor(
    readonly chain: ChainReader,
    readonly view: View,
    readonly target: Target,
    /** Every step of one render shares it. */
    readonly pace = new Pace(),
  ) {}

  /** A survey that has read the same, and reads on without changing this one. */
  copy(): Survey {
    const copy = new Survey(this.chain, this.view, this.target, this.pace);
    for (const [position, entry] of this.entries) copy.entries.set(position, entry);
    for (const [position, piece] of this.found) copy.found.set(position, piece);
    [copy.waiting, copy.start] = [this.waiting, this.start];
    return copy;
  }

  /** The units in view, oldest first. */
  get pieces(): Piece[] {
    return [...this.found.values()].sort(byPosition);
  }

  /** The positions, from a cut on, of objects that belong to a step before it. */
  lateAfter(cut: number): number[] {
    return [...this.entries.values(), ...this.waiting]
      .filter(({ position, traits }) => position >= cut && (traits.lead ?? cut) < cut)
      .map(({ position }) => position);
  }

  /** Nothing from this position on is in view. */
  private get end(): number {
    const { length } = this.chain.state;
    return Math.min(length, (this.view.to ?? length) + RESULT_REACH + 1);
  }

  /** Whether nothing in view lies before `start`. */
  get isWhole(): boolean {
    return this.start <= (this.view.from ?? 0);
  }

  private whyDropped(unit: Unit): DropReason | undefined {
    const [lead] = unit;
    const gone = unit.find(isGone);
    if (gone && lead.status !== 'locked') return gone.status as DropReason;
    if (isLeftBehind(this.chain, unit)) return 'filter';
    const outside = whyOutside(unit, this.view);
    if (outside) return outside;
    if (lead.role === 'tool') return 'orphan_result';
    return this.target.format !== 'context' && unit.every(({ traits }) => traits.empty)
      ? 'empty'
      : undefined;
  }

  /** A locked call outlives an erased result, and only its own format can hold an approval. */
  private whyLeftOut(entry: Entry): DropReason | undefined {
    if (isGone(entry)) return entry.status as DropReason;
    const { answers, format } = entry.traits;
    const foreign = this.target.format !== 'context' && format !== this.target.format;
    return entry.role === 'tool' && !answers && foreign ? 'orphan_result' : undefined;
  }

  add(unit: Unit): Piece | undefined {
    const { position } = unit[0];
    if (this.entries.has(position)) return this.found.get(position);
    const shared = this.whyDropped(unit);
    const kept = unit.filter((entry) => {
      const reason = shared ?? this.whyLeftOut(entry);
      this.entries.set(entry.position, entry);
      if (reason) this.reasons.set(entry.position, reason);
      return !reason;
    });
    if (kept.length === 0) return undefined;
    const piece = pieceOf(kept as Unit, this.target);
    this.found.set(position, piece);
    return piece;
  }

  /** The pieces in view that hold these objects. */
  async around(entries: Entry[]): Promise<Piece[]> {
    const units = await unitsAround(this.chain, entries);
    return (await mapPaced(units, (unit) => this.add(unit), this.pace)).filter(
      (piece) => piece !== undefined,
    );
  }

  /** Reads back from the head until there is more than the budget can hold. */
  async readRecent(budget: number): Promise<void> {
    const { length, total } = this.chain.state;
    this.start = this.end;
    let count = Math.min(
      Math.ceil((SLACK * budget * length) / (total || 1)) + USUAL_REACH,
      LARGEST_READ,
    );
    let [wanted, all] = [0, 0];

    while (!this.isWhole && wanted <= SLACK * budget && all <= FURTHEST * budget) {
      for (const piece of await this.readMore(count)) {
        all += piece.cost;
        if (priorityOf(piece) >= 0) wanted += piece.cost;
      }
      count = Math.min(2 * count, LARGEST_READ);
    }
  }

  async readBackTo(position: number): Promise<void> {
    while (!this.isWhole && this.start > position)
      await this.readMore(Math.min(this.start - position, LARGEST_READ));
  }

  /** Moves `start` back by this many objects, and returns the pieces that begin among them. */
  private async readMore(count: number): Promise<Piece[]> {
    const start = Math.max(0, this.start - count);
    const entries = [...(await this.chain.entries([[start, this.start]])), ...this.waiting];
    this.waiting = entries.filter(({ traits }) => (traits.lead ?? start) < start);
    this.start = start;
    const pieces = unitsOf(entries).flatMap((unit) => this.add(unit) ?? []);
    if (this.pace.due) await this.pace.pause();
    return pieces;
  }

  /** The latest objects that are not among the included positions, and how many more there are. */
  async drops(
    included: Set<number>,
    limit = Math.max(NAMED_DROPS, this.entries.size - included.size),
  ): Promise<Pick<WindowResult, 'dropped' | 'dropped_unlisted'>> {
    const { entries, reasons, start, end } = this;
    const { length } = this.chain.state;
    const unread = await this.chain.entries([
      [start - limit, start],
      [Math.max(end, length - limit), length],
    ]);
    const unseen = [...unread, ...this.waiting]
      .sort((a, b) => a.position - b.position)
      .filter(({ position }) => !entries.has(position));
    for (const unit of unitsOf(unseen)) {
      if (this.pace.due) await this.pace.pause();
      const reason = this.whyDropped(unit);
      if (reason) for (const { position } of unit) reasons.set(position, reason);
    }
    if (this.pace.due) await this.pace.pause();
    const out = [...unseen, ...entries.values()]
      .filter(({ position }) => !included.has(position))
      .sort((a, b) => a.position - b.position);
    const dropped: WindowResult['dropped'] = out
      .slice(Math.max(0, out.length - limit))
      .map(({ id, position }) => ({
        id,
        reason: reasons.get(position) ?? (position < end ? 'budget' : 'filter'),
      }));
    const unlisted = length - included.size - dropped.length;
    return { dropped, dropped_unlisted: unlisted || undefined };
  }

  /** The user's turns in view, the latest first. Each one before `start` takes a look-up. */
  async *userTurnsBefore(end: number, lookUps = Infinity): AsyncGenerator<Piece> {
    const { start, view } = this;
    const isRead = (piece: Piece): boolean => positionOf(piece) >= start && positionOf(piece) < end;
    yield* this.pieces.filter((piece) => isUsersTurn(piece) && isRead(piece)).reverse();
    if (view.roles?.includes('user') === false) return;
    let position = Math.min(start, end) - 1;
    for (let left = 2 * lookUps; left > 0 && position >= (view.from ?? 0); left -= 1) {
      const [entry] = (await this.chain.entries([[position, position + 1]])) as [Entry];
      const piece = entry.role === 'user' && this.add([entry]);
      if (piece && isUsersTurn(piece)) yield piece;
      position = Math.min(entry.last_user, position - 1);
    }
  }

  /** The latest turn of the user's in view, however long the tool loop after it is, or else a notice. */
  async latestUser(): Promise<Piece | undefined> {
    for await (const piece of this.userTurnsBefore(Infinity)) return piece;
    return this.pieces.findLast(({ unit }) => unit[0].role === 'user');
  }

  /** The user's turns among the first objects of the view. */
  async firstUserTurns(objects: number): Promise<Piece[]> {
    const views = [this.view, ...this.chain.state.views];
    const from = Math.max(...views.map((view) => view.from ?? 0));
    return (await this.chain.entries([[from, from + objects]]))
      .flatMap((entry) => (entry.role === 'user' && this.add([entry])) || [])
      .filter(isUsersTurn);
  }

  async openingRequest(): Promise<Piece | undefined> {
    if (this.isWhole) return this.pieces.find(isUsersTurn);
    for (const objects of OPENING_REACH) {
      const [first] = await this.firstUserTurns(objects);
      if (first) return first;
    }
    return undefined;
  }
}
