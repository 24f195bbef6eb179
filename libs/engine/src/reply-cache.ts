import type { Call, ContextResult } from '@hintgate/protocol';
import { firstOfEachSecond } from '@hintgate/text/per-second';
import type { Execution } from './execution';
import type { Task } from './plan';
import type { FragmentCache } from './sources/fragment-cache';

const KEY_CHARS = 8000;
/** "The last seven days" moves even when no source changes. */
const PERIOD_MS = 60 * 60 * 1000;
/** Past this many new replies in a second, only those that have been asked for before are kept. */
const NEW_A_SECOND = 100;
const SEEN_SLOTS = 2 ** 16;

interface Reply {
  result: ContextResult;
  tokens: number | undefined;
  tokensCut: number | undefined;
}

/** A request, and the confirmed versions of all that its reply is made from. */
export interface ReplyName {
  key: string;
  stamp: string;
}

export function replyKey(viewKey: string, params: { explain?: boolean }): string | undefined {
  const key = params.explain ? undefined : viewKey + JSON.stringify(params);
  return key !== undefined && key.length <= KEY_CHARS ? key : undefined;
}

/** Undefined unless every stamp is known. */
export function replyName(
  key: string,
  stamps: Task<string | null>[],
  execution: Execution,
): ReplyName | undefined {
  let stamp = `${Math.floor(Date.now() / PERIOD_MS)}`;
  for (const task of stamps) {
    const { value } = execution.outcomeOf(task);
    if (typeof value !== 'string') return undefined;
    stamp += ` ${value}`;
  }
  return { key, stamp };
}

function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash;
}

/** Finished replies. A flood of questions that never come again does not push out those that do. */
export class ReplyCache {
  readonly #seen = new Int32Array(SEEN_SLOTS);
  readonly #isAmongFirst = firstOfEachSecond(NEW_A_SECOND);

  constructor(private readonly cache: FragmentCache) {}

  get isShared(): boolean {
    return this.cache.shared !== undefined;
  }

  fromMemory({ key, stamp }: ReplyName, call: Call): ContextResult | undefined {
    const reply = this.cache.current<Reply>(key, stamp)?.value;
    call.span.attributes.cache = reply ? 'memory' : 'miss';
    if (call.span.trace)
      call.span.child('cache', { tier: 'memory', hit: reply !== undefined }).end();
    return reply && served(reply, call);
  }

  async fromShared({ key, stamp }: ReplyName, call: Call): Promise<ContextResult | undefined> {
    const fragment = await this.cache.currentShared<Reply>(key, stamp, 0, call.span);
    if (!fragment) return undefined;
    call.span.attributes.cache = 'redis';
    this.cache.remember(key, fragment);
    return served(fragment.value, call);
  }

  keep({ key, stamp }: ReplyName, result: ContextResult, chars: number, { facts }: Call): void {
    if (!this.#admits(key)) return;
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
    const fragment = { value, version: stamp, at: Date.now(), bytes };
    this.cache.remember(key, fragment);
    this.cache.share(key, fragment, false);
  }

  #admits(key: string): boolean {
    if (this.#isAmongFirst(performance.now())) return true;
    const hash = hashOf(key);
    const slot = hash & (SEEN_SLOTS - 1);
    const wasSeen = this.#seen[slot] === hash;
    this.#seen[slot] = hash;
    return wasSeen;
  }
}

/** Frozen, so that a door knows that it may keep the result's JSON for the next time. */
function served({ result, tokens, tokensCut }: Reply, { facts }: Call): ContextResult {
  facts.tokens = tokens;
  facts.tokensCut = tokensCut;
  return Object.freeze(result);
}
