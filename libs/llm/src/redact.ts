/** A shorter key is a placeholder, such as "ollama", which a model may well say. */
const SHORTEST_IN_REPLIES = 16;
const SHORTEST_IN_ERRORS = 6;

/** Keeps a provider's key out of what the provider sends back, however that is split into chunks. */
export class Redactor {
  readonly #key: string | undefined;
  #held = '';

  constructor(key = '', isError: boolean) {
    if (key.length >= (isError ? SHORTEST_IN_ERRORS : SHORTEST_IN_REPLIES)) this.#key = key;
  }

  text(text: string): string {
    return this.#key ? text.replaceAll(this.#key, '*'.repeat(this.#key.length)) : text;
  }

  /** An ending that could be the start of the key waits for the next chunk. */
  chunk(chunk: Buffer): Buffer {
    const key = this.#key;
    if (!key) return chunk;
    const text = this.text(this.#held + chunk.toString('latin1'));
    let cut = Math.max(0, text.length - key.length + 1);
    while (!key.startsWith(text.slice(cut))) cut += 1;
    this.#held = text.slice(cut);
    return Buffer.from(text.slice(0, cut), 'latin1');
  }

  rest(): Buffer {
    return Buffer.from(this.#held, 'latin1');
  }
}
