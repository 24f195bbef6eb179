import {
  HintgateError,
  type ChainReader,
  type Entry,
  type View,
  type ViewParams,
} from '@hintgate/protocol';
import { sameJson } from './formats/patch';
import { unitsAround, type Unit } from './units';

export const isPinned = ({ role, status }: Entry): boolean =>
  role === 'system' || status === 'locked';

export const isGone = ({ status }: Partial<Pick<Entry, 'status'>>): boolean =>
  status === 'hidden' || status === 'deleted';

function matches({ traits: { metadata = {} } }: Entry, where: NonNullable<View['where']>): boolean {
  return Object.entries(where).every(([key, value]) => sameJson(metadata[key], value));
}

/** `from` and `where` choose among the history, so they spare the system prompt and what is locked. */
export function whyOutside(unit: Entry[], view: View): 'audience' | 'filter' | undefined {
  const { reader, roles, from = 0, to = Infinity, where } = view;
  const barred = ({ traits: { audience } }: Entry): boolean =>
    audience !== undefined && !audience.some((name) => reader?.includes(name));
  if (reader && unit.some(barred)) return 'audience';
  if (roles && !unit.every(({ role }) => roles.includes(role))) return 'filter';
  if (unit.every(({ position }) => position > to)) return 'filter';
  const inRange = unit.some(({ position }) => position >= from);
  const chosen = inRange && (!where || unit.some((entry) => matches(entry, where)));
  return chosen || unit.some(isPinned) ? undefined : 'filter';
}

/** Whether the unit is outside a view that this chain, or an ancestor, was forked with. */
export function isLeftBehind(chain: ChainReader, unit: Unit): boolean {
  return chain.state.views.some((view) => {
    const inherited = unit.filter((entry) => view.owners.includes(entry.chain));
    return inherited.length > 0 && whyOutside(inherited, view) !== undefined;
  });
}

function notFound(chain: ChainReader, id: string): HintgateError {
  const message = `Chain "${chain.state.name}" has no object "${id}". chain.get lists its objects.`;
  return new HintgateError('not_found', 'object_not_found', message);
}

/** The object as this chain sees it, on any of its branches. */
export async function findEntry(chain: ChainReader, id: string): Promise<Entry> {
  const [entry] = await chain.find([id]);
  if (!entry) throw notFound(chain, id);
  if (chain.state.views.length > 0 && isLeftBehind(chain, await unitOf(chain, entry)))
    throw notFound(chain, id);
  return entry;
}

export async function isCurrent(chain: ChainReader, { position, id }: Entry): Promise<boolean> {
  const [there] = await chain.entries([[position, position + 1]]);
  return there?.id === id;
}

export async function unitOf(chain: ChainReader, entry: Entry): Promise<Unit> {
  return (await unitsAround(await chain.branchOf(entry), [entry]))[0]!;
}

export async function currentEntry(chain: ChainReader, id: string): Promise<Entry> {
  const entry = await findEntry(chain, id);
  if (await isCurrent(chain, entry)) return entry;
  const message = `Object "${id}" is on a branch that the chain has left. Use chain.rollback to return to it.`;
  throw new HintgateError('conflict', 'not_on_branch', message);
}

export async function viewOf(chain: ChainReader, params: ViewParams): Promise<View> {
  const { model, capability, roles, from, to, where } = params;
  const reader = [model ?? [], capability ?? []].flat();
  return {
    reader: reader.length > 0 ? reader : undefined,
    roles,
    where,
    from: from === undefined ? undefined : (await currentEntry(chain, from)).position,
    to: to === undefined ? undefined : (await currentEntry(chain, to)).position,
  };
}
