import {
  HintgateError,
  methodTable,
  type accessMethods,
  type Caller,
  type Grant,
  type Handlers,
  type JsonObject,
  type Logger,
  type RequestRecord,
  type ResultOf,
  type SharedCounter,
} from '@hintgate/protocol';
import { hasPermission } from '@hintgate/doors/methods/permissions';
import type { Store } from '@hintgate/store/connection';
import { Admission } from './admission';
import { AuditLog } from './audit-log';
import { Identity } from './identity';
import { isLoopback } from './loopback';
import { challengeOf, resourceMetadata } from './protected-resource';
import type { AccessConfig } from './settings';
import { StoredKeys } from './stored-keys';

/** Who may call, how much, and the record of what they did. */
export interface Access {
  /** Whether callers must present a key or a token. */
  readonly keyed: boolean;
  /** Asks for a key from now on, even if there is none. */
  requireKeys(): void;
  /** Throws if a gateway may not listen on this address. */
  allowListening(host: string): void;
  /** Who sent this Authorization header. Rejects with `unauthenticated`. */
  identify(authorization: string | undefined): Promise<Caller>;
  /** The WWW-Authenticate header of a 401, for a gateway reached at `origin`. */
  challenge(origin: string): string;
  /** The protected-resource metadata, where tokens are accepted. */
  metadata(origin: string): JsonObject | undefined;
  /** Throws or rejects where a limit is reached. Each call that is admitted must be released. */
  admit(caller: Caller): Promise<void> | undefined;
  release(caller: Caller): void;
  observe(record: RequestRecord): void;
  handlers: Handlers<typeof accessMethods>;
  configure(config: AccessConfig): void;
  close(): Promise<void>;
}

export interface AccessPorts {
  /** The store in force. It is another one after a restore. */
  store: () => Store;
  /** Where gateways share the counts of rate limits. Without it, each counts alone. */
  counter: () => SharedCounter | undefined;
  /** Called again and again while a backup has replaced the contents of the store in force. */
  onRestored: () => void;
  log: Logger;
}

type ShownGrant = NonNullable<ResultOf<'access.whoami'>['grants']>[number];

function shown({ sources, scopes, providers, chains, documents, admin }: Grant): ShownGrant {
  return {
    sources: [...sources],
    scopes: [...scopes],
    providers: [...providers],
    chains,
    documents,
    admin,
  };
}

export async function startAccess(config: AccessConfig, ports: AccessPorts): Promise<Access> {
  const { store, counter, onRestored, log } = ports;
  const stored = new StoredKeys(store, onRestored);
  const identity = new Identity(stored, log);
  const admission = new Admission(counter);
  const audit = new AuditLog(store, config, log);

  const access: Access = {
    get keyed() {
      return identity.keyed;
    },
    requireKeys: () => identity.requireKeys(),
    allowListening(host) {
      if (identity.keyed || isLoopback(host)) return;
      throw new HintgateError(
        'forbidden',
        'keys_needed',
        `With no keys, Hintgate listens only on loopback, and "${host}" is not that. Run "hintgate keys create NAME", or add "keys" to the config.`,
      );
    },
    identify: (authorization) => identity.identify(authorization),
    challenge: (origin) => challengeOf(identity.jwt, origin),
    metadata: (origin) => identity.jwt && resourceMetadata(identity.jwt, origin),
    admit(caller) {
      if (!stored.restored) return admission.admit(caller);
      const message = 'The gateway is taking on a restored backup. Try again in a moment.';
      const details = { retry_after_ms: 500 };
      throw new HintgateError('busy', 'store_restored', message, details);
    },
    release: (caller) => admission.release(caller),
    observe: (record) => audit.add(record),
    handlers: {
      'access.whoami': (_params, { caller }) => ({
        name: caller.name,
        tenant: caller.tenant,
        ...shown(caller),
        grants: caller.grants?.map(shown),
        keyed: identity.keyed,
        rate_limit: admission.rateOf(caller)?.text,
        methods: Object.entries(methodTable)
          .filter(([, { permission }]) => hasPermission(caller, permission))
          .map(([name]) => name),
      }),
      'audit.list': (params, { caller }) => audit.list(params, caller),
    },
    configure(next) {
      identity.configure(next);
      admission.configure(next.limits);
      audit.configure(next);
    },
    async close() {
      stored.close();
      admission.close();
      await audit.close();
    },
  };
  access.configure(config);
  await stored.refresh().catch(async (error: unknown) => {
    await access.close();
    throw error;
  });
  return access;
}
