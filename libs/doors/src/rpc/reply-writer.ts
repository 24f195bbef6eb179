/** From this length on, copying bytes costs less than encoding the text again. */
const BYTES_FROM = 2000;

/** `start`, then `value` as JSON, then `end`. The value is `result`, or is made from it. */
type ReplyWriter = (start: string, value: unknown, end: string, result: unknown) => string | Buffer;

/** A frozen result never changes, so the writer keeps its JSON for as long as the result lives. */
export function replyWriter(): ReplyWriter {
  const kept = new WeakMap<object, { value: unknown; json: string | Uint8Array }>();
  return (start, value, end, result) => {
    if (typeof result !== 'object' || result === null || !Object.isFrozen(result))
      return start + JSON.stringify(value) + end;
    let known = kept.get(result);
    if (!known || known.value !== value) {
      const text = JSON.stringify(value);
      known = { value, json: text.length < BYTES_FROM ? text : new TextEncoder().encode(text) };
      kept.set(result, known);
    }
    const { json } = known;
    if (typeof json === 'string') return start + json + end;
    return Buffer.concat([Buffer.from(start), json, Buffer.from(end)]);
  };
}
