import { randomBytes } from 'node:crypto';
import { Deadline, messageOf, type BreakerState, type Logger } from '@hintgate/protocol';
import type { Redis } from 'ioredis';
import { channelOf, connect } from './connection';
import { announce, forget, type Note, type Roll } from './members';

const BEAT_MS = 250;
/** Counted in beats and not in time, so that a pause of this process is not blamed on Redis. */
const BEATS_TO_GIVE_UP = 12;
const RECONNECT_MS = 250;
const FAREWELL_MS = 1000;
/** A slower round trip says too little about Redis's clock. */
const CLOCK_TRIP_MS = 100;

/** One set of connections. Messages may be lost with it, so the next one is a new member. */
export interface Session {
  id: string;
  redis: Redis;
  /** Ends it, and a new one is tried. */
  fail(this: void, error: unknown): void;
}

/** What a gateway or a worker does with its link. */
export interface Party {
  note(): Note;
  /** After each heartbeat. `askedAt` is when it was sent, on the clock of `performance.now()`. */
  heard(roll: Roll, session: Session, askedAt: number): void;
  /** A message on this member's own channel. */
  received?(message: string, session: Session): void;
  lost(): void;
}

/**
 * A process's membership of the team, and the queue's breaker: it opens when a connection closes
 * or a heartbeat goes unanswered, and the first heartbeat of a new session is the probe.
 */
export class Link {
  state: BreakerState = 'half_open';
  /** Redis's clock less this host's. Deadlines travel on Redis's, so hosts need not agree. */
  clockOffset = 0;
  /** Resolves when the first session works or fails. */
  readonly tried: Promise<void>;
  #onTried = (): void => {};
  #session: Session | undefined;
  #subscriber: Redis | undefined;
  #beatsWaited: number | undefined;
  #beatAgain = false;
  #outageLogged = false;
  #retry: NodeJS.Timeout | undefined;
  readonly #ticker = setInterval(() => this.#tick(), BEAT_MS);

  constructor(
    private readonly url: string,
    private readonly role: Note['role'],
    private readonly party: Party,
    private readonly log: Logger,
  ) {
    this.tried = new Promise((resolve) => (this.#onTried = resolve));
    this.#open();
  }

  /** Sends a heartbeat now, or straight after the one that is under way. */
  beat(): void {
    const session = this.#session;
    if (!session) return;
    this.#beatAgain = this.#beatsWaited !== undefined;
    if (!this.#beatAgain) this.#exchange(session).catch(session.fail);
  }

  /** Leaves the team. If Redis cannot be told, another member clears up. */
  async close(): Promise<void> {
    clearInterval(this.#ticker);
    clearTimeout(this.#retry);
    const session = this.#session;
    this.#session = undefined;
    this.party.lost();
    if (!session) return;
    const limit = new Deadline(FAREWELL_MS);
    await limit.race(forget(session.redis, session.id)).catch(() => {});
    limit.release();
    this.#disconnect(session);
  }

  #open(): void {
    const options = { lazyConnect: true, retryStrategy: null };
    const redis = connect(this.url, options);
    const subscriber = connect(this.url, options);
    const session: Session = {
      id: `${this.role}-${randomBytes(6).toString('hex')}`,
      redis,
      fail: (error) => {
        if (this.#session === session) this.#failed(session, error);
      },
    };
    this.#session = session;
    this.#subscriber = subscriber;
    this.#beatsWaited = 0;
    this.state = 'half_open';
    for (const connection of [redis, subscriber]) {
      connection
        .on('error', session.fail)
        .on('close', () => session.fail('The connection closed.'));
    }
    subscriber.on('message', (_channel, message) => this.party.received?.(message, session));
    Promise.all([redis.connect(), subscriber.connect()])
      .then(() => subscriber.subscribe(channelOf(redis, session.id)))
      .then(() => this.#exchange(session))
      .catch(session.fail);
  }

  async #exchange(session: Session): Promise<void> {
    if (this.#session !== session) return;
    this.#beatsWaited = 0;
    const askedAt = performance.now();
    const roll = await announce(session.redis, session.id, this.party.note());
    if (this.#session !== session) return;
    const trip = performance.now() - askedAt;
    if (trip < CLOCK_TRIP_MS) this.clockOffset = Math.round(roll.now + trip / 2 - Date.now());
    if (this.#outageLogged) this.log.info({}, 'Redis is reachable again');
    this.#outageLogged = false;
    this.#beatsWaited = undefined;
    this.state = 'closed';
    this.party.heard(roll, session, askedAt);
    this.#onTried();
    if (this.#beatAgain) this.beat();
  }

  #tick(): void {
    if (this.#beatsWaited === undefined) this.beat();
    else if (++this.#beatsWaited > BEATS_TO_GIVE_UP) this.#session?.fail('It does not answer.');
  }

  #failed(session: Session, error: unknown): void {
    if (!this.#outageLogged)
      this.log.warn({ error: messageOf(error) }, 'Redis cannot be used, and is tried until it can');
    this.#outageLogged = true;
    this.#session = undefined;
    this.state = 'open';
    this.party.lost();
    this.#disconnect(session);
    this.#onTried();
    this.#retry = setTimeout(() => this.#open(), RECONNECT_MS);
  }

  #disconnect({ redis }: Session): void {
    redis.disconnect();
    this.#subscriber?.disconnect();
  }
}
