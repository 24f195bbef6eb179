import type {
  Body,
  BrowsingParams,
  ChainReader,
  Entry,
  InspectedObject,
  ResultOf,
  Summary,
} from '@hintgate/protocol';
import { mapPaced } from '@hintgate/text/pace';
import { objectOf } from '../formats/context';
import { portableContent } from '../formats/convert';
import { withinBytes } from '../measure';
import { leadOf, unitsAround, type Unit } from '../units';
import { findEntry, isCurrent, isGone } from '../views';
import { failureOf } from '../window/actions';
import type { Listing, Listings } from './listing';

type Params = BrowsingParams<'chain.inspect'>;

/** A provider's own parts become the text that other models get of them, and media loses its bytes. */
function readable(stored: Body): Body {
  const { native: _native, ...body } = stored;
  if (typeof body.content === 'string') return body;
  const content = portableContent(stored).map((part) =>
    part.type === 'image' || part.type === 'file' ? { ...part, data: undefined } : part,
  );
  return { ...body, content: content.length > 0 ? content : body.content };
}

function inspected(entry: Entry, body: Body, unit: Unit, summaries: Summary[]): InspectedObject {
  const [position, index = 0] = entry.traits.answers ?? [];
  const caller = unit.find((each) => each.position === position);
  const others = unit.filter(({ id }) => id !== entry.id);
  const binding = others.find(({ status }) => status === 'locked') ?? others.find(isGone);
  return {
    ...objectOf(entry, readable(body)),
    tokens: entry.tokens,
    answers: caller && { id: caller.id, index, name: caller.traits.calls?.[index]?.name ?? '' },
    failed: (entry.role === 'tool' && failureOf(body) !== undefined) || undefined,
    summarized:
      summaries.some(({ first, last }) => first <= entry.position && entry.position <= last) ||
      undefined,
    step: binding && { id: binding.id, status: binding.status },
  };
}

/** Where a page starts, and the object that it must have even if it cannot have them all. */
interface Aim {
  start: number;
  wanted: number | 'last';
}

/** The last page stands in for one that the path no longer has, as after a rollback. */
async function aimOf(listing: Listing, { start, around, limit }: Params): Promise<Aim> {
  const last: Aim = { start: Math.max(0, listing.count - limit), wanted: 'last' };
  if (around === undefined)
    return start !== undefined && start < listing.count ? { start, wanted: start } : last;
  const entry = await findEntry(listing.path, around);
  if (!(await isCurrent(listing.path, entry))) return last;
  const wanted = listing.indexOf(entry);
  return { start: Math.max(0, Math.min(last.start, wanted - Math.floor(limit / 2))), wanted };
}

async function pageOf(
  listing: Listing,
  params: Params,
): Promise<{ start: number; entries: Entry[] }> {
  const { start, wanted } = await aimOf(listing, params);
  const all = await listing.entries(start, start + params.limit);
  if (withinBytes(all).length === all.length) return { start, entries: all };
  if (wanted !== 'last') return { start: wanted, entries: withinBytes(all.slice(wanted - start)) };
  const entries = withinBytes(all.toReversed()).reverse();
  return { start: listing.count - entries.length, entries };
}

export async function inspect(
  chain: ChainReader,
  listings: Listings,
  params: Params,
): Promise<ResultOf<'chain.inspect'>> {
  const path = params.branch === undefined ? chain : await chain.branch(params.branch);
  const listing = await listings.of(path);
  const { start, entries } = await pageOf(listing, params);
  const bodies = await path.bodies(entries);
  const units = new Map((await unitsAround(path, entries)).map((unit) => [unit[0].position, unit]));
  const ids = new Set(entries.map(({ id }) => id));
  const stored = await path.summaries();
  const summaries: ResultOf<'chain.inspect'>['summaries'] = [];
  for (const summary of stored.filter(({ to }) => ids.has(to))) {
    const { from, to, tokens } = summary;
    summaries.push({ from, to, tokens, text: await path.summaryText(summary) });
  }
  return {
    objects: await mapPaced(entries, (entry, at) =>
      inspected(entry, bodies[at]!, units.get(leadOf(entry)) ?? [entry], stored),
    ),
    start,
    count: listing.count,
    summaries,
    metadata: path.state.metadata,
  };
}
