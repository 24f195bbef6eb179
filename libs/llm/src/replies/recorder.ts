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

/** Passes a reply on unchanged, and has it stored before its client can see that it has ended. */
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
    for await (const chunk of chunks) {
      if ((bytes += chunk.length) > MOST_BYTES.stream && this.state === 'reading')
        this.state = 'unreadable';
      if (this.state === 'reading') parser.feed(decoder.write(chunk));
      await this.#storeIfWhole();
      yield chunk;
    }
    this.#reader.end?.();
    await this.#storeIfWhole();
  }

  /** The last chunk comes only after the reply is stored. */
  async *body(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
    const held: Buffer[] = [];
    let bytes = 0;
    for await (const chunk of chunks) {
      held.push(chunk);
      if ((bytes += chunk.length) > MOST_BYTES.body) yield* held.splice(0);
    }
    const whole = Buffer.concat(held);
    const parsed = await parseBody(whole.toString()).catch(() => undefined);
    if (parsed) this.#reader.body(fieldsOf(parsed));
    await this.#storeIfWhole();
    yield whole;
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

  async #storeIfWhole(): Promise<void> {
    const { messages } = this.#reader;
    if (!messages || this.state !== 'reading') return;
    this.state = 'stored';
    await this.keep(messages);
  }
}
