import { Deadline, HintgateError } from '@hintgate/protocol';
import { readKeys, readKeysStamp } from '@hintgate/store/access/key-store';
import type { Store } from '@hintgate/store/connection';
import { callerOfKey, type KnownCaller } from './callers';
import type { KeyGrants } from './settings';

const POLL_MS = 250;
/** What was read from the store is trusted for this long, and then not at all. */
export const TRUST_MS = 900;
const WAIT_MS = 3000;

function storeSilent(): HintgateError {
  const message = 'The store does not answer, so this key cannot be checked. Try again shortly.';
  return new HintgateError('unavailable', 'store_unavailable', message);
}

/** Follows the keys that `hintgate keys` has made. */
export class StoredKeys {
  /** The callers of the keys that work, by the key's hash. */
  callers = new Map<string, KnownCaller>();
  /** Whether the store has had a key, even a revoked one, since this process started. */
  anyMade = false;
  #lastStoreId: string | undefined;
  #stamp: string | undefined;
  #trustedUntil = 0;
  #running: Promise<void> = Promise.resolve();
  #queued: Promise<void> | undefined;
  readonly #timer = setInterval(() => void this.#readAgain().catch(() => {}), POLL_MS).unref();

  constructor(
    private readonly store: () => Store,
    private readonly onRestored: () => void,
  ) {}

  /** Whether a backup has replaced the store's contents since it was opened. */
  get restored(): boolean {
    return this.#lastStoreId !== this.store().id;
  }

  /** Whether `callers` was read lately enough to be trusted. */
  get current(): boolean {
    return performance.now() < this.#trustedUntil;
  }

  /** Takes in every change made before this call. Calls that wait together share one read. */
  refresh(): Promise<void> {
    const deadline = new Deadline(WAIT_MS, storeSilent);
    return deadline.race(this.#readAgain()).finally(() => deadline.release());
  }

  close(): void {
    clearInterval(this.#timer);
  }

  #readAgain(): Promise<void> {
    const start = (): Promise<void> => {
      this.#queued = undefined;
      return (this.#running = this.#read());
    };
    return (this.#queued ??= this.#running.then(start, start));
  }

  async #read(): Promise<void> {
    const startedAt = performance.now();
    const { storeId, keys: keysStamp } = await readKeysStamp(this.store());
    const stamp = `${storeId} ${keysStamp}`;
    if (stamp !== this.#stamp) {
      const keys = await readKeys(this.store());
      this.callers = new Map(
        keys
          .filter((key) => key.revoked_at === null)
          .map(({ hash, grants }) => [hash, callerOfKey(hash, JSON.parse(grants) as KeyGrants)]),
      );
      this.anyMade ||= keys.length > 0;
      this.#stamp = stamp;
    }
    this.#trustedUntil = startedAt + TRUST_MS;
    this.#lastStoreId = storeId;
    if (this.restored) this.onRestored();
  }
}
