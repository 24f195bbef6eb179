/** Parts that were started one after another, and are closed in the opposite order. */
export class Closers {
  readonly #parts: { close(): void | Promise<void> }[] = [];

  add<Part extends { close(): void | Promise<void> }>(part: Part): Part {
    this.#parts.push(part);
    return part;
  }

  async close(): Promise<void> {
    for (const part of this.#parts.splice(0).reverse()) await part.close();
  }
}
