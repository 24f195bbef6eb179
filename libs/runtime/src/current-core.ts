import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, type Logger } from '@hintgate/protocol';
import type { Config } from './config/load';
import { openCore, type Core } from './core';

const RETRY_MS = 1000;

/** The core and the config in force. An edit changes the config, and a restore replaces the core. */
export class CurrentCore {
  config: Config;
  #lastChange: Promise<unknown> = Promise.resolve();
  #replacing: Promise<void> | undefined;
  #closed = false;

  /** Every core is opened with `first`, since the store and Redis change only at the next start. */
  constructor(
    public core: Core,
    private readonly first: Config,
    private readonly log: Logger,
  ) {
    this.config = first;
  }

  /** Throws, and changes nothing, if the config cannot be applied. */
  configure(next: Config): Promise<void> {
    return this.#inTurn(async () => {
      await this.core.configure(next);
      this.config = next;
    });
  }

  narrowTo(next: Config): Promise<void> {
    return this.#inTurn(() => {
      this.core.narrowTo(next);
      this.config = next;
    });
  }

  /** Starts on a new core, unless that is under way. A failure is logged, and may be asked again. */
  replace(): void {
    if (this.#closed) return;
    this.#replacing ??= this.#replace()
      .catch((error: unknown) => {
        this.log.error({ error: messageOf(error) }, 'Cannot start on the restored store');
        return sleep(RETRY_MS);
      })
      .finally(() => (this.#replacing = undefined));
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#replacing;
    await this.core.close();
  }

  async #replace(): Promise<void> {
    const [old, next] = [this.core, await openCore(this.first, this.log)];
    try {
      await this.#inTurn(async () => {
        await next.configure(this.config);
        this.core = next;
      });
      this.log.info({}, 'Now serving the restored store');
    } finally {
      await (this.core === next ? old : next).close().catch((error: unknown) => {
        this.log.warn({ error: messageOf(error) }, 'What served the old store did not close');
      });
    }
  }

  /** Changes run one at a time, or an edit could land on a core that is being replaced. */
  #inTurn(change: () => void | Promise<void>): Promise<void> {
    const done = this.#lastChange.then(change);
    this.#lastChange = done.catch(() => {});
    return done;
  }
}
