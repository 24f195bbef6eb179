import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  type Document,
  type Node,
  type YAMLError,
} from 'yaml';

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

/** Python's parser lets the later lines of a quoted text start in any column, and its users' files do. */
const withQuotesIndented = (text: string): string =>
  text.replace(
    /^([ -]*)[\w-]+: +(?:"(?:[^"\\]|\\[^])*"|'(?:[^']|'')*')/gm,
    (pair, indent: string) => pair.replaceAll('\n', `\n${' '.repeat(indent.length + 1)}`),
  );

function parsed(text: string): { document: Document; lines: LineCounter; error?: YAMLError } {
  const lines = new LineCounter();
  const options = {
    lineCounter: lines,
    prettyErrors: false,
    logLevel: 'error',
    merge: true,
    // The parser's own test compares every key with every other.
    uniqueKeys: false,
  } as const;
  const document = parseDocument(text, options);
  return { document, lines, error: document.errors[0] };
}

/** A YAML or JSON file's value, with the lines on which its parts are written. */
export class Written {
  readonly value: unknown;
  /** Where a key first stands for a second time, which tools that are written in Python allow. */
  repeatedKeyLine: number | undefined;
  readonly #lines: LineCounter;
  /** Where each list and mapping starts, and where each of its members does. */
  readonly #places = new WeakMap<object, { start: number; members: Map<unknown, number> }>();

  constructor(text: string) {
    const strict = parsed(text);
    const lenient = strict.error ? parsed(withQuotesIndented(text)) : strict;
    const { document, lines, error } = lenient.error ? strict : lenient;
    this.#lines = lines;
    if (error) throw new LineFault(this.#lineOf(error.pos[0]), `${error.message}. ${QUOTING}`);
    this.#keepAsTyped(document.contents);
    this.value = document.toJS({ maxAliasCount: 10_000 });
    this.#notePlaces(document.contents, this.value);
  }

  /** The line of the deepest part along the path that is written. */
  lineAt(path: PropertyKey[], root = this.value): number {
    let [value, offset] = [root, this.#places.get(root as object)?.start ?? 0];
    for (const key of path) {
      offset = this.#places.get(value as object)?.members.get(key) ?? offset;
      value = (value as Record<PropertyKey, unknown> | undefined)?.[key];
    }
    return this.#lineOf(offset);
  }

  #lineOf(offset: number): number {
    return this.#lines.linePos(offset).line;
  }

  /** The stored value `01` is not the number 1, nor is the release `1.10` the number 1.1. */
  #keepAsTyped(node: unknown): void {
    if (isScalar(node) && typeof node.value === 'number') node.value = node.source;
    if (isSeq(node)) for (const item of node.items) this.#keepAsTyped(item);
    if (!isMap(node)) return;
    const seen = new Set<unknown>();
    for (const { key, value } of node.items) {
      if (isScalar(key) && typeof key.value !== 'symbol') {
        key.value = key.source ?? key.value;
        if (seen.has(key.value)) this.repeatedKeyLine ??= this.#lineOf(key.range![0]);
        seen.add(key.value);
      }
      this.#keepAsTyped(value);
    }
  }

  #notePlaces(node: unknown, value: unknown): void {
    if (!(isMap(node) || isSeq(node)) || typeof value !== 'object' || value === null) return;
    const startOf = (part: unknown): number => (isNode(part) && (part as Node).range?.[0]) || 0;
    const members = new Map<unknown, number>();
    this.#places.set(value, { start: startOf(node), members });
    const parts = isSeq(node)
      ? node.items.map((item, at) => ({ key: at, start: item, item }))
      : node.items.map(({ key, value: item }) => ({ key: String(key), start: key, item }));
    for (const { key, start, item } of parts) {
      members.set(key, startOf(start));
      this.#notePlaces(item, (value as Record<PropertyKey, unknown>)[key]);
    }
  }
}
