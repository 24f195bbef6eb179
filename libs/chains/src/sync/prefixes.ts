import type { ChainStore, KnownPrefix, Scope } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { Pace } from '@hintgate/text/pace';
import type { Held } from './match';

/** The first objects of a conversation, by which it is known when no chain is named. */
export interface Prefix {
  length: number;
  /** A digest of the system messages, and one of all the others. */
  system: string;
  talk: string;
  hasReply: boolean;
}

/** How far from its end a conversation may differ from every stored one, and still be known. */
const PREFIXES_TRIED = 64;
/** Most calls add a message or two, so these are looked for first. */
const LIKELY_PREFIXES = 4;

export const emptyPrefix = (inheritFrom = ''): Prefix => ({
  length: 0,
  system: '',
  talk: inheritFrom,
  hasReply: false,
});

export function extended(prefix: Prefix, { role, likeness }: Held): Prefix {
  const field = role === 'system' ? 'system' : 'talk';
  return {
    ...prefix,
    length: prefix.length + 1,
    hasReply: prefix.hasReply || role === 'assistant',
    [field]: digest(prefix[field] + likeness),
  };
}

/** The longest prefixes of the conversation, with the whole of it first. */
export async function prefixesOf(held: Held[], start: Prefix): Promise<[Prefix, ...Prefix[]]> {
  const pace = new Pace();
  const prefixes: [Prefix, ...Prefix[]] = [start];
  for (const each of held) {
    if (pace.due) await pace.pause();
    if (prefixes.unshift(extended(prefixes[0], each)) > PREFIXES_TRIED) prefixes.pop();
  }
  return prefixes;
}

/** The same opening begins a new conversation once the chain that it inherits has grown. */
export const digestOf = (
  { system, talk, hasReply }: Prefix,
  inheritedHead?: string | null,
): string => digest([system, talk, hasReply ? undefined : inheritedHead]);

export async function longestKnown(
  store: ChainStore,
  scope: Scope,
  held: Held[],
  prefixes: Prefix[],
  inheritedHead: string | null | undefined,
): Promise<(KnownPrefix & { prefix: Prefix }) | undefined> {
  const exactly = (prefix: Prefix): string => digestOf(prefix, inheritedHead);
  const lastReply = prefixes.filter(({ length }) => held[length - 1]?.role === 'assistant');
  const attempts: [Prefix[], (prefix: Prefix) => string][] = [
    [prefixes.slice(0, LIKELY_PREFIXES), exactly],
    [prefixes.slice(LIKELY_PREFIXES), exactly],
    // Failing those, it may be a known conversation under a new system prompt.
    [lastReply.slice(0, 1), ({ talk }) => talk],
  ];
  for (const [some, nameOf] of attempts) {
    const digests = some.map(nameOf);
    const found = digests.length > 0 ? await store.findPrefixes(scope, digests) : [];
    for (const [at, wanted] of digests.entries()) {
      const known = found.find((each) => each.digest === wanted);
      if (known) return { ...known, prefix: some[at]! };
    }
  }
  return undefined;
}
