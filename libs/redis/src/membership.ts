import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { messageOf, type BreakerState, type Logger } from '@hintgate/protocol';
import type { Redis } from 'ioredis';
import { channelOf, connect, isRefusal, type RedisAddress } from './connection';
import { sendHeartbeat, type MemberInfo, type Team } from './members';
import { emptyQueues } from './queues';

const HEARTBEAT_MS = 250;
/** The wait is counted in timer ticks, so that a pause of this process is not blamed on Redis. */
const TICKS_TO_GIVE_UP = 12;
const RECONNECT_MS = 250;
/** A refused command stays refused until someone changes the ACL. */
const AFTER_REFUSAL_MS = 5000;
/** A slower round trip says too little about Redis's clock. */
const CLOCK_TRIP_MS = 100;

/** One pair of connections. Messages may be lost when it ends, so each session has a new id. */
export interface Session {
  id: string;
  redis: Redis;
  /** Ends this session, after which a new one is tried. */
  end(this: void, cause: unknown): void;
}

export interface MembershipOptions extends RedisAddress {
  log: Logger;
  info(): MemberInfo;
  /** Channels to listen on, beside the one that is named after the session. */
  channels?: string[];
  onMessage(message: string, session: Session): void;
  /** `sentAt` is when the heartbeat was sent, on the clock of `performance.now()`. */
  onHeartbeat(team: Team, session: Session, sentAt: number): void;
  onSessionEnd(): void;
}

type State =
  | { kind: 'connecting' | 'connected'; session: Session }
  | { kind: 'waiting'; retry: NodeJS.Timeout }
  | { kind: 'closed' };

/**
 * Keeps a gateway or a worker connected to Redis and known to the others. Heartbeats only say who
 * is there and what they serve: BullMQ decides which worker gets a job.
 */
export class Membership {
  /** Resolves when the first session has connected or failed. */
  readonly started: Promise<void>;
  #state: State = { kind: 'closed' };
  #resolveStarted = (): void => {};
  #wake = (): void => {};
  #since: number | undefined;
  #clockOffset: number | undefined;
  #outageLogged = false;

  constructor(private readonly options: MembershipOptions) {
    this.started = new Promise((resolve) => (this.#resolveStarted = resolve));
    void this.#runSession();
  }

  /** The session, while Redis is answering. */
  get session(): Session | undefined {
    return this.#state.kind === 'connected' ? this.#state.session : undefined;
  }

  get breakerState(): BreakerState {
    if (this.#state.kind === 'connected') return 'closed';
    return this.#state.kind === 'connecting' ? 'half_open' : 'open';
  }

  /** The time on Redis's clock. Deadlines travel on it, so the hosts' clocks need not agree. */
  now(): number {
    return Math.round(performance.now() + (this.#clockOffset ?? 0));
  }

  /** Sends a heartbeat now, or straight after the one that is under way. */
  announce(): void {
    this.#wake();
  }

  close(): void {
    const state = this.#state;
    this.#state = { kind: 'closed' };
    if (state.kind === 'waiting') clearTimeout(state.retry);
    else if (state.kind !== 'closed') state.session.end('This process is closing.');
  }

  async #runSession(): Promise<void> {
    const { url, tls, log } = this.options;
    // BullMQ's workers share this connection, and require commands to wait while it is down.
    const redis = connect({ url, tls }, { enableOfflineQueue: true, maxRetriesPerRequest: null });
    const subscriber = redis.duplicate();
    const controller = new AbortController();
    const { signal } = controller;
    const end = (cause: unknown): void => controller.abort(cause);
    const session = { id: randomBytes(8).toString('hex'), redis, end };
    this.#state = { kind: 'connecting', session };
    for (const connection of [redis, subscriber])
      connection.on('error', end).on('close', () => end('The connection closed.'));
    subscriber.on('message', (_channel, message) => this.options.onMessage(message, session));
    this.#sendHeartbeats(session, subscriber, signal).catch(end);

    await once(signal, 'abort');
    redis.disconnect();
    subscriber.disconnect();
    if ((this.#state as State).kind !== 'closed') {
      const error = messageOf(signal.reason);
      if (!this.#outageLogged)
        log.warn({ error }, 'Redis cannot be used, and is tried until it can');
      this.#outageLogged = true;
      const waitMs = isRefusal(error) ? AFTER_REFUSAL_MS : RECONNECT_MS;
      const retry = setTimeout(() => void this.#runSession(), waitMs);
      this.#state = { kind: 'waiting', retry };
    }
    this.options.onSessionEnd();
    this.#resolveStarted();
  }

  async #sendHeartbeats(session: Session, subscriber: Redis, ended: AbortSignal): Promise<void> {
    let ticksWaited = 0;
    const ticker = setInterval(() => {
      if (++ticksWaited > TICKS_TO_GIVE_UP) session.end('It does not answer.');
      else this.#wake();
    }, HEARTBEAT_MS);
    ended.addEventListener('abort', () => clearInterval(ticker));
    const channels = [session.id, ...(this.options.channels ?? [])];
    await subscriber.subscribe(...channels.map((name) => channelOf(subscriber, name)));

    while (!ended.aborted) {
      const nextIsDue = new Promise<void>((resolve) => (this.#wake = resolve));
      const sentAt = performance.now();
      const team = await this.#heartbeat(session);
      if (ended.aborted) return;
      ticksWaited = 0;
      if (this.#outageLogged) this.options.log.info({}, 'Redis is reachable again');
      this.#outageLogged = false;
      this.#state = { kind: 'connected', session };
      this.options.onHeartbeat(team, session, sentAt);
      this.#resolveStarted();
      await nextIsDue;
    }
  }

  async #heartbeat({ redis, id }: Session): Promise<Team> {
    const sentAt = performance.now();
    try {
      const team = await sendHeartbeat(redis, id, { ...this.options.info(), since: this.#since });
      const trip = performance.now() - sentAt;
      if (trip < CLOCK_TRIP_MS || this.#clockOffset === undefined)
        this.#clockOffset = team.now - (sentAt + trip / 2);
      this.#since ??= team.now;
      return team;
    } catch (error) {
      // A full server lets no worker take a job, so it would stay full for ever.
      if (messageOf(error).includes('OOM ')) await emptyQueues(redis);
      throw error;
    }
  }
}
