import {
  LOCAL_CALLER,
  type accessMethods,
  type Caller,
  type Handlers,
  type RequestRecord,
} from '@hintgate/protocol';
import type { Config } from '../config/load';
import type { Services } from '../services';

/** Who may call, how much, and the record of what they did. */
export interface Access {
  /** Whether callers must present a key or a token. */
  readonly keyed: boolean;
  /** Throws if a gateway may not listen on this address. */
  allowListening(host: string): void;
  /** The same object for as long as the grants are the same. Throws `unauthenticated`. */
  identify(authorization: string | undefined): Caller | Promise<Caller>;
  /** The WWW-Authenticate header of a 401, for a gateway reached at `origin`. */
  challenge(origin: string): string;
  admit(caller: Caller): void | Promise<void>;
  release(caller: Caller): void;
  observe(record: RequestRecord): void;
  handlers: Handlers<typeof accessMethods>;
  configure(config: Config): void;
  close(): Promise<void>;
}

export function startAccess(_services: Services): Promise<Access> {
  return Promise.resolve({
    keyed: false,
    allowListening() {},
    identify: () => LOCAL_CALLER,
    challenge: () => 'Bearer',
    admit() {},
    release() {},
    observe() {},
    handlers: {},
    configure() {},
    close: () => Promise.resolve(),
  });
}
