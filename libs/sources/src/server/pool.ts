import { setTimeout as sleep } from 'node:timers/promises';
import type { Deadline } from '@hintgate/protocol';
import { SessionOutdated, type SessionStatement, type Fetched, type Session } from './session';

const IDLE_MS = 30_000;
const CANCEL_TRIES = 4;
const CANCEL_WAIT_MS = 250;

/** Keeps sessions for reuse. It has no queue, since the source's concurrency cap comes before it. */
export class Pool {
  #idle: Session[] = [];
  /** The fewest idle sessions since the last sweep: that many were not needed. */
  #unneeded = 0;
  #closed = false;
  readonly #connect: () => Promise<Session>;
  readonly #sweeper = setInterval(() => this.#sweep(), IDLE_MS).unref();

  constructor(connect: () => Promise<Session>) {
    this.#connect = connect;
  }

  async run(statement: SessionStatement, deadline: Deadline): Promise<Fetched> {
    for (;;) {
      if (deadline.reason) throw deadline.reason;
      const session = this.#take() ?? (await deadline.race(this.#open(deadline)));
      const running = session.run(statement);
      try {
        return await deadline.race(running);
      } catch (error) {
        // What broke this connection has most likely broken the others, unnoticed as yet.
        if (!session.usable && !deadline.reason) this.dropIdle();
        if (!(error instanceof SessionOutdated)) throw error;
      } finally {
        if (deadline.reason) void abandon(session, running);
        else this.#release(session);
      }
    }
  }

  close(): void {
    this.#closed = true;
    clearInterval(this.#sweeper);
    this.dropIdle();
  }

  dropIdle(): void {
    for (const session of this.#idle.splice(0)) session.close();
  }

  #take(): Session | undefined {
    let session = this.#idle.pop();
    while (session && !session.usable) session = this.#idle.pop();
    this.#unneeded = Math.min(this.#unneeded, this.#idle.length);
    return session;
  }

  #release(session: Session): void {
    if (session.usable && !this.#closed) this.#idle.push(session);
    else session.close();
  }

  async #open(deadline: Deadline): Promise<Session> {
    if (this.#closed) throw new Error('The source has been closed.');
    const session = await this.#connect();
    if (!deadline.reason) return session;
    this.#release(session);
    throw deadline.reason;
  }

  #sweep(): void {
    for (const session of this.#idle.splice(0, this.#unneeded)) session.close();
    this.#unneeded = this.#idle.length;
  }
}

/**
 * A cancel that overtakes its statement is ignored, so it is repeated. One that comes late would
 * stop the next statement, so the session is never reused.
 */
async function abandon(session: Session, running: Promise<unknown>): Promise<void> {
  const ended = Promise.allSettled([running]);
  for (let tries = 0; tries < CANCEL_TRIES; tries++) {
    await session.cancel();
    if (await Promise.race([ended, sleep(CANCEL_WAIT_MS, false, { ref: false })])) break;
  }
  session.close();
}
