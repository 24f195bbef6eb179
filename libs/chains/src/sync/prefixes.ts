import { createHash, type Hash } from 'node:crypto';
import type { ChainStore, KnownPrefix, Scope } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import type { Held } from './match';

/** How far from its end a conversation may differ from every stored one, and still be known. */
const PREFIXES_TRIED = 64;
/** Most calls add a message or two, so these are looked for first. */
const LIKELY_PREFIXES = 3;

const likenessesOf = (held: Held[]): string => held.map(({ likeness }) => likeness).join('');

/** The first objects of a conversation, by which it is known when no chain is named. */
export class Prefix {
  private constructor(
    readonly length: number,
    readonly hasReply: boolean,
    /** The same opening begins a new conversation once the chain that it inherits has grown. */
    private readonly inheritedHead: string | null | undefined,
    private readonly system: string,
    private readonly talk: Hash,
  ) {}

  /** Each model inherits a view of its own, so two that say the same are still two conversations. */
  static empty(inherits?: { chain: string; head: string | null; model?: string }): Prefix {
    const talk = createHash('sha256').update(digest([inherits?.chain, inherits?.model]));
    return new Prefix(0, false, inherits?.head, '', talk);
  }

  extendedBy(held: Held[]): Prefix {
    return new Prefix(
      this.length + held.length,
      this.hasReply || held.some(({ role }) => role === 'assistant'),
      this.inheritedHead,
      held.reduce(
        (before, { role, likeness }) => (role === 'system' ? digest(before + likeness) : before),
        this.system,
      ),
      this.talk.copy().update(likenessesOf(held.filter(({ role }) => role !== 'system'))),
    );
  }

  /** Names all but its system messages. */
  get talkDigest(): string {
    return digest(this.talk.copy().digest('base64'));
  }

  get digest(): string {
    return digest([this.system, this.talkDigest, this.hasReply ? undefined : this.inheritedHead]);
  }
}

/** The prefixes from this length on, the longest first. */
function prefixesFrom(shortest: number, held: Held[], empty: Prefix): [Prefix, ...Prefix[]] {
  const prefixes: [Prefix, ...Prefix[]] = [empty.extendedBy(held.slice(0, shortest))];
  for (const each of held.slice(shortest)) prefixes.unshift(prefixes[0].extendedBy([each]));
  return prefixes;
}

export interface Recognition {
  whole: Prefix;
  /** The longest of its prefixes that was seen before, and where. */
  best: (KnownPrefix & { length: number }) | undefined;
}

export async function longestKnown(
  store: ChainStore,
  scope: Scope,
  held: Held[],
  empty: Prefix,
): Promise<Recognition> {
  const lastPrefixes = (count: number): [Prefix, ...Prefix[]] =>
    prefixesFrom(Math.max(0, held.length - count + 1), held, empty);
  const exactly = ({ digest: name, length }: Prefix): [string, number] => [name, length];

  async function firstKnown(tried: [string, number][]): Promise<Recognition['best']> {
    const lengths = new Map(tried);
    const found = await store.findPrefixes(scope, [...lengths.keys()]);
    for (const [name, length] of lengths) {
      const known = found.find((each) => each.digest === name);
      if (known) return { ...known, length };
    }
    return undefined;
  }

  const sinceReply = held.length - held.findLastIndex(({ role }) => role === 'assistant');
  const likely = lastPrefixes(Math.min(PREFIXES_TRIED, Math.max(LIKELY_PREFIXES, sinceReply)));
  // Failing those, it may be a known conversation under a new system prompt.
  const answered = likely.find(({ length }) => held[length - 1]?.role === 'assistant');
  const tried = likely.map(exactly);
  if (answered) tried.push([answered.talkDigest, answered.length]);
  const mayBeOlder = likely.length < Math.min(PREFIXES_TRIED, held.length);
  const best =
    (await firstKnown(tried)) ??
    (mayBeOlder ? await firstKnown(lastPrefixes(PREFIXES_TRIED).map(exactly)) : undefined);
  return { whole: likely[0], best };
}
