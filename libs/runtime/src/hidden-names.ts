import type { Database } from '@hintgate/engine/database/database';
import type { HiddenNames, HiddenNameSource } from '@hintgate/protocol';

/** The hidden names of the last config that was applied whole. A broken edit reveals none of them. */
export class ConfiguredHiddenNames implements HiddenNameSource {
  #databases: readonly Database[] | undefined;
  #onConfigured!: () => void;
  readonly #configured = new Promise<void>((resolve) => (this.#onConfigured = resolve));

  configure(databases: readonly Database[]): void {
    this.#databases = databases;
    this.#onConfigured();
  }

  get known(): HiddenNames[] {
    return this.#databases?.map(({ hiddenNames }) => hiddenNames) ?? [];
  }

  get isComplete(): boolean {
    return this.#databases?.every(({ knowsHiddenNames }) => knowsHiddenNames) ?? false;
  }

  async complete(): Promise<void> {
    await this.#configured;
    for (let unread; (unread = this.#databases!.find((one) => !one.knowsHiddenNames));)
      await unread.currentCatalogue().catch(() => {
        throw new Error(
          'A database with "hide" cannot be read. Until its hidden names are known, nothing is sent to the embeddings endpoint.',
        );
      });
  }
}
