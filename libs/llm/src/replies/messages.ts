import { isObject, type TokenUsage } from '@hintgate/protocol';
import { parseExactJson } from '@hintgate/text/exact-json';
import type { Fields } from '../request';
import { countOf, fieldsOf, joined, objectsIn, type ReplyReader } from './reader';

function grow(block: Fields, { type: _type, citation, ...delta }: Fields): void {
  if (citation) block.citations = [...objectsIn(block.citations), citation];
  for (const [field, piece] of Object.entries(delta))
    if (typeof piece === 'string') block[field] = joined(block[field], piece);
}

/** A reply that reached its limit may end within a call's input, which then stays empty. */
function finished({ partial_json: json, ...block }: Fields, stopReason: unknown): Fields {
  if (typeof json !== 'string' || !json) return block;
  try {
    return { ...block, input: parseExactJson(json) };
  } catch (error) {
    if (stopReason === 'max_tokens') return block;
    throw error;
  }
}

/** Anthropic's messages. */
export class MessagesReader implements ReplyReader {
  messages: unknown[] | undefined;
  usage: TokenUsage | undefined;
  readonly #blocks = new Map<unknown, Fields>();
  readonly #counts: Fields = {};
  #stopReason: unknown;
  #hasFailed = false;

  event({ type, index, message, content_block, delta, usage }: Fields): void {
    switch (type) {
      case 'message_start':
        for (const [at, block] of objectsIn(fieldsOf(message).content).entries())
          this.#blocks.set(at, block);
        return this.#count(fieldsOf(message).usage);
      case 'content_block_start':
        return void this.#blocks.set(index, fieldsOf(content_block));
      case 'content_block_delta':
        return grow(this.#blocks.get(index) ?? {}, fieldsOf(delta));
      case 'message_delta':
        this.#stopReason = fieldsOf(delta).stop_reason;
        return this.#count(usage);
      case 'error':
        this.#hasFailed = true;
        return;
      case 'message_stop':
        if (this.#hasFailed) return;
        this.body({
          content: [...this.#blocks.values()].map((block) => finished(block, this.#stopReason)),
          stop_reason: this.#stopReason,
        });
    }
  }

  body({ content, stop_reason, usage }: Fields): void {
    this.#count(usage);
    if (!Array.isArray(content)) return;
    this.messages = content.length > 0 ? [{ role: 'assistant', content, stop_reason }] : [];
  }

  /** Anthropic counts cached input apart from the rest, and a later count replaces an earlier one. */
  #count(usage: unknown): void {
    if (!isObject(usage)) return;
    const counts = this.#counts;
    for (const [field, count] of Object.entries(usage))
      if (typeof count === 'number') counts[field] = count;
    const cache_read = countOf(counts.cache_read_input_tokens);
    const cache_write = countOf(counts.cache_creation_input_tokens);
    const input = countOf(counts.input_tokens) + cache_read + cache_write;
    this.usage = { input, output: countOf(counts.output_tokens), cache_read, cache_write };
  }
}
