import { Deadline, type Call, type ContextResult } from '@hintgate/protocol';
import type { Execution } from './execution';
import type { Agreement } from './negotiate';
import { expected } from './outcome';
import type { ContextRequest } from './request';
import type { FragmentCache } from './sources/fragment-cache';

/** With several sources, one that is slow to give its version delays the others no longer. */
const STAMP_WAIT_MS = 50;
const KEY_CHARS = 8000;
/** "The last seven days" moves even when no source changes. */
const PERIOD_MS = 60 * 60 * 1000;

interface Reply {
  result: ContextResult;
  tokens: number | undefined;
  tokensCut: number | undefined;
}

/** Where a request's finished reply is kept, once the version of all that it needs is confirmed. */
export class ReplySlot {
  private constructor(
    private readonly cache: FragmentCache,
    private readonly key: string,
    private readonly stamp: string,
  ) {}

  static async find(
    cache: FragmentCache,
    viewKey: string,
    { stamps, facts }: Agreement,
    request: ContextRequest,
    execution: Execution,
  ): Promise<ReplySlot | undefined> {
    if (!stamps || request.params.explain) return undefined;
    const key = viewKey + JSON.stringify(request.params);
    if (key.length > KEY_CHARS) return undefined;
    const confirmed = execution.run(stamps) ?? Promise.resolve();
    const limit =
      facts.sources.length > 1 || stamps.length > 1 ? new Deadline(STAMP_WAIT_MS) : undefined;
    await (limit ?? request.call.deadline).race(confirmed).catch(expected);
    limit?.release();
    let stamp = `${Math.floor(Date.now() / PERIOD_MS)}`;
    for (const task of stamps) {
      const { value } = execution.outcomeOf(task);
      if (typeof value !== 'string') return undefined;
      stamp += ` ${value}`;
    }
    return new ReplySlot(cache, key, stamp);
  }

  fromMemory(call: Call): ContextResult | undefined {
    const reply = this.cache.current<Reply>(this.key, this.stamp)?.value;
    call.span.attributes.cache = reply ? 'memory' : 'miss';
    if (call.span.trace)
      call.span.child('cache', { tier: 'memory', hit: reply !== undefined }).end();
    return reply && served(reply, call);
  }

  async fromShared(call: Call): Promise<ContextResult | undefined> {
    const fragment = await this.cache.currentShared<Reply>(this.key, this.stamp, 0, call.span);
    if (!fragment) return undefined;
    call.span.attributes.cache = 'redis';
    this.cache.remember(this.key, fragment);
    return served(fragment.value, call);
  }

  keep(result: ContextResult, chars: number, { facts }: Call): void {
    const hints: ContextResult['hints'] = {};
    for (const name in result.hints) {
      const report = result.hints[name];
      if (report?.status !== 'ok') return;
      hints[name] = { ...report, cached: true };
    }
    const value: Reply = {
      result: { ...result, hints },
      tokens: facts.tokens,
      tokensCut: facts.tokensCut,
    };
    const bytes = 300 + chars + (result.prompt?.length ?? 0);
    const fragment = { value, version: this.stamp, at: Date.now(), bytes };
    this.cache.remember(this.key, fragment);
    this.cache.share(this.key, fragment, false);
  }
}

/** Frozen, so that a door knows that it may keep the result's JSON for the next time. */
function served({ result, tokens, tokensCut }: Reply, { facts }: Call): ContextResult {
  facts.tokens = tokens;
  facts.tokensCut = tokensCut;
  return Object.freeze(result);
}
