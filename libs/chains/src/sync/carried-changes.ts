// All that follows a difference is stored again. What was erased, hidden or edited must stay so there.
import { TOMBSTONE_LIKENESS_CHARS, type ChainReader, type Entry } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import type { Measured } from '../place';
import { measured, sharedLength } from '../writes';
import { isGatewayContext, wasChangedHere, type Held, type Match } from './match';

/** Changes are looked for among the branch's last objects: twice as many as are stored again, and these. */
const FURTHER_OBJECTS = 1000;
const PAGE_OBJECTS = 500;

type Said = Pick<Held, 'role'> & { likeness?: string };

const markOf = (said: Said | undefined): string | undefined =>
  said?.likeness && said.role + said.likeness.slice(0, TOMBSTONE_LIKENESS_CHARS);

/**
 * A tombstone's few bits are too few to know a message by, and a user may say the same twice. So
 * a message is known only with its position or one of its neighbours.
 */
function namesOf(all: Said[], at: number, position: number): string[] {
  const [before, own, after] = [at - 1, at, at + 1].map((each) => markOf(all[each]));
  if (!own) return [];
  return [
    `${own} at ${position}`,
    before && `${own} after ${before}`,
    after && `${own} before ${after}`,
  ].filter((name) => name !== undefined);
}

/** The changed objects on the part of the current branch that a sync is about to leave. */
async function changedOnes(
  chain: ChainReader,
  { tip }: Match,
  count: number,
): Promise<Map<string, Entry>> {
  const { length } = chain.state;
  const shared = tip ? await sharedLength(chain, tip) : 0;
  const left: Said[] = [];
  const changed = new Map<number, Entry>();
  const pace = new Pace();
  const first = Math.max(shared, length - 2 * count - FURTHER_OBJECTS);
  for (let from = first; from < length; from += PAGE_OBJECTS) {
    if (pace.due) await pace.pause();
    for (const entry of await chain.entries([[from, from + PAGE_OBJECTS]])) {
      if (isGatewayContext(entry)) continue;
      if (wasChangedHere(entry)) changed.set(left.length, entry);
      left.push({ role: entry.role, likeness: entry.traits.likeness });
    }
  }
  const named = [...changed].flatMap(([at, entry]) =>
    namesOf(left, at, entry.position).map((name) => [name, entry] as const),
  );
  return new Map(named);
}

async function asChanged(chain: ChainReader, draft: Measured, entry: Entry): Promise<Measured> {
  const { role, status, traits } = entry;
  if (status === 'deleted') return { ...draft, settings: { ...draft.settings, status } };
  const { audience, priority, metadata, model, likeness, changed } = traits;
  const [body] = await chain.bodies([entry]);
  const settings = { ...draft.settings, status, audience, priority, metadata, model };
  const [copy] = await measured([{ role, body: body!, settings }], {});
  return { ...copy!, likeness, changed };
}

/** The drafts that are to follow the match, each as the chain has it if it was changed there. */
export async function withCarriedChanges(
  chain: ChainReader,
  match: Match,
  drafts: Measured[],
): Promise<Measured[]> {
  if (drafts.length === 0 || chain.state.head === (match.tip?.id ?? null)) return drafts;
  const changed = await changedOnes(chain, match, drafts.length);
  if (changed.size === 0) return drafts;
  const start = (match.tip?.position ?? -1) + 1;
  const carried: Measured[] = [];
  const pace = new Pace();
  for (const [at, draft] of drafts.entries()) {
    if (pace.due) await pace.pause();
    const entry = namesOf(drafts, at, start + at)
      .map((name) => changed.get(name))
      .find((each) => each && draft.likeness!.startsWith(each.traits.likeness!));
    carried.push(entry ? await asChanged(chain, draft, entry) : draft);
  }
  return carried;
}

/** The object, and each copy of it that a sync stored at the same position on another branch. */
export async function withSyncedCopies(chain: ChainReader, entry: Entry): Promise<Entry[]> {
  const { id, role, position, traits } = entry;
  const { likeness } = traits;
  if (!likeness) return [entry];
  const isCopy = (other: Entry): boolean =>
    other.id !== id && other.role === role && other.traits.likeness?.startsWith(likeness) === true;
  return [entry, ...(await chain.ownAt(position)).filter(isCopy)];
}
