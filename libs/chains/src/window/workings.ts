import type { ChainReader, Entry, Range } from '@hintgate/protocol';
import { RESULT_REACH } from '../units';
import type { Action } from './actions';
import type { Piece } from './pieces';

/** About how much memory an outline or an action takes, apart from its texts. */
const RECORD_BYTES = 500;
const BYTES_PER_TOKEN = 8;

/** A late result changes its step, so what is derived from a step is known by its size too. */
const keyOf = ({ unit }: Piece): number => unit[0].position * (RESULT_REACH + 2) + unit.length;

/**
 * What compacting one view of one version of a chain has read and derived so far. The next cut
 * covers nearly the same objects, and so has only the new ones to work on.
 */
export class Workings {
  private readonly outlines = new Map<number, Entry>();
  private readonly copies = new Map<string, Piece>();
  private readonly actions = new Map<number, Action[]>();
  /** An estimate. */
  bytes = RECORD_BYTES;

  /** The outlines in a range. Only the stretch that is not known yet is read. */
  async entries(chain: ChainReader, [from, to]: Range): Promise<Entry[]> {
    const start = Math.max(0, from);
    const length = Math.min(to, chain.state.length) - start;
    const positions = Array.from({ length }, (_, at) => start + at);
    const unknown = positions.filter((position) => !this.outlines.has(position));
    const read =
      unknown.length > 0 ? await chain.entries([[unknown[0]!, unknown.at(-1)! + 1]]) : [];
    for (const entry of read) {
      if (!this.outlines.has(entry.position))
        this.bytes += RECORD_BYTES + (entry.outlineBytes ?? 0);
      this.outlines.set(entry.position, entry);
    }
    return positions.map((position) => this.outlines.get(position)!);
  }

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

  actionsOf(step: Piece): Action[] | undefined {
    return this.actions.get(keyOf(step));
  }

  keepActions(step: Piece, actions: Action[]): void {
    this.actions.set(keyOf(step), actions);
    this.bytes += RECORD_BYTES * actions.length + JSON.stringify(actions).length;
  }
}
