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
