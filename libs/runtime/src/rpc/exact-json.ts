const LONG_NUMBER = /\d{16}/;
const DIGIT_OR_QUOTE = /"|-?\d[\d.eE+-]*/g;

/** Where the string that opens at `start` ends. A pattern for it would overflow on a long one. */
function endOfString(json: string, start: number): number {
  let at = start + 1;
  while (json[at] !== '"') at += json[at] === '\\' ? 2 : 1;
  return at + 1;
}

/**
 * Valid JSON, with each integer that a double cannot hold put in quotes. That is the form in which
 * Hintgate returns such integers, too.
 */
export function quoteLongIntegers(json: string): string {
  if (!LONG_NUMBER.test(json)) return json;
  let quoted = '';
  let copied = 0;
  DIGIT_OR_QUOTE.lastIndex = 0;
  for (let found; (found = DIGIT_OR_QUOTE.exec(json));) {
    const [token] = found;
    if (token === '"') DIGIT_OR_QUOTE.lastIndex = endOfString(json, found.index);
    else if (/^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token))) {
      quoted += `${json.slice(copied, found.index)}"${token}"`;
      copied = DIGIT_OR_QUOTE.lastIndex;
    }
  }
  return quoted + json.slice(copied);
}
