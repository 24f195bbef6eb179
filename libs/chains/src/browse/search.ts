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
import { isNotice } from '../units';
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

/** The text around the first word, if it has them all. */
function excerptOf(given: string, words: RegExp[]): string | undefined {
  const text = given.normalize();
  if (!words.every((word) => word.test(text))) return undefined;
  const found = text.search(words[0]!);
  if (found <= CHARS_BEFORE_MATCH) return previewOf(text);
  const { length } = headOf(text, found - CHARS_BEFORE_MATCH);
  const firstSpace = text.slice(length, found).search(/\s/);
  return `…${previewOf(text.slice(length + firstSpace + 1))}`;
}

async function openingOf(listing: Listing): Promise<string> {
  let shown: Entry[] = [];
  let asked: Entry | undefined;
  for (const reach of OPENING_REACH) {
    shown = (await listing.entries(0, reach)).filter((entry) => !isGone(entry));
    asked = shown.find((entry) => entry.role === 'user' && !isNotice(entry));
    if (asked) break;
  }
  const first = asked ?? shown[0];
  return first ? previewOf(wholeText((await listing.path.bodies([first]))[0]!)) : '';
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
    const { path, count } = listing;
    const { key, views, length } = path.state;
    const found = async (match?: FoundChain['match']): Promise<Outcome> => ({
      is: 'found',
      chain: { ...summary, count, preview: await openingOf(listing), match },
    });
    if (this.pace.due) await this.pace.pause();
    const label = `${summary.chain_id}\n${JSON.stringify(Object.values(summary.metadata))}`;
    let outcome: Outcome = { is: 'absent' };
    if (this.words.every((word) => word.test(label.normalize()))) outcome = await found();
    for (
      let index = key === resume.key ? resume.index : 0;
      outcome.is === 'absent' && index < count;
    ) {
      if (this.isSpent) return { is: 'unfinished', at: { ...resume, key, index } };
      const listed = await listing.entries(index, index + AT_ONCE.objects);
      const entries = listed.slice(0, withinBytes(listed, AT_ONCE.bytes).length || 1);
      const match = await this.matchAmong(listing, entries);
      if (match) outcome = await found(match);
      index += entries.length;
    }
    // Counting a filtered fork's objects took a pass over them too.
    if (views.length > 0) this.read.objects += length;
    return outcome;
  }

  /** All of an agent's chains have its system prompt, so a match there would tell none apart. */
  private async matchAmong({ path }: Listing, all: Entry[]): Promise<FoundChain['match']> {
    this.read.objects += all.length;
    const entries = all.filter(({ role }) => role !== 'system');
    for (const [at, body] of (await path.bodies(entries)).entries()) {
      if (this.pace.due) await this.pace.pause();
      const text = wholeText(body);
      this.read.characters += text.length;
      const excerpt = excerptOf(text, this.words);
      if (excerpt !== undefined) return { id: entries[at]!.id, excerpt };
    }
    return undefined;
  }
}

export async function searchChains(
  store: ChainStore,
  listings: Listings,
  scope: Scope,
  { query, limit, cursor }: BrowsingParams<'chain.search'>,
): Promise<ResultOf<'chain.search'>> {
  const words = searchedWords(query);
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
