import { StringDecoder } from 'node:string_decoder';
import { parseBody } from '@hintgate/doors/rpc/parse-body';
import { HintgateError, type TokenUsage } from '@hintgate/protocol';
import { createParser } from 'eventsource-parser';
import type { ModelApi } from '../routes';
import { ChatReader } from './chat';
import { MessagesReader } from './messages';
import { fieldsOf, type ReplyReader } from './reader';
import { ResponsesReader } from './responses';

const READERS: Record<ModelApi, new () => ReplyReader> = {
  openai: ChatReader,
  'openai-responses': ResponsesReader,
  anthropic: MessagesReader,
};

/** A longer reply still reaches its client, but is not stored. */
const MOST_BYTES = { stream: 128 * 2 ** 20, body: 32 * 2 ** 20 };

const BLANK_LINE = Buffer.from('\n\n');

/** Where the event that starts here ends, or else the chunk does. */
function endOfEvent(chunk: Buffer, start: number): number {
  const blank = chunk.indexOf(BLANK_LINE, start);
  return blank < 0 ? chunk.length : blank + BLANK_LINE.length;
}

/**
 * Passes a reply on unchanged, and has it stored before its client can see that it has ended.
 * If `keep` rejects a whole reply, its end is never passed on.
 */
export class Recorder {
  /** `stored` also stands for a reply that the store refused: `keep` reports that. */
  state: 'reading' | 'stored' | 'unreadable' = 'reading';
  readonly #reader: ReplyReader;

  constructor(
    api: ModelApi,
    private readonly keep: (messages: unknown[]) => Promise<void>,
  ) {
    this.#reader = new READERS[api]();
  }

  get usage(): TokenUsage | undefined {
    return this.#reader.usage;
  }

  get fault(): HintgateError | undefined {
    if (this.state === 'stored') return undefined;
    const message =
      "The provider's reply was not whole, or could not be read, so it was not stored.";
    return new HintgateError('failed', 'reply_not_stored', message);
  }

  async *stream(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const decoder = new StringDecoder();
    const parser = createParser({ onEvent: ({ data }) => this.#read(data) });
    let bytes = 0;
    try {
      for await (const chunk of chunks) {
        if ((bytes += chunk.length) > MOST_BYTES.stream && this.state === 'reading')
          this.state = 'unreadable';
        let at = 0;
        while (this.state === 'reading' && at < chunk.length) {
          const end = endOfEvent(chunk, at);
          parser.feed(decoder.write(chunk.subarray(at, end)));
          if (this.#reader.messages) break;
          at = end;
        }
        // Only the closing event waits for the store.
        const waits = this.state === 'reading' && at < chunk.length;
        if (waits && at > 0) yield chunk.subarray(0, at);
        if (waits) await this.#finish();
        yield waits ? chunk.subarray(at) : chunk;
      }
      this.#reader.end?.();
    } finally {
      await this.#finish();
    }
  }

  /** The last chunk comes only after the reply is stored. */
  async *body(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const held: Buffer[] = [];
    let bytes = 0;
    try {
      for await (const chunk of chunks) {
        held.push(chunk);
        if ((bytes += chunk.length) > MOST_BYTES.body) yield* held.splice(0);
      }
      const parsed = await parseBody(Buffer.concat(held).toString()).catch(() => undefined);
      if (parsed) this.#reader.body(fieldsOf(parsed));
    } finally {
      await this.#finish();
    }
    yield Buffer.concat(held);
  }

  #read(data: string): void {
    try {
      if (data === '[DONE]') this.#reader.end?.();
      else if (data) this.#reader.event(fieldsOf(JSON.parse(data)));
    } catch {
      // An event that cannot be read may have held part of the reply.
      this.state = 'unreadable';
    }
  }

  /** Without a whole reply, the request alone is stored. */
  async #finish(): Promise<void> {
    if (this.state === 'stored') return;
    const messages = this.state === 'reading' ? this.#reader.messages : undefined;
    this.state = messages ? 'stored' : 'unreadable';
    // A broken reply has a fault of its own, which the client should get as it is.
    await (messages ? this.keep(messages) : this.keep([]).catch(() => {}));
  }
}
