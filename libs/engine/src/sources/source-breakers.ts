import {
  HintgateError,
  Span,
  type BreakerState,
  type Operation,
  type SourceState,
  type Work,
} from '@hintgate/protocol';
import { LRUCache } from 'lru-cache';
import { Breaker } from './breaker';

/** A database's operations on a statement or a table, which may fail while the database is well. */
const ON_CHOSEN_DATA = new Set<Operation>(['query', 'sample', 'estimates', 'profile']);
const CALLERS_KEPT = 1000;

/**
 * The breakers of one source. What a caller chose to ask may be the cause of a fault, so only
 * operations that take nothing from a caller count against the breaker that all callers share.
 */
export class SourceBreakers {
  readonly #shared: Breaker;
  /** A hint's source has no such operation to judge it by, so each caller has a breaker for it. */
  readonly #ofCallers = new LRUCache<string, Breaker>({
    max: CALLERS_KEPT,
    memoMethod: () => new Breaker(this.source),
  });
  #lastUsed: Breaker | undefined;
  /** A refusal such as HTTP 404 is no fault to a breaker, but it is no sign of health either. */
  #lastResolve: 'working' | 'failing' | undefined;

  constructor(
    private readonly source: string,
    private readonly checkVersion: (span: Span) => Promise<unknown>,
  ) {
    this.#shared = new Breaker(source);
  }

  /** What the source's latest caller met. */
  get state(): BreakerState {
    const state = this.#lastUsed?.state ?? 'closed';
    return state === 'closed' ? this.#shared.state : state;
  }

  get health(): SourceState {
    if (this.state !== 'closed') return 'cut_off';
    const shared = this.#shared.health;
    return shared === 'failing' ? shared : (this.#lastResolve ?? shared);
  }

  run<T>(op: Operation, { owner }: Work, send: () => Promise<T>): Promise<T> {
    if (op === 'resolve') return this.#resolve(owner, send);
    if (!ON_CHOSEN_DATA.has(op)) return this.#shared.run(send);
    // If the database is really down, this check fails too, and that is the fault that counts.
    return this.#shared.run(
      send,
      () => void this.checkVersion(new Span('check source')).catch(() => {}),
    );
  }

  async #resolve<T>(owner: string, send: () => Promise<T>): Promise<T> {
    try {
      const value = await (this.#lastUsed = this.#ofCallers.memo(owner)).run(send);
      this.#lastResolve = 'working';
      return value;
    } catch (error) {
      if (!(error instanceof HintgateError && error.kind === 'cancelled'))
        this.#lastResolve = 'failing';
      throw error;
    }
  }
}
