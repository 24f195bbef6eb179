import type { LinkWeakness } from '@hintgate/protocol';
import { isLocal, isSocket, type Address, type Endpoint } from './address';
import type { TlsMode } from './tls';

/** One way to a server. */
export interface Route extends Endpoint {
  encrypted: boolean;
}

/** What is worth trying after a failure. A refused password ends the search, as it does in psql. */
export type NextTry = 'other_encryption' | 'other_host' | 'nothing';

const ENCRYPTIONS: Record<TlsMode['use'], boolean[]> = {
  disable: [false],
  allow: [false, true],
  prefer: [true, false],
  require: [true],
};

/** For this long, a server that refused the first choice of encryption is not asked for it again. */
const FALLBACK_MS = 60_000;

export function weaknessOf(
  { host, encrypted }: Omit<Route, 'port'>,
  { verify }: TlsMode,
): LinkWeakness | undefined {
  if (isSocket(host) || (encrypted && verify === 'host')) return undefined;
  const unverified = verify === 'nothing' ? 'verification' : 'host_verification';
  return { lacks: encrypted ? unverified : 'encryption', local: isLocal(host) };
}

/**
 * Finds a route that works. It stays with a host until that fails, because a version that one
 * server confirmed says nothing of the rows on another.
 */
export class Routes {
  #last: Route | undefined;
  #fallbackUntil = 0;

  constructor(
    private readonly address: Address,
    private readonly nextTry: (error: Error) => NextTry,
  ) {}

  /** Of the route that last worked. */
  get weakness(): LinkWeakness | undefined {
    return this.#last && weaknessOf(this.#last, this.address.tls);
  }

  async connect<Connection>(open: (route: Route) => Promise<Connection>): Promise<Connection> {
    let failure: unknown;
    for (const endpoint of this.#endpoints()) {
      for (const [tries, encrypted] of this.#encryptions(endpoint).entries()) {
        const route = { ...endpoint, encrypted };
        try {
          const connection = await open(route);
          this.#last = route;
          if (tries > 0) this.#fallbackUntil = performance.now() + FALLBACK_MS;
          return connection;
        } catch (error) {
          failure = error;
          const next = this.nextTry(error as Error);
          if (next === 'nothing') throw error;
          if (next === 'other_host') break;
        }
      }
    }
    throw failure;
  }

  #isLast({ host, port }: Endpoint): boolean {
    return host === this.#last?.host && port === this.#last.port;
  }

  #endpoints(): Endpoint[] {
    return this.address.endpoints.toSorted((a, b) => +this.#isLast(b) - +this.#isLast(a));
  }

  #encryptions(endpoint: Endpoint): boolean[] {
    if (isSocket(endpoint.host)) return [false];
    const usual = ENCRYPTIONS[this.address.tls.use];
    const remembered = this.#isLast(endpoint) && performance.now() < this.#fallbackUntil;
    return remembered && usual[0] !== this.#last?.encrypted ? usual.toReversed() : usual;
  }
}
