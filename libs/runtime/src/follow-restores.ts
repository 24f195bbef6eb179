import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@hintgate/protocol';
import type { Config } from './config/load';
import type { Gateway } from './gateway';

const RETRY_MS = 1000;

/**
 * A gateway that starts afresh when a backup is restored into its store, so that no cache or index
 * outlives what it was made from. Doors hold one object, whose prototype is the gateway in force.
 */
export function followRestores(
  first: Gateway,
  start: (config: Config) => Promise<Gateway>,
): Gateway {
  let current = first;
  let closing = false;
  let replacing: Promise<void> | undefined;
  const gateway = Object.create(first) as Gateway;

  async function replace(): Promise<void> {
    const old = current;
    while (!closing && current === old) {
      try {
        current = await start(old.config);
      } catch (error) {
        old.log.error({ error: messageOf(error) }, 'Cannot start on the restored store');
        await sleep(RETRY_MS);
      }
    }
    if (current === old) return;
    if (old.access.keyed) current.access.requireKeys();
    Object.setPrototypeOf(gateway, current);
    current.log.info({}, 'Now serving the restored store');
    await old.close().catch((error: unknown) => {
      old.log.warn({ error: messageOf(error) }, 'What served the old store did not close');
    });
    follow();
  }

  function follow(): void {
    void current.access.restored.then(() => (replacing = replace()));
  }

  follow();
  gateway.close = async () => {
    closing = true;
    await replacing;
    await current.close();
  };
  return gateway;
}
