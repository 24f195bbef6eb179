import { HintgateError, isObject, LIMITS, messageOf, type Json } from '@hintgate/protocol';
import { parseExactJson } from '@hintgate/text/exact-json';

const BYTE_ORDER_MARK = '\uFEFF';
const INTEGER_ID = /^-?\d{1,100}$/;

function nestsDeeperThan(value: unknown, levels: number): boolean {
  if (typeof value !== 'object' || value === null) return false;
  if (levels === 0) return true;
  if (Array.isArray(value)) return value.some((entry) => nestsDeeperThan(entry, levels - 1));
  for (const key in value) {
    if (nestsDeeperThan((value as Record<string, unknown>)[key], levels - 1)) return true;
  }
  return false;
}

/** An id goes back as it came, so a long one stays a number. */
function withNumericIds(exact: unknown, rounded: unknown): unknown {
  const originals = [rounded].flat();
  [exact].flat().forEach((message, at) => {
    if (!isObject(message) || typeof message.id !== 'string') return;
    const wasNumber = typeof (originals[at] as { id: unknown }).id === 'number';
    if (wasNumber && INTEGER_ID.test(message.id)) message.id = BigInt(message.id);
  });
  return exact;
}

export function bodyTooLarge(): HintgateError {
  const message = `The body is larger than ${LIMITS.bodyBytes / 2 ** 20} MB. Send it in parts.`;
  return new HintgateError('request', 'body_too_large', message);
}

export function parseBody(given: string): unknown {
  const text = given.startsWith(BYTE_ORDER_MARK) ? given.slice(1) : given;
  let body: Json;
  try {
    body = JSON.parse(text);
  } catch (error) {
    throw new HintgateError('parse', 'parse_error', `The body is not JSON: ${messageOf(error)}`);
  }
  if (nestsDeeperThan(body, LIMITS.nesting)) {
    throw new HintgateError(
      'request',
      'too_deep',
      `The body nests more than ${LIMITS.nesting} levels deep.`,
    );
  }
  const exact = parseExactJson(text, body);
  return exact === body ? body : withNumericIds(exact, body);
}
