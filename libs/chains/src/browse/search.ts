import {
  invalidParams,
  type BrowsingParams,
  type ChainStore,
  type ChainSummary,
  type Entry,
  type FoundChain,
  type ResultOf,
  type Scope,
} from '@hintgate/protocol';
import { searchedWords } from '@hintgate/protocol/searched-words';
import { headOf } from '@hintgate/text/clip';
import { Pace } from '@hintgate/text/pace';
import { withinBytes } from '../measure';
import { isNotice, unitsAround } from '../units';
import { isGone } from '../views';
import type { Listing, Listings } from './listing';
import { previewOf, wholeText } from './text';
import { unlessDeleted } from './unless-deleted';

/** One call reads about this much, and then returns a cursor. */
const MOST = { chains: 200, objects: 20_000, characters: 32 * 2 ** 20 };
const AT_ONCE = { objects: 200, bytes: 8 * 2 ** 20 };
/** The user's first message is looked for among this many objects, the fewer first. */
const OPENING_REACH = [8, 200];
const CHARS_BEFORE_MATCH = 30;

/** Where a search goes on: after a chain of the list and, in the chain with this key, at an object. */
interface Resume {
  after: string | undefined;
  key: number;
  index: number;
}

type Outcome =
  | { is: 'found'; chain: FoundChain }
  | { is: 'absent' }
  | { is: 'unfinished'; at: Resume };

function readCursor(cursor = '~0~0'): Resume {
  const [, after, key, index] = /^([^~]*)~(\d{1,15})~(\d{1,10})$/.exec(cursor) ?? [];
  if (!index) throw invalidParams('bad_cursor', 'Give the cursor that chain.search returned.');
  return { after: after || undefined, key: Number(key), index: Number(index) };
}

const cursorOf = ({ after = '', key, index }: Resume): string => [after, key, index].join('~');

/** The text around the first place that has this word. */
function excerptOf(text: string, word: RegExp): string {
  const found = text.search(word);
  if (found <= CHARS_BEFORE_MATCH) return previewOf(text);
  const { length } = headOf(text, found - CHARS_BEFORE_MATCH);
  const firstSpace = text.slice(length, found).search(/\s/);
  return `…${previewOf(text.slice(length + firstSpace + 1))}`;
}

/** A chain's name and the values of its metadata. */
function labelOf({ chain_id, metadata }: ChainSummary): string {
  const values = Object.values(metadata);
  return [
    chain_id,
    ...values.map((each) => (typeof each === 'string' ? each : JSON.stringify(each))),
  ]
    .join('\n')
    .normalize();
}

/** The user's first message, or else the first object, of those that are not hidden. */
async function openingOf(listing: Listing): Promise<Entry | undefined> {
  let shown: Entry[] = [];
  for (const reach of OPENING_REACH) {
    shown = (await listing.entries(0, reach)).filter((entry) => !isGone(entry));
    const asked = shown.find((entry) => entry.role === 'user' && !isNotice(entry));
    if (asked) return asked;
  }
  return shown[0];
}

/** One call of `chain.search`. It reads the chains themselves, so no copy outlives an erasure. */
class Search {
  private readonly read = { objects: 0, characters: 0 };
  private readonly pace = new Pace();

  constructor(private readonly words: RegExp[]) {}

  get isSpent(): boolean {
    return this.read.objects >= MOST.objects || this.read.characters >= MOST.characters;
  }

  async look(summary: ChainSummary, listing: Listing, resume: Resume): Promise<Outcome> {
    const outcome = (await this.isIn(labelOf(summary)))
      ? await this.found(summary, listing)
      : await this.lookInside(summary, listing, resume);
    // Counting a filtered fork's objects took a pass over them too.
    if (summary.filtered) this.read.objects += summary.length;
    return outcome;
  }

  private async lookInside(
    summary: ChainSummary,
    listing: Listing,
    resume: Resume,
  ): Promise<Outcome> {
    const { key } = listing.path.state;
    for (let index = key === resume.key ? resume.index : 0; index < listing.count;) {
      if (this.isSpent) return { is: 'unfinished', at: { ...resume, key, index } };
      const listed = await listing.entries(index, index + AT_ONCE.objects);
      const entries = listed.slice(0, withinBytes(listed, AT_ONCE.bytes).length || 1);
      const match = await this.matchAmong(listing, entries);
      if (match) return this.found(summary, listing, match);
      index += entries.length;
    }
    return { is: 'absent' };
  }

  private async found(
    summary: ChainSummary,
    listing: Listing,
    match?: FoundChain['match'],
  ): Promise<Outcome> {
    const opening = await openingOf(listing);
    const text = opening ? wholeText((await listing.path.bodies([opening]))[0]!) : '';
    this.read.characters += opening?.traits.bytes ?? text.length;
    return {
      is: 'found',
      chain: { ...summary, count: listing.count, preview: previewOf(text), match },
    };
  }

  /** Each word is a pass over the text, and counts as one. */
  private async isIn(text: string): Promise<boolean> {
    for (const word of this.words) {
      if (this.pace.due) await this.pace.pause();
      this.read.characters += text.length;
      if (!word.test(text)) return false;
    }
    return true;
  }

  /**
   * All of an agent's chains have its system prompt, so a match there would tell none apart.
   * A hidden object is found, so that it can be restored or erased, but is not quoted.
   */
  private async matchAmong({ path }: Listing, all: Entry[]): Promise<FoundChain['match']> {
    this.read.objects += all.length;
    const entries = all.filter(({ role }) => role !== 'system');
    for (const [at, body] of (await path.bodies(entries)).entries()) {
      const text = wholeText(body).normalize();
      if (!(await this.isIn(text))) continue;
      const entry = entries[at]!;
      const isHidden = (await unitsAround(path, [entry]))
        .flat()
        .some(({ status }) => status === 'hidden');
      return { id: entry.id, excerpt: isHidden ? undefined : excerptOf(text, this.words[0]!) };
    }
    return undefined;
  }
}

export async function searchChains(
  store: ChainStore,
  listings: Listings,
  scope: Scope,
  { text, limit, cursor }: BrowsingParams<'chain.search'>,
): Promise<ResultOf<'chain.search'>> {
  const words = searchedWords(text);
  const search = new Search(words);
  let resume = readCursor(cursor);
  const page = await store.list(scope, words.length > 0 ? MOST.chains : limit, resume.after);
  const chains: FoundChain[] = [];
  for (const { summary, cursor: after } of page.chains) {
    if (chains.length === limit || search.isSpent) return { chains, cursor: cursorOf(resume) };
    const outcome = await unlessDeleted(
      store.read({ ...scope, name: summary.chain_id }, async (chain) =>
        search.look(summary, await listings.of(chain), resume),
      ),
    );
    if (outcome?.is === 'unfinished') return { chains, cursor: cursorOf(outcome.at) };
    if (outcome?.is === 'found') chains.push(outcome.chain);
    resume = { ...resume, after };
  }
  return { chains, cursor: page.hasMore ? cursorOf(resume) : undefined };
}
