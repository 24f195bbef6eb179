import { LOCAL_CALLER, type Caller, type Logger } from '@hintgate/protocol';
import { callerOfKey, hashOfKey, KEY_PREFIX, unauthenticated, type KnownCaller } from './callers';
import type { AccessSettings, JwtSettings } from './settings';
import type { StoredKeys } from './stored-keys';
import type { TokenVerifier } from './tokens';

const JWT_FORM = /^[\w-]+\.[\w-]+\.[\w-]*$/;
const REMEMBERED_HEADERS = 10_000;

type Found = Caller | Promise<Caller>;

/** Tells who is calling from the Authorization header. */
export class Identity {
  /** Once true it stays true, so that taking the last key away never opens a running gateway. */
  keyed = false;
  jwt: JwtSettings | undefined;
  #configured = new Map<string, KnownCaller>();
  #verifier: TokenVerifier | undefined;
  /** Saves hashing a key on each request. */
  readonly #ofHeader = new Map<string, { caller: KnownCaller; stored: boolean }>();

  constructor(
    private readonly stored: StoredKeys,
    private readonly log: Logger,
  ) {}

  configure({ keys, jwt }: Pick<AccessSettings, 'keys' | 'jwt'>): void {
    this.#configured = new Map(
      keys.map((entry) => [hashOfKey(entry.key), callerOfKey(hashOfKey(entry.key), entry)]),
    );
    if (JSON.stringify(jwt) !== JSON.stringify(this.jwt)) {
      this.jwt = jwt;
      this.#verifier = undefined;
    }
    this.keysChanged();
  }

  keysChanged(): void {
    this.#ofHeader.clear();
    if (this.#configured.size > 0 || this.jwt || this.stored.anyMade) this.keyed = true;
    else if (this.keyed)
      this.log.warn({}, 'No key is left, so every request is refused. Add one, or restart');
  }

  identify(header: string | undefined): Found {
    if (!header) return this.#nobody();
    const known = this.#ofHeader.get(header);
    if (known && (!known.stored || this.stored.current)) return known.caller;
    if (!/^bearer /i.test(header)) return this.#nobody();

    const secret = header.slice(7).trim();
    const isToken = this.jwt && JWT_FORM.test(secret);
    const hash = hashOfKey(secret);
    const configured = this.#configured.get(hash);
    if (configured) return this.#remember(header, configured, false);
    if (isToken) return this.#ofToken(secret);
    if (!secret.startsWith(KEY_PREFIX)) return this.keyed ? wrongKey() : LOCAL_CALLER;

    const ofStoredKey = (): Caller =>
      this.#remember(header, this.stored.callers.get(hash) ?? wrongKey(), true);
    // A key that is not known here may have been made a moment ago.
    return this.stored.current && this.stored.callers.has(hash)
      ? ofStoredKey()
      : this.stored.refresh().then(ofStoredKey);
  }

  #nobody(): Caller {
    if (!this.keyed) return LOCAL_CALLER;
    throw unauthenticated('missing_key', 'Send a key in the header "Authorization: Bearer KEY".');
  }

  #remember(header: string, caller: KnownCaller, stored: boolean): Caller {
    if (this.#ofHeader.size >= REMEMBERED_HEADERS) this.#ofHeader.clear();
    this.#ofHeader.set(header, { caller, stored });
    return caller;
  }

  #ofToken(token: string): Found {
    if (this.#verifier) return this.#verifier(token);
    return import('./tokens').then(({ tokenVerifier }) =>
      this.jwt ? (this.#verifier ??= tokenVerifier(this.jwt, this.log))(token) : wrongKey(),
    );
  }
}

function wrongKey(): never {
  throw unauthenticated(
    'invalid_key',
    'This key is wrong or was revoked. "hintgate keys create NAME" makes a new one.',
  );
}
