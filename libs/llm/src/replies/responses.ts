import { isObject, type TokenUsage } from '@hintgate/protocol';
import type { Fields } from '../request';
import { countOf, fieldsOf, objectsIn, type ReplyReader } from './reader';

/** An `incomplete` reply reached a limit, and is all that the model will say. */
const ENDINGS: unknown[] = ['completed', 'incomplete'];

/** OpenAI's Responses. */
export class ResponsesReader implements ReplyReader {
  messages: unknown[] | undefined;
  usage: TokenUsage | undefined;
  /** Some servers leave the output out of their last event. */
  readonly #items: unknown[] = [];

  event({ type, item, response }: Fields): void {
    if (type === 'response.output_item.done') this.#items.push(item);
    const status = /^response\.(completed|incomplete|failed)$/.exec(String(type))?.[1];
    if (status) this.body({ ...fieldsOf(response), status });
  }

  body({ status = 'completed', output, usage }: Fields): void {
    const items = objectsIn(output);
    if (ENDINGS.includes(status)) this.messages = items.length > 0 ? items : this.#items;
    if (!isObject(usage)) return;
    const details = fieldsOf(usage.input_tokens_details);
    this.usage = {
      input: countOf(usage.input_tokens),
      output: countOf(usage.output_tokens),
      cache_read: countOf(details.cached_tokens),
      cache_write: countOf(details.cache_write_tokens),
    };
  }
}
