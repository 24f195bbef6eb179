import { HintgateError, LIMITS } from '@hintgate/protocol';
import { endOfString, isDouble } from './exact-json';
import { Pace } from './pace';

/** The keys and indexes that lead to a value. */
export type JsonPath = readonly (string | number)[];

/** A reading that yields wherever it may pause. */
type Reading<T> = Generator<void, T, void>;

interface ReadOptions {
  maxValues: number;
  /** How many levels deep the text itself stands in its request. */
  level: number;
  /** The value of a number that a double cannot hold. */
  longNumber(digits: string, path: JsonPath): unknown;
}

const SPACE = /[ \t\n\r]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?/y;
const CHARS_BETWEEN_PAUSES = 16_384;

export function tooDeep(): HintgateError {
  const message = `The request nests more than ${LIMITS.nesting} levels deep.`;
  return new HintgateError('request', 'too_deep', message);
}

function tooMany(limit: number, what: string): HintgateError {
  const message = `The request has more than ${limit} ${what}. Send it in parts.`;
  return new HintgateError('request', 'too_many_values', message);
}

/** JSON.parse cannot pause or stop at a limit, and takes a second over 16 MB of small values. */
class JsonReader {
  values = 0;
  #at = 0;
  #pausedAt = 0;
  readonly #path: (string | number)[] = [];

  constructor(
    private readonly text: string,
    private readonly options: ReadOptions,
  ) {}

  *read(): Reading<unknown> {
    const value = yield* this.#value();
    if (this.#peek() !== undefined) throw this.#unexpected();
    return value;
  }

  *#value(): Reading<unknown> {
    const { maxValues, level } = this.options;
    if (++this.values > maxValues) {
      if (level === 0) throw tooMany(maxValues, 'values');
      throw tooMany(LIMITS.jsonTextValues, 'values that are written as JSON text');
    }
    if (this.#at - this.#pausedAt > CHARS_BETWEEN_PAUSES) {
      this.#pausedAt = this.#at;
      yield;
    }
    const first = this.#peek();
    if (first === '"') return this.#string();
    if (first !== '[' && first !== '{') return this.#literal();
    if (level + this.#path.length >= LIMITS.nesting) throw tooDeep();
    this.#at++;
    return yield* first === '[' ? this.#array() : this.#object();
  }

  *#array(): Reading<unknown[]> {
    const array: unknown[] = [];
    while (!this.#takes(']')) {
      if (array.length > 0) this.#expect(',');
      this.#path.push(array.length);
      array.push(yield* this.#value());
      this.#path.pop();
    }
    return array;
  }

  *#object(): Reading<object> {
    const fields: [string, unknown][] = [];
    while (!this.#takes('}')) {
      if (fields.length > 0) this.#expect(',');
      if (fields.length === LIMITS.objectFields)
        throw tooMany(LIMITS.objectFields, 'fields in one object');
      const key = this.#string();
      this.#expect(':');
      this.#path.push(key);
      fields.push([key, yield* this.#value()]);
      this.#path.pop();
    }
    return Object.fromEntries(fields);
  }

  #string(): string {
    if (this.#peek() !== '"') throw this.#unexpected();
    const start = this.#at;
    this.#at = endOfString(this.text, start);
    try {
      return JSON.parse(this.text.slice(start, this.#at)) as string;
    } catch {
      throw new SyntaxError(`The string at position ${start} is not closed or not escaped`);
    }
  }

  #literal(): unknown {
    LITERAL.lastIndex = this.#at;
    const [token] = LITERAL.exec(this.text) ?? [];
    if (token === undefined) throw this.#unexpected();
    this.#at += token.length;
    return isDouble(token) ? JSON.parse(token) : this.options.longNumber(token, this.#path);
  }

  /** The next character that is not white space. */
  #peek(): string | undefined {
    SPACE.lastIndex = this.#at;
    if (SPACE.test(this.text)) this.#at = SPACE.lastIndex;
    return this.text[this.#at];
  }

  #takes(mark: string): boolean {
    const isThere = this.#peek() === mark;
    if (isThere) this.#at++;
    return isThere;
  }

  #expect(mark: string): void {
    if (!this.#takes(mark)) throw this.#unexpected();
  }

  #unexpected(): SyntaxError {
    const what = this.#at < this.text.length ? 'character' : 'end';
    return new SyntaxError(`Unexpected ${what} at position ${this.#at}`);
  }
}

/** Reads a request's body within the limits, and lets other requests run meanwhile. */
export async function readJson(
  text: string,
  longNumber: ReadOptions['longNumber'],
): Promise<unknown> {
  const reading = new JsonReader(text, {
    maxValues: LIMITS.bodyValues,
    level: 0,
    longNumber,
  }).read();
  const pace = new Pace();
  for (;;) {
    const { done, value } = reading.next();
    if (pace.due) await pace.pause();
    if (done) return value;
  }
}

/** Reads the values of one request that arrived as JSON text. Together they share one limit. */
export class JsonTextReader {
  #valuesLeft: number = LIMITS.jsonTextValues;

  /** The value of a string that stands `level` levels deep, or undefined if it is not JSON. */
  read(text: string, level: number): unknown {
    const reader = new JsonReader(text, { maxValues: this.#valuesLeft, level, longNumber: String });
    try {
      for (const reading = reader.read(); ;) {
        const { done, value } = reading.next();
        if (done) return value;
      }
    } catch (error) {
      if (error instanceof SyntaxError) return undefined;
      throw error;
    } finally {
      this.#valuesLeft -= reader.values;
    }
  }
}
