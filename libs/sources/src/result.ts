import { HintgateError, type Json } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';

/** The most that a hint's source may return, as JSON. */
export const RESULT_BYTES = 8 * 1024 * 1024;

/** The size depends on what was asked, so this error is of a kind that no breaker counts. */
export function resultTooLarge(): HintgateError {
  const message = `The result is larger than ${RESULT_BYTES / 2 ** 20} MB. Ask the source for less.`;
  return new HintgateError('params', 'result_too_large', message);
}

/** How many values are copied in one go. */
const SLICE_VALUES = 5000;

class TooManyValues extends Error {}

/** Undefined for what JSON leaves out, such as a function. */
function sliceAsText(value: unknown): string | undefined {
  let [values, chars] = [0, 0];
  return JSON.stringify(value, (_key, field: unknown) => {
    if (++values > SLICE_VALUES) throw new TooManyValues();
    if (typeof field === 'string' && (chars += field.length) > RESULT_BYTES) throw resultTooLarge();
    return typeof field === 'bigint' ? field.toString() : field;
  });
}

/**
 * What the value would be after crossing the queue, so that both modes give the same. A large one
 * is copied in slices, with other requests running meanwhile.
 */
export async function asJson(whole: unknown): Promise<Json> {
  const pace = new Pace();
  let bytes = 0;
  const count = (text: string): void => {
    if ((bytes += Buffer.byteLength(text)) > RESULT_BYTES) throw resultTooLarge();
  };

  async function copy(value: unknown): Promise<Json | undefined> {
    if (pace.due) await pace.pause();
    let text: string | undefined;
    try {
      text = sliceAsText(value);
    } catch (error) {
      if (!(error instanceof TooManyValues)) throw error;
      const plain = (value as { toJSON?: () => object }).toJSON?.() ?? (value as object);
      return Array.isArray(plain) ? copyList(plain) : copyFields(plain);
    }
    if (text === undefined) return undefined;
    count(text);
    return JSON.parse(text) as Json;
  }

  async function copyList(list: unknown[]): Promise<Json[]> {
    count('[]');
    if (list.length === 1) return [(await copy(list[0])) ?? null];
    const copied: Json[] = [];
    const step = Math.min(Math.ceil(list.length / 10), SLICE_VALUES / 10);
    for (let at = 0; at < list.length; at += step) {
      for (const item of (await copy(list.slice(at, at + step))) as Json[]) copied.push(item);
    }
    return copied;
  }

  async function copyFields(object: object): Promise<Json> {
    const fields: [string, Json][] = [];
    for (const key of Object.keys(object)) {
      const field = await copy(object[key as keyof object]);
      if (field === undefined) continue;
      count(`"${key}":,`);
      fields.push([key, field]);
    }
    return Object.fromEntries(fields);
  }

  return (await copy(whole)) ?? null;
}
