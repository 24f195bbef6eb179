import { LOCAL_CALLER, type Caller, type Logger } from '@hintgate/protocol';
import { callerOfKey, hashOfKey, KEY_PREFIX, unauthenticated, type KnownCaller } from './callers';
import type { AccessSettings, JwtSettings } from './settings';
import type { StoredKeys } from './stored-keys';
import type { TokenVerifier } from './tokens';

const JWT_FORM = /^[\w-]+\.[\w-]+\.[\w-]*$/;

/** Tells who is calling from the Authorization header. */
export class Identity {
  jwt: JwtSettings | undefined;
  #keysRequired = false;
  /** The callers of the config's keys, by the key's hash. */
  #configured = new Map<string, KnownCaller>();
  #verifier: TokenVerifier | undefined;

  constructor(
    private readonly stored: StoredKeys,
    private readonly log: Logger,
  ) {}

  /** Once true it stays true, so that taking the last key away never opens a running gateway. */
  get keyed(): boolean {
    return this.#keysRequired || this.stored.anyMade;
  }

  requireKeys(): void {
    this.#keysRequired = true;
  }

  configure({ keys, jwt }: Pick<AccessSettings, 'keys' | 'jwt'>): void {
    this.#configured = new Map(
      keys.map((entry) => [hashOfKey(entry.key), callerOfKey(hashOfKey(entry.key), entry)]),
    );
    if (JSON.stringify(jwt) !== JSON.stringify(this.jwt)) {
      this.jwt = jwt;
      this.#verifier = undefined;
    }
    if (keys.length > 0 || jwt) this.requireKeys();
    else if (this.keyed && !this.stored.anyMade)
      this.log.warn({}, 'No key is left, so every request is refused. Add one, or restart');
  }

  async identify(header = ''): Promise<Caller> {
    if (!/^bearer /i.test(header)) {
      if (!this.keyed) return LOCAL_CALLER;
      throw unauthenticated('missing_key', 'Send a key in the header "Authorization: Bearer KEY".');
    }
    const secret = header.slice('bearer '.length).trim();
    const hash = hashOfKey(secret);
    const configured = this.#configured.get(hash);
    if (configured) return configured;
    if (this.jwt && JWT_FORM.test(secret)) return this.#ofToken(secret);
    // Some clients insist on a key, so a gateway with none accepts any placeholder.
    if (!secret.startsWith(KEY_PREFIX)) return this.keyed ? wrongKey() : LOCAL_CALLER;
    // A key that is not known here may have been made a moment ago.
    if (!this.stored.current || !this.stored.callers.has(hash)) await this.stored.refresh();
    return this.stored.callers.get(hash) ?? wrongKey();
  }

  async #ofToken(token: string): Promise<Caller> {
    if (this.#verifier) return this.#verifier(token);
    // Most gateways accept no tokens, and start sooner without the library that checks them.
    const { tokenVerifier } = await import('./tokens');
    return this.jwt ? (this.#verifier ??= tokenVerifier(this.jwt, this.log))(token) : wrongKey();
  }
}

function wrongKey(): never {
  throw unauthenticated(
    'invalid_key',
    'This key is wrong or was revoked. "hintgate keys create NAME" makes a new one.',
  );
}
