import { once } from 'node:events';
import { Deadline, type BreakerState } from '@hintgate/protocol';
import { circuitBreaker, CircuitState, ConsecutiveBreaker, handleAll } from 'cockatiel';
import type { Redis } from 'ioredis';
import { connect, type RedisAddress } from './connection';

const WAIT_MS = 250;
const FAILURES_TO_OPEN = 3;
const PROBE_AFTER_MS = 1000;
/** A server that takes no data for this long is connected to afresh, which frees what waits. */
const SOCKET_MS = 5000;

/** A connection for what a request can do without. Any fault or delay gives `undefined`. */
export class OptionalRedis {
  readonly redis: Redis;
  /** Resolves once it has connected, or has taken too long to. */
  readonly started: Promise<unknown>;
  readonly #breaker = circuitBreaker(handleAll, {
    breaker: new ConsecutiveBreaker(FAILURES_TO_OPEN),
    halfOpenAfter: PROBE_AFTER_MS,
  });
  readonly #prober: NodeJS.Timeout;

  constructor(address: RedisAddress) {
    this.redis = connect(address, { socketTimeout: SOCKET_MS });
    const signal = AbortSignal.timeout(PROBE_AFTER_MS);
    this.started = once(this.redis, 'ready', { signal }).catch(() => {});
    // An idle gateway would otherwise report an outage that is long over.
    this.#prober = setInterval(() => {
      if (this.#breaker.state === CircuitState.Open) void this.attempt((redis) => redis.ping());
    }, PROBE_AFTER_MS / 4);
  }

  get state(): BreakerState {
    if (this.redis.status !== 'ready' || this.#breaker.state === CircuitState.Open) return 'open';
    return this.#breaker.state === CircuitState.Closed ? 'closed' : 'half_open';
  }

  async attempt<T>(command: (redis: Redis) => Promise<T>): Promise<T | undefined> {
    if (this.redis.status !== 'ready' || this.state === 'half_open') return undefined;
    const deadline = new Deadline(WAIT_MS);
    try {
      return await this.#breaker.execute(() => deadline.race(command(this.redis)));
    } catch {
      return undefined;
    } finally {
      deadline.release();
    }
  }

  close(): void {
    clearInterval(this.#prober);
    this.redis.disconnect();
  }
}
