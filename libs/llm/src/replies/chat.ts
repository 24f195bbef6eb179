import { isObject, type TokenUsage } from '@hintgate/protocol';
import type { Fields } from '../request';
import { countOf, fieldsOf, joined, objectsIn, type ReplyReader } from './reader';

/** Some servers repeat these in every chunk. Any other string arrives in pieces. */
const WHOLE_FIELDS = ['role', 'id', 'type', 'name'];

function merge(into: Fields, delta: Fields): void {
  for (const [field, value] of Object.entries(delta)) {
    if (value === null || field === '__proto__') continue;
    const before = Object.hasOwn(into, field) ? into[field] : undefined;
    if (WHOLE_FIELDS.includes(field)) into[field] = value || before;
    else if (typeof value === 'string') into[field] = joined(before, value);
    else if (Array.isArray(value) && Array.isArray(before)) before.push(...value);
    else if (isObject(value) && isObject(before)) merge(before, value);
    else into[field] = value;
  }
}

/** Of several choices, the first is the one that is stored. */
const firstChoice = ({ choices }: Fields): Fields =>
  objectsIn(choices).find(({ index }) => !index) ?? {};

/** OpenAI's chat completions. */
export class ChatReader implements ReplyReader {
  messages: unknown[] | undefined;
  usage: TokenUsage | undefined;
  readonly #message: Fields = { role: 'assistant', content: null };
  readonly #calls: Fields[] = [];
  readonly #callAt = new Map<unknown, Fields>();
  #state: 'open' | 'finished' | 'failed' = 'open';

  event(chunk: Fields): void {
    this.#count(chunk);
    const { delta, finish_reason } = firstChoice(chunk);
    const { tool_calls, ...said } = fieldsOf(delta);
    merge(this.#message, said);
    for (const { index, ...piece } of objectsIn(tool_calls))
      merge(this.#callOf(index, piece), piece);
    if (chunk.error || finish_reason === 'error') this.#state = 'failed';
    else if (finish_reason && this.#state === 'open') this.#state = 'finished';
  }

  end(): void {
    if (this.#state !== 'finished') return;
    const calls = this.#calls;
    this.messages = [{ ...this.#message, ...(calls.length > 0 && { tool_calls: calls }) }];
  }

  body(body: Fields): void {
    this.#count(body);
    const { message } = firstChoice(body);
    if (isObject(message)) this.messages = [message];
  }

  /** Some servers give no index, or the same to every call. A name with a new id then begins one. */
  #callOf(index: unknown, { id, function: called }: Fields): Fields {
    const key = index ?? (id || undefined);
    const open = key === undefined ? this.#calls.at(-1) : this.#callAt.get(key);
    const isAnother = id && open?.id && id !== open.id && fieldsOf(called).name;
    if (open && !isAnother) return open;
    const call = {};
    this.#calls.push(call);
    this.#callAt.set(key, call);
    return call;
  }

  #count({ usage }: Fields): void {
    if (!isObject(usage)) return;
    const details = fieldsOf(usage.prompt_tokens_details);
    this.usage = {
      input: countOf(usage.prompt_tokens),
      output: countOf(usage.completion_tokens),
      cache_read: countOf(details.cached_tokens),
      cache_write: countOf(details.cache_write_tokens),
    };
  }
}
