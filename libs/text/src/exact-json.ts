import type { Json } from '@hintgate/protocol';

const MAY_HOLD_LONG_NUMBER = /\d[\d.]{15}|\d[eE][+-]?\d{3}/;
const QUOTE_OR_NUMBER = /"|-?\d[\d.eE+-]*/g;

/** The most digits with which a program prints a double. */
const DOUBLE_DIGITS = 17;

function significantDigits(number: string): string {
  const digits = number.replace(/e.*|\D/gi, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  return digits.slice(0, end).replace(/^0+/, '');
}

export const mayHoldLongNumber = (json: string): boolean => MAY_HOLD_LONG_NUMBER.test(json);

/** Whether a double holds this JSON number with no loss. */
export function isDouble(token: string): boolean {
  if (!mayHoldLongNumber(token)) return true;
  const value = Number(token);
  if (/^-?\d+$/.test(token)) return Number.isSafeInteger(value);
  const digits = significantDigits(token);
  if (digits.length > DOUBLE_DIGITS || !Number.isFinite(value)) return false;
  const printed = [String(value), value.toPrecision(digits.length || 1)];
  return printed.some((text) => significantDigits(text) === digits);
}

/** Where the string that opens at `start` ends. A pattern for it would overflow on a long one. */
export function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (at < json.length && json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}

function quoteLongNumbers(json: string): string | undefined {
  let quoted = '';
  let copied = 0;
  QUOTE_OR_NUMBER.lastIndex = 0;
  for (let found; (found = QUOTE_OR_NUMBER.exec(json));) {
    const [token] = found;
    if (token === '"') QUOTE_OR_NUMBER.lastIndex = endOfString(json, found.index);
    else if (!isDouble(token)) {
      quoted += `${json.slice(copied, found.index)}"${token}"`;
      copied = QUOTE_OR_NUMBER.lastIndex;
    }
  }
  return copied === 0 ? undefined : quoted + json.slice(copied);
}

/** Parses JSON. A number that a double cannot hold becomes a string of its digits. */
export function parseExactJson(text: string): Json {
  const rounded: Json = JSON.parse(text);
  const quoted = mayHoldLongNumber(text) ? quoteLongNumbers(text) : undefined;
  return quoted === undefined ? rounded : JSON.parse(quoted);
}
