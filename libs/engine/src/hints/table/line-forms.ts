// A question changes few columns of a table's line, if any. So the line is written and counted once,
// and a question's own is made from that and the changes.
import type { Json, Table } from '@hintgate/protocol';
import { countTokensCached } from '@hintgate/text/tokens';
import { memoize } from '../../memoize';
import { type Format, LazyForm, Measure, type MeasuredForm, printable } from '../../pack/measures';
import { columnFacts, type ColumnFacts, type TableFacts } from './column-facts';
import { type JsonDetail, tableJson } from './table-json';
import { type Change, TableLine, type TextDetail } from './table-text';

/** A longer line is left to the packer, whose count can pause. */
const COUNTED_CHARS = 6000;

/** What is known of a table whatever the question. */
export type PlainFacts = Omit<TableFacts, 'relevant' | 'matches'>;

/** A column that a question points to, by its place, with the stored values that it names. */
export interface Pointed {
  at: number;
  matches: string[];
}

const changeByMatches = memoize(
  (_column: ColumnFacts, { line, at, matches }: Pointed & { line: TableLine }) =>
    line.changeAt(at, matches),
);

/** A table at one detail, where no question points to any of its columns. */
export class PlainForm extends LazyForm {
  #line: TableLine | undefined;
  /** By the column's place. Null where to point to it changes nothing. */
  readonly #changes: (Change | null | undefined)[];
  readonly columns: ColumnFacts[];

  constructor(
    private readonly table: Table,
    private readonly facts: PlainFacts,
    private readonly details: [TextDetail, JsonDetail],
  ) {
    super(
      () => this.line.text([]),
      () => this.jsonWith([]),
    );
    this.columns = columnFacts(table, { index: facts.index, stored: facts.stored });
    this.#changes = Array<Change>(this.columns.length);
  }

  get line(): TableLine {
    const { table, facts, columns, details } = this;
    return (this.#line ??= new TableLine(table, facts.index, columns, facts.rows, details[0]));
  }

  jsonWith(matches: TableFacts['matches'], shown = this.columns): Json {
    return tableJson(this.table, shown, { ...this.facts, relevant: [], matches }, this.details[1]);
  }

  changesBy(pointed: Pointed[]): Change[] {
    const { line } = this;
    const changes: Change[] = [];
    for (const { at, matches } of pointed) {
      if (matches.length === 0 && this.#changes[at] === undefined)
        this.#changes[at] = line.changeAt(at, matches) ?? null;
      const change =
        matches.length === 0
          ? this.#changes[at]
          : changeByMatches(this.columns[at]!, { line, at, matches });
      if (change) changes.push(change);
    }
    return changes;
  }

  measureWith(changes: Change[]): Measure {
    const plain = this.measure('text');
    if (changes.length === 0) return plain;
    if (plain.text.length <= COUNTED_CHARS) plain.tokens ??= countTokensCached(plain.text);
    const isPrintable = plain.text === this.text() && changes.every((one) => one.isPrintable);
    const text = this.line.text(changes);
    return new Measure(
      isPrintable ? text : printable(text),
      plain.tokens && changes.reduce((sum, { tokens }) => sum + tokens, plain.tokens),
      changes.every(({ at }) => at < this.columns.length - 1) ? plain : undefined,
    );
  }
}

const withMatchesAsJson = memoize(
  (plain: PlainForm, { matches }: Pick<TableFacts, 'matches'>) =>
    new LazyForm(
      () => plain.text(),
      () => plain.jsonWith(matches),
    ),
);

/** The same for one question. */
export class AskedForm implements MeasuredForm {
  #changes: Change[] | undefined;
  #asText: Measure | undefined;
  #asJson: LazyForm | undefined;

  constructor(
    private readonly plain: PlainForm,
    private readonly pointed: Pointed[],
    private readonly matches: TableFacts['matches'],
  ) {}

  text(): string {
    return this.changes.length === 0 ? this.plain.text() : this.plain.line.text(this.changes);
  }

  json(): Json {
    return this.asJson.json();
  }

  measure(format: Format): Measure {
    if (format === 'json') return this.asJson.measure(format);
    return (this.#asText ??= this.plain.measureWith(this.changes));
  }

  private get changes(): Change[] {
    return (this.#changes ??= this.plain.changesBy(this.pointed));
  }

  private get asJson(): LazyForm {
    const { plain, matches } = this;
    return matches.length === 0 ? plain : (this.#asJson ??= withMatchesAsJson(plain, { matches }));
  }
}
