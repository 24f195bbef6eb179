import type { ColumnValues, TableProfile } from '@hintgate/protocol';
import { isStopWord, isUnspaced, splitWords, stemOnce } from '../terms';
import { KeyFilter } from './key-filter';

export interface Stored {
  table: string;
  column: string;
  value: string;
  /** The key is the whole value, and not one word of it. */
  whole: boolean;
  /** The column has few values, so that each is a category which questions are likely to name. */
  category: boolean;
}

interface Held {
  columns: ColumnValues[];
  keys: string[];
  few: Map<string, string[]>;
}

const NONE: Stored[] = [];
const MOST_KEYS = 150_000;
const LONGEST_VALUE = 60;
/** Indexing a table holds up every request, so it is kept to a few dozen milliseconds. */
const MOST_VALUES_PER_TABLE = 6000;
const WORDED = /\p{L}\p{L}|^\p{L}/u;
const HEXADECIMAL = /^[\da-f-]{24,}$/i;
const MOST_WORDS_SHORTENED = 4;
const CATEGORIES = 50;
const VALUES_IN_PROFILE = 20;
const FEW = { values: 8, chars: 120 };

/** What people say for short: `Zeppelin` for `Led Zeppelin`, `北京` for `北京市`. */
function shortForms(word: string, stem: string): string[] {
  if (isUnspaced(word)) return word.length > 2 ? [word.slice(0, 2), word.slice(0, -1), word] : [];
  return /^\p{L}{3}/u.test(word) && !isStopWord(word) ? [stem] : [];
}

/** A value's key is its stems run together, the same for `Hip Hop`, `hip-hop` and `HipHop`. */
function keysOf(table: string, { column, values }: ColumnValues): Map<string, Stored> {
  const keys = new Map<string, Stored>();
  const category = values.length <= CATEGORIES;
  for (const value of values) {
    const words = splitWords(value);
    const stems = words.map(stemOnce);
    const key = stems.join('');
    if (!keys.get(key)?.whole) keys.set(key, { table, column, value, whole: true, category });
    if (words.length > MOST_WORDS_SHORTENED) continue;
    for (let at = 0; at < words.length; at++)
      for (const short of shortForms(words[at]!, stems[at]!))
        if (!keys.has(short)) keys.set(short, { table, column, value, whole: false, category });
  }
  return keys;
}

const commonest = (columns: ColumnValues[], most: number): ColumnValues[] =>
  columns.map((column) => ({ ...column, values: column.values.slice(0, most) }));

/** Leaves out numbers, times and generated ids, then shares the table's room among its columns. */
function worthIndexing(columns: ColumnValues[]): ColumnValues[] {
  const isName = (value: string): boolean =>
    value.length <= LONGEST_VALUE && WORDED.test(value) && !HEXADECIMAL.test(value);
  const worded = columns.map((column) => ({ ...column, values: column.values.filter(isName) }));
  const counts = worded.map(({ values }) => values.length).sort((a, b) => a - b);
  let room = MOST_VALUES_PER_TABLE;
  for (const [at, count] of counts.entries()) {
    const share = Math.floor(room / (counts.length - at));
    if (count > share) return commonest(worded, share);
    room -= count;
  }
  return worded;
}

/** In a tiny table every column has few values, but those that differ in each row tell nothing. */
function fewValuesIn(columns: ColumnValues[]): Map<string, string[]> {
  const rows = Math.max(...columns.map(({ values }) => values.length));
  const unique = columns.filter(({ values }) => values.length === rows);
  const few = columns.filter(
    ({ values, complete }) =>
      complete &&
      values.length <= FEW.values &&
      values.join('').length <= FEW.chars &&
      values.some((value) => /\p{L}/u.test(value)) &&
      (unique.length < 3 || rows < 5 || values.length < rows - 1),
  );
  return new Map(few.map(({ column, values }) => [column, values]));
}

/** The stored values of one database, by how a question would spell them. */
export class ValueIndex {
  private readonly tables = new Map<string, Held>();
  private readonly stored = new Map<string, Stored[]>();
  private readonly profiles = new Map<string, TableProfile>();
  private keyCount = 0;
  private filter = new KeyFilter();

  constructor(private readonly mostKeys = MOST_KEYS) {}

  /** How many spellings are held. */
  get size(): number {
    return this.keyCount;
  }

  /** When the index is full, the tables that hold most give up their rarest values. */
  set(table: string, columns: ColumnValues[]): void {
    this.replace(table, worthIndexing(columns), fewValuesIn(columns));
    while (this.keyCount > this.mostKeys) this.halveLargest();
    if (this.filter.size <= 2 * this.stored.size) return;
    // Most of the filter's keys have gone since they were added.
    this.filter = new KeyFilter();
    for (const key of this.stored.keys()) this.filter.add(key);
  }

  /** Indexes the profile's values, and keeps the rest of it. */
  setProfile(table: string, profile: TableProfile): void {
    this.set(table, profile.values);
    this.profiles.set(table, { ...profile, values: commonest(profile.values, VALUES_IN_PROFILE) });
  }

  /** With only the commonest few of each column's values. */
  profileOf(table: string): TableProfile | undefined {
    return this.profiles.get(table);
  }

  delete(table: string): void {
    this.profiles.delete(table);
    this.dropValues(table);
  }

  private dropValues(table: string): void {
    const keys = this.tables.get(table)?.keys ?? [];
    for (const key of new Set(keys)) {
      const others = this.withKey(key).filter((stored) => stored.table !== table);
      if (others.length > 0) this.stored.set(key, others);
      else this.stored.delete(key);
    }
    this.keyCount -= keys.length;
    this.tables.delete(table);
  }

  /** All the values of a column that has only a few short ones. */
  fewValues(table: string, column: string): string[] | undefined {
    return this.tables.get(table)?.few.get(column);
  }

  /** False for most keys that it does not have, by their `hashWith`. */
  mayHave(keyHash: number): boolean {
    return this.filter.mayHave(keyHash);
  }

  withKey(key: string): readonly Stored[] {
    return this.stored.get(key) ?? NONE;
  }

  private replace(table: string, columns: ColumnValues[], few: Held['few']): void {
    this.dropValues(table);
    const keys: string[] = [];
    for (const column of columns) {
      for (const [key, stored] of keysOf(table, column)) {
        const known = this.stored.get(key);
        if (known) known.push(stored);
        else {
          this.stored.set(key, [stored]);
          this.filter.add(key);
        }
        keys.push(key);
      }
    }
    this.keyCount += keys.length;
    this.tables.set(table, { columns, keys, few });
  }

  private halveLargest(): void {
    const [table, { columns, few }] = [...this.tables].reduce((a, b) =>
      b[1].keys.length > a[1].keys.length ? b : a,
    );
    const most = Math.max(...columns.map(({ values }) => values.length)) >> 1;
    this.replace(table, commonest(columns, most), few);
  }
}
