// The config is read with `yaml`, which goes on past a fault. A knowledge file can have megabytes,
// and js-yaml reads those in a fifth of the time.
import { isObject } from '@hintgate/protocol';
import {
  boolCoreTag,
  EVENT_ID,
  FAILSAFE_SCHEMA,
  getScalarValue,
  nullCoreTag,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
  type Event,
} from 'js-yaml';

export const QUOTING =
  'Indent with spaces, and quote text that holds a colon, a # or, within { }, a comma.';

export class LineFault extends Error {
  constructor(
    readonly line: number,
    message: string,
  ) {
    super(message);
  }
}

/** The stored value `01` is not the number 1, nor is the release `1.10` the number 1.1. */
const WITHOUT_NUMBERS = FAILSAFE_SCHEMA.withTags(nullCoreTag, boolCoreTag);
/** Aliases of aliases can make a short file stand for more values than there is time to read. */
const MOST_ALIASED_VALUES = 5_000_000;

const BLOCK_TEXT = /[:-] +[|>][-+\d]*(?: +#.*| *)\n+(?<margin> +).*(?:\n(?:\k<margin>.*| *$))*/;
const QUOTED_VALUE = /^(?<lead>[ -]*)[\w-]+: +(?:"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*')/;
const CLOSING_BRACKET = /^ *[\]}]/;
const LAXLY_INDENTED = new RegExp(
  [BLOCK_TEXT, QUOTED_VALUE, CLOSING_BRACKET].map(({ source }) => source).join('|'),
  'gm',
);

/**
 * Python's parser lets a closing bracket, and the later lines of a quoted text, start in any column,
 * and its users' files do. The text under a `|` or `>` may look like either, and stays as it is.
 */
const strictlyIndented = (text: string): string =>
  text.replace(LAXLY_INDENTED, (found, margin?: string, lead?: string) => {
    if (margin !== undefined) return found;
    if (lead === undefined) return ` ${found}`;
    return found.replaceAll('\n', `\n${' '.repeat(lead.length + 1)}`);
  });

function eventsOf(text: string): { source: string; events: Event[] } {
  try {
    return { source: text, events: parseEvents(text, {}) };
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    try {
      const source = strictlyIndented(text);
      return { source, events: parseEvents(source, {}) };
    } catch {
      throw new LineFault((error.mark?.line ?? 0) + 1, `${error.reason}. ${QUOTING}`);
    }
  }
}

/** A YAML or JSON file's value, with the lines on which its parts are written. */
export class Written {
  readonly value: unknown = null;
  /** Where a key first stands for a second time, which tools that are written in Python allow. */
  repeatedKeyLine: number | undefined;
  /** The line on which each list and mapping starts, and that of each of its members. */
  readonly #places = new Map<unknown, { line: number; members: Map<unknown, number> }>();
  readonly #anchors = new Map<string, { value: unknown; size: number }>();
  readonly #source: string;
  readonly #events: Event[];
  /** The next event, which follows the one that opens the document. */
  #at = 1;
  #line = 0;
  #lineEnd = -1;
  #aliasedValues = 0;

  constructor(text: string) {
    ({ source: this.#source, events: this.#events } = eventsOf(text));
    if (this.#events.length === 0) return;
    this.value = this.#read();
    if (this.#at + 1 < this.#events.length)
      throw new LineFault(this.#line, 'a second document follows. Give each a file of its own.');
  }

  /** The line of the deepest part along the path that is written. */
  lineAt(path: PropertyKey[], root = this.value): number {
    let [value, line] = [root, this.#places.get(root)?.line ?? 1];
    for (const key of path) {
      line = this.#places.get(value)?.members.get(key) ?? line;
      value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
    }
    return line;
  }

  /** The line of the next event. An empty value has no place, and takes that of what came before. */
  #nextLine(): number {
    const event = this.#events[this.#at]!;
    const start = 'start' in event ? event.start : 'valueStart' in event ? event.valueStart : -1;
    const offset = Math.max(0, start, 'anchorStart' in event ? event.anchorStart : -1);
    for (; this.#lineEnd < offset; this.#line++) {
      const end = this.#source.indexOf('\n', this.#lineEnd + 1);
      this.#lineEnd = end < 0 ? Infinity : end;
    }
    return this.#line;
  }

  /** A key stays the text that it is typed as. */
  #read(isKey = false): unknown {
    const line = this.#nextLine();
    const before = this.#at + this.#aliasedValues;
    const event = this.#events[this.#at++]!;
    if (!('anchorStart' in event)) return null;
    const anchor = this.#source.slice(event.anchorStart, event.anchorEnd);
    if (event.type === EVENT_ID.ALIAS) return this.#aliased(anchor, line);
    let value: unknown;
    if (event.type === EVENT_ID.SCALAR) {
      const text = getScalarValue(this.#source, event);
      const isText = isKey || event.style !== SCALAR_STYLE.PLAIN || event.tagStart >= 0;
      value = isText ? text : WITHOUT_NUMBERS.resolveImplicitScalarTag(text).value;
    } else {
      const members = new Map<unknown, number>();
      value = event.type === EVENT_ID.SEQUENCE ? this.#list(members) : this.#mapping(members);
      this.#places.set(value, { line, members });
      this.#at++;
    }
    if (anchor) this.#anchors.set(anchor, { value, size: this.#at + this.#aliasedValues - before });
    return value;
  }

  get #hasMember(): boolean {
    return this.#events[this.#at]!.type !== EVENT_ID.POP;
  }

  #list(members: Map<unknown, number>): unknown[] {
    const list: unknown[] = [];
    while (this.#hasMember) {
      members.set(list.length, this.#nextLine());
      list.push(this.#read());
    }
    return list;
  }

  #mapping(members: Map<unknown, number>): Record<string, unknown> {
    const pairs: [string, unknown][] = [];
    while (this.#hasMember) {
      const line = this.#nextLine();
      const written = this.#read(true);
      // Jinja's `{{ name }}` reads as a mapping whose key is a mapping.
      const key = typeof written === 'string' ? written : JSON.stringify(written);
      const value = this.#read();
      // With anything but mappings after it, `<<` is a key like any other, such as a stored value.
      const merged = key === '<<' && [value].flat();
      if (merged && merged.every(isObject)) {
        for (const mapping of merged) pairs.unshift(...Object.entries(mapping));
        continue;
      }
      if (members.has(key)) this.repeatedKeyLine ??= line;
      members.set(key, line);
      pairs.push([key, value]);
    }
    return Object.fromEntries(pairs);
  }

  #aliased(name: string, line: number): unknown {
    const anchor = this.#anchors.get(name);
    if (!anchor)
      throw new LineFault(
        line,
        `no anchor "&${name}" comes before this. Quote text that starts with *.`,
      );
    this.#aliasedValues += anchor.size;
    if (this.#aliasedValues > MOST_ALIASED_VALUES)
      throw new LineFault(line, 'its aliases stand for too many values.');
    return anchor.value;
  }
}
