import {
  invalidParams,
  type ChainParams,
  type ChainReader,
  type Entry,
  type ResultOf,
} from '@hintgate/protocol';
import { objectOf } from './formats/context';
import { withinBytes } from './measure';
import { leadOf, unitsAround } from './units';
import { findEntry, isLeftBehind } from './views';

const PAGE_OBJECTS = 10_000;

/** A cursor names the head that its first page saw, so that later writes do not move the pages. */
function readCursor(cursor: string): { position: number; head: string } {
  const [, position, head] = /^(\d{1,10})\.([\w-]+)$/.exec(cursor) ?? [];
  if (!head) throw invalidParams('bad_cursor', 'Give the cursor that chain.get returned.');
  return { position: Number(position), head: Buffer.from(head, 'base64url').toString() };
}

async function pathOf(
  chain: ChainReader,
  { id, branch }: ChainParams<'chain.get'>,
  head?: string,
): Promise<ChainReader> {
  if (head !== undefined) {
    const [entry] = await chain.find([head]);
    if (!entry) throw invalidParams('bad_cursor', 'This cursor belongs to another chain.');
    return chain.through(entry);
  }
  if (id !== undefined) return chain.through(await findEntry(chain, id));
  return branch === undefined ? chain : chain.branch(branch);
}

/** Those of these objects that no fork's filter left behind. */
export async function inherited(path: ChainReader, entries: Entry[]): Promise<Entry[]> {
  if (path.state.views.length === 0) return entries;
  const units = await unitsAround(path, entries);
  const outside = new Set(
    units.filter((unit) => isLeftBehind(path, unit)).map(([lead]) => lead.position),
  );
  return entries.filter((entry) => !outside.has(leadOf(entry)));
}

/** One page of `chain.get`. */
export async function readPage(
  chain: ChainReader,
  params: ChainParams<'chain.get'>,
): Promise<ResultOf<'chain.get'>> {
  const cursor = params.cursor === undefined ? undefined : readCursor(params.cursor);
  const path = await pathOf(chain, params, cursor?.head);
  const { head, length, metadata } = path.state;
  const limit = Math.min(params.limit, PAGE_OBJECTS);
  const start = cursor?.position ?? (params.latest ? length : 0);
  const page = params.latest
    ? withinBytes((await path.entries([[start - limit, start]])).reverse()).reverse()
    : withinBytes(await path.entries([[start, start + limit]]));
  const next = params.latest ? start - page.length : start + page.length;
  const entries = await inherited(path, page);
  const bodies = await path.bodies(entries);
  return {
    objects: entries.map((entry, index) => objectOf(entry, bodies[index]!)),
    head: params.branch === undefined ? chain.state.head : head,
    length,
    metadata,
    cursor:
      next > 0 && next < length ? `${next}.${Buffer.from(head!).toString('base64url')}` : undefined,
  };
}
