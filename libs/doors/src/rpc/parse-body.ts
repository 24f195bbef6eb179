import { isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { HintgateError, LIMITS, nestsDeeperThan } from '@hintgate/protocol';
import { mayHoldLongNumber } from '@hintgate/text/exact-json';
import { readJson, tooDeep, type JsonPath } from '@hintgate/text/json-reader';

const BYTE_ORDER_MARK = '\uFEFF';
const INTEGER_ID = /^-?\d{1,100}$/;

/** JSON.parse reads this much within milliseconds, and it can pass no limit but that on nesting. */
const SHORT_CHARS = 200_000;

function requireUtf8(bytes: Buffer): Buffer {
  if (!isUtf8(bytes)) throw notJson('it is not encoded as UTF-8.');
  return bytes;
}

/** The text of a body that came in one piece. */
export const bodyTextOf = (bytes: Buffer): string => requireUtf8(bytes).toString();

/** Gathers the bytes of one HTTP body or stdio line. Past the limit it only counts them. */
export class BodyText {
  readonly #chunks: Buffer[] = [];
  readonly #decoder = new StringDecoder();
  #text = '';
  #bytes = 0;

  get isTooLarge(): boolean {
    return this.#bytes > LIMITS.bodyBytes;
  }

  add(chunk: Buffer): void {
    this.#bytes += chunk.length;
    if (this.isTooLarge) return;
    this.#chunks.push(chunk);
    this.#text += this.#decoder.write(chunk);
  }

  text(): string {
    if (this.isTooLarge) throw bodyTooLarge();
    requireUtf8(Buffer.concat(this.#chunks));
    return this.#text;
  }
}

export function bodyTooLarge(): HintgateError {
  const message = `The body is larger than ${LIMITS.bodyBytes / 2 ** 20} MB. Send it in parts.`;
  return new HintgateError('request', 'body_too_large', message);
}

function notJson(cause: string): HintgateError {
  return new HintgateError('parse', 'parse_error', `The body is not JSON: ${cause}`);
}

/** A long number becomes a string of its digits, except an id, which goes back as it came. */
function longNumber(digits: string, path: JsonPath): string | bigint {
  const inMessage = typeof path[0] === 'number' ? path.slice(1) : path;
  const isId = inMessage.length === 1 && inMessage[0] === 'id';
  return isId && INTEGER_ID.test(digits) ? BigInt(digits) : digits;
}

export async function parseBody(given: string): Promise<unknown> {
  const text = given.startsWith(BYTE_ORDER_MARK) ? given.slice(1) : given;
  try {
    if (text.length > SHORT_CHARS || mayHoldLongNumber(text))
      return await readJson(text, longNumber);
    const body: unknown = JSON.parse(text);
    if (nestsDeeperThan(body, LIMITS.nesting)) throw tooDeep();
    return body;
  } catch (error) {
    throw error instanceof SyntaxError ? notJson(error.message) : error;
  }
}
