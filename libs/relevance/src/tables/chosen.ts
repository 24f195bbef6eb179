import type { Evidence } from './evidence';
import type { Node } from './graph';
import type { ChosenTable, RankedSource } from './selection';

/** A sense weaker than this may help to find a table, but does not single out a column. */
const TELLING = 0.25;
const MOST_VALUES = 8;
const MOST_COLUMNS = 20;

const REASONS: Record<ChosenTable['role'], string> = {
  pinned: 'named by the request',
  match: 'fits the question',
  bridge: 'joins other chosen tables',
  neighbour: 'next to a chosen table',
  overview: 'part of an overview',
};

/** A chosen table that works out its columns, values and reasons only when they are read. */
export class Chosen implements ChosenTable {
  readonly source: string;
  readonly table: ChosenTable['table'];
  private pointedTo?: string[];

  constructor(
    private readonly from: RankedSource,
    private readonly node: Node,
    readonly role: ChosenTable['role'],
    readonly score: number,
    private readonly evidence?: Evidence,
    readonly spare = false,
  ) {
    this.source = from.name;
    this.table = node.table;
  }

  get values(): ChosenTable['values'] {
    const values: ChosenTable['values'] = [];
    for (const { found } of this.evidence?.values ?? [])
      for (const {
        source,
        stored: { table, column, value },
        strength,
      } of found) {
        if (source !== this.from || table !== this.table.name || strength < TELLING) continue;
        // The values may have been read before a column was dropped or hidden.
        const shown = this.table.columns.some(({ name }) => name === column);
        if (shown && !values.some((known) => known.column === column && known.value === value))
          values.push({ column, value });
      }
    return values.slice(0, MOST_VALUES);
  }

  get columns(): string[] {
    if (this.pointedTo) return this.pointedTo;
    const asked = new Set([...this.values, ...this.namedColumns()].map(({ column }) => column));
    const joining = this.node.keys.flatMap((key) => (key.inferred ? key.columns : []));
    return (this.pointedTo = [...new Set([...[...asked].slice(0, MOST_COLUMNS), ...joining])]);
  }

  why(): string[] {
    const uses = this.from.usage.uses(this.table.name);
    const reasons = [
      this.spare ? 'may be needed too' : REASONS[this.role],
      ...(this.evidence?.clues ?? [])
        .filter(({ senses }) =>
          senses
            .flat()
            .some(
              ({ term, strength }) =>
                strength >= TELLING &&
                term.phrases.some(
                  ({ field, nodes }) => field === 'name' && nodes.includes(this.node),
                ),
            ),
        )
        .map(({ text }) => `"${text}" points to its name`),
      ...this.namedColumns()
        .slice(0, MOST_COLUMNS)
        .map(({ column, word }) => `"${word}" points to column ${column}`),
      ...this.values.map(({ column, value }) => `${column} holds "${value}"`),
      ...(uses > 0 ? [`read by ${uses} past ${uses === 1 ? 'query' : 'queries'}`] : []),
    ];
    return [...new Set(reasons)];
  }

  /** Best first. */
  private namedColumns(): { column: string; word: string }[] {
    if (!this.evidence) return [];
    const senses = this.evidence.clues.flatMap(({ text, weight, senses }) =>
      senses
        .flat()
        .flatMap(({ term, strength }) =>
          strength < TELLING ? [] : { term, text, fit: weight * strength },
        ),
    );
    const named = this.from.index.senses.index.columns[this.node.id]!.flatMap(
      ([column, phrase]) => {
        const fitting = senses.filter(({ term }) => phrase.terms.includes(term));
        const score = fitting.reduce(
          (sum, { term, fit }) => sum + (fit * term.weight) / Math.sqrt(phrase.weight),
          0,
        );
        return fitting[0] ? { column, word: fitting[0].text, score } : [];
      },
    );
    return named.sort((a, b) => b.score - a.score);
  }
}
