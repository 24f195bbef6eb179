// A statement that runs again has the same columns, and they are most of a short result. So a list
// of columns that an engine has frozen crosses from a reader to its pool once, and then its number.
import type { Rows } from '@hintgate/protocol';
import type { Outcome } from './messages';

const LISTS_KEPT = 512;

type Columns = Rows['columns'];

/** The reader's end. */
export class SentColumns {
  readonly #numbers = new Map<Columns, number>();

  pack(result: unknown): Outcome {
    const columns = (result as Partial<Rows> | undefined)?.columns;
    if (!columns || !Object.isFrozen(columns)) return { status: 'done', result };
    let columnList = this.#numbers.get(columns);
    if (columnList !== undefined)
      return { status: 'done', result: { ...(result as Rows), columns: null }, columnList };
    if (this.#numbers.size >= LISTS_KEPT) this.#numbers.clear();
    this.#numbers.set(columns, (columnList = this.#numbers.size));
    return { status: 'done', result, columnList };
  }
}

/** The pool's end. It must see every outcome that its reader packed, in order. */
export class ReceivedColumns {
  readonly #lists: Columns[] = [];

  unpack(outcome: Outcome): void {
    if (outcome.status !== 'done' || outcome.columnList === undefined) return;
    const result = outcome.result as { columns: Columns | null };
    if (result.columns) this.#lists[outcome.columnList] = Object.freeze(result.columns) as Columns;
    else result.columns = this.#lists[outcome.columnList]!;
  }
}
