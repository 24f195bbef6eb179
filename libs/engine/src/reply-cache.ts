import type { Call, ContextParams, ContextResult } from '@hintgate/protocol';
import { firstOfEachSecond } from '@hintgate/text/per-second';
import { quickHash } from '@hintgate/text/quick-hash';
import type { Versioned } from './plan-step';
import type { VersionedCache } from './sources/versioned-cache';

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
  version: string;
}

/** The whole request: its caller's offer and every param. Undefined where it is not worth caching. */
export function replyKey(offerKey: string, params: ContextParams): string | undefined {
  const key = params.explain ? undefined : offerKey + JSON.stringify(params);
  return key !== undefined && key.length <= KEY_CHARS ? key : undefined;
}

/** Every version in the values of a plan's input steps. Undefined unless all of them are known. */
export function replyVersion(
  inputs: (Record<string, Versioned> | undefined)[],
): string | undefined {
  const versions = [String(Math.floor(Date.now() / PERIOD_MS))];
  for (const input of inputs) {
    if (!input) return undefined;
    for (const { version } of Object.values(input)) {
      if (version === null) return undefined;
      versions.push(version);
    }
  }
  return JSON.stringify(versions);
}

/** Finished replies. A flood of questions that never come again does not push out those that do. */
export class ReplyCache {
  readonly #seen = new Int32Array(SEEN_SLOTS);
  readonly #isAmongFirst = firstOfEachSecond(NEW_A_SECOND);

  constructor(private readonly cache: VersionedCache) {}

  async find({ key, version }: ReplyName, call: Call): Promise<ContextResult | undefined> {
    const { span } = call;
    const local = this.cache.current<Reply>(key, version);
    if (span.trace) span.child('cache', { tier: 'memory', hit: local !== undefined }).end();
    const entry = local ?? (await this.cache.currentShared<Reply>(key, version, 0, span));
    span.attributes.cache = local ? 'memory' : entry ? 'redis' : 'miss';
    return entry && served(entry.value, call);
  }

  keep({ key, version }: ReplyName, result: ContextResult, chars: number, { facts }: Call): void {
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
    const entry = { value, version, at: Date.now(), bytes };
    this.cache.remember(key, entry);
    this.cache.share(key, entry, false);
  }

  #admits(key: string): boolean {
    if (this.#isAmongFirst(performance.now())) return true;
    const hash = quickHash(key);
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
