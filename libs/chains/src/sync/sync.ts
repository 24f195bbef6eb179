import {
  HintgateError,
  invalidParams,
  type Call,
  type ChainName,
  type ChainParams,
  type ChainReader,
  type ChainState,
  type ChainStore,
  type ChainWriter,
  type Entry,
  type ResultOf,
} from '@hintgate/protocol';
import { mapPaced } from '@hintgate/text/pace';
import { readDrafts, type Draft } from '../drafts';
import { checkLocksFrom } from '../life-cycle';
import { placeAfterHead, type Measured } from '../place';
import { creating, measured, sharedLength } from '../writes';
import { likenessOf } from './likeness';
import { matchOf, type Held, type Match } from './match';
import { withNoticeMarked } from './notices';

export interface SyncOptions {
  /** The producer of the new assistant messages, and the digest of the render that it answered. */
  model?: string;
  input?: string;
  /** The id of the object that the conversation starts after. Default: it starts at the root. */
  after?: string;
  /** A conversation with nothing new leaves the head where it is, as a retry should until its reply comes. */
  awaitsReply?: boolean;
  /** Runs in the same transaction, once the conversation ends at the chain's head. */
  finish?: (chain: ChainWriter) => Promise<void>;
}

export interface Synced extends ResultOf<'chain.sync'> {
  /** The objects that the chain had already. */
  entries: Entry[];
}

export const heldOf = (draft: Draft): Held => ({
  ...draft,
  likeness: likenessOf(draft.role, draft.body),
});

export const readHeld = (drafts: Iterable<Draft>): Promise<Held[]> => mapPaced(drafts, heldOf);

export async function matchAfter(chain: ChainReader, held: Held[], after?: string): Promise<Match> {
  return matchOf(chain, held, after === undefined ? undefined : (await chain.find([after]))[0]);
}

const versionOf = ({ key, head, revision, rewrites }: ChainState): string =>
  [key, head, revision, rewrites].join();

/** A message that is stored again on a new branch cannot have its id a second time. */
async function withFreeIds(chain: ChainReader, drafts: Measured[]): Promise<Measured[]> {
  const ids = drafts.flatMap(({ settings }) => settings.id ?? []);
  if (ids.length === 0) return drafts;
  const taken = new Set<string | undefined>((await chain.find(ids)).map(({ id }) => id));
  return drafts.map((draft) => {
    const { id, ...settings } = draft.settings;
    if (taken.has(id)) return { ...draft, settings };
    taken.add(id);
    return draft;
  });
}

async function extend(
  chain: ChainWriter,
  match: Match,
  drafts: Measured[],
  admin: boolean,
): Promise<Synced> {
  const { tip } = match;
  const added = await withFreeIds(chain, drafts);
  if (chain.state.head !== (tip?.id ?? null)) {
    await checkLocksFrom(chain, tip ? await sharedLength(chain, tip) : 0, admin);
    await chain.branchAfter(tip, 'sync');
  }
  const ids = added.length > 0 ? await placeAfterHead(chain, added) : [];
  return { ids, head: chain.state.head, entries: match.entries };
}

/** Makes the chain's current branch this conversation, and stores only what no branch has. */
export async function syncHeld(
  store: ChainStore,
  name: ChainName,
  held: Held[],
  { model, input, after, awaitsReply, finish }: SyncOptions,
  { caller, deadline }: Pick<Call, 'caller' | 'deadline'>,
): Promise<Synced> {
  // Tokens are counted outside the transaction, so what is new is found before it.
  const seen = await store.read(name, async (chain) => ({
    state: chain.state,
    match: await matchAfter(chain, held, after),
  }));
  const { count, tip } = seen.match;
  const fresh = held.slice(count);
  const needsNoWrite = seen.state.head === tip?.id ? !finish : awaitsReply;
  if (tip && fresh.length === 0 && needsNoWrite)
    return { ids: [], head: tip.id, entries: seen.match.entries };
  const drafts =
    fresh.length > 0
      ? await measured(await mapPaced(fresh, withNoticeMarked), { model }, input)
      : [];
  for (const [index, draft] of drafts.entries()) draft.likeness = fresh[index]!.likeness;

  return store.writeTogether(name, deadline, async (chain) => {
    const isUnchanged = versionOf(chain.state) === versionOf(seen.state);
    const match = isUnchanged ? seen.match : await matchAfter(chain, held, after);
    if (match.count < count) {
      const message = 'The chain was edited during this sync. Nothing was added: send it again.';
      throw new HintgateError('conflict', 'chain_changed', message);
    }
    const synced = await extend(chain, match, drafts.slice(match.count - count), caller.admin);
    await finish?.(chain);
    return synced;
  });
}

export async function sync(
  store: ChainStore,
  name: ChainName,
  params: ChainParams<'chain.sync'>,
  call: Call,
): Promise<ResultOf<'chain.sync'>> {
  const system = params.system ?? params.system_instruction ?? params.instructions;
  const held = await readHeld(readDrafts(params.format, params.messages, system));
  if (held.length === 0) throw invalidParams('no_messages', 'Give at least one message.');
  const { ids, head } = await creating(
    () => syncHeld(store, name, held, { model: params.model }, call),
    () => store.create(name, {}, call.deadline),
  );
  return { ids, head };
}
