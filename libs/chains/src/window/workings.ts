import { RESULT_REACH } from '../units';
import type { Action } from './actions';
import type { Note } from './notes';
import type { Piece } from './pieces';

/** About how much memory a copy or an action takes, apart from its texts. */
const RECORD_BYTES = 500;
const BYTES_PER_TOKEN = 8;

/** A late result changes its step, so what is derived from a step is known by its size too. */
const keyOf = ({ unit }: Piece): number => unit[0].position * (RESULT_REACH + 2) + unit.length;

/**
 * What compacting one view of one version of a chain has derived so far. The next cut
 * covers nearly the same objects, and so has only the new ones to work on.
 */
export class Workings {
  private readonly copies = new Map<string, Piece>();
  private readonly actions = new Map<number, Action[]>();
  private readonly summaries = new Map<string, Note>();
  /** An estimate. */
  bytes = RECORD_BYTES;

  /** A piece as a stub, or shortened to a number of tokens. */
  async copyOf(piece: Piece, form: 'stub' | number, make: () => Promise<Piece>): Promise<Piece> {
    const key = `${keyOf(piece)} ${form}`;
    const known = this.copies.get(key);
    if (known) return known;
    const copy = await make();
    this.copies.set(key, copy);
    this.bytes += RECORD_BYTES + (copy.copies ? copy.cost * BYTES_PER_TOKEN : 0);
    return copy;
  }

  /** A summary's note, wherever it may come to stand. */
  async noteOf(summary: string, make: () => Promise<Note>): Promise<Note> {
    const known = this.summaries.get(summary);
    if (known) return known;
    const note = await make();
    this.summaries.set(summary, note);
    this.bytes += RECORD_BYTES + note.cost * BYTES_PER_TOKEN;
    return note;
  }

  actionsOf(step: Piece): Action[] | undefined {
    return this.actions.get(keyOf(step));
  }

  keepActions(step: Piece, actions: Action[]): void {
    this.actions.set(keyOf(step), actions);
    this.bytes += RECORD_BYTES * actions.length + JSON.stringify(actions).length;
  }
}
