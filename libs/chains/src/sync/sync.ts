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
import { readDrafts } from '../drafts';
import { checkLocksFrom } from '../life-cycle';
import { placeAfterHead, type Measured } from '../place';
import { creating, measured, readIfThere, sharedLength } from '../writes';
import { isOvertaken, type CallOrder } from './call-order';
import { withCarriedChanges } from './carried-changes';
import { matchOf, noMatch, readHeld, type Held, type Match } from './match';
import { withNoticeMarked } from './notices';

export interface SyncOptions {
  /** The producer of the new assistant messages, and the digest of the render that it answered. */
  model?: string;
  input?: string;
  /** The id of the object that the conversation starts after. Default: it starts at the root. */
  after?: string;
  /** A conversation with nothing new leaves the head where it is, as a retry should until its reply comes. */
  awaitsReply?: boolean;
}

/** What a sync is to write. It is worked out first, since tokens are too slow to count in a transaction. */
export interface SyncPlan extends Pick<SyncOptions, 'after' | 'awaitsReply'> {
  held: Held[];
  /** The chain that it was compared with, as it was then. */
  seen: ChainState | undefined;
  match: Match;
  /** One for each held object after the match. */
  drafts: Measured[];
  /** One for each system message of the match that has new dates. */
  redated: Measured[];
}

type Synced = ResultOf<'chain.sync'>;

async function draftsOf(held: Held[], { model, input }: SyncOptions): Promise<Measured[]> {
  if (held.length === 0) return [];
  const drafts = await measured(await mapPaced(held, withNoticeMarked), { model }, input);
  for (const [index, draft] of drafts.entries()) draft.likeness = held[index]!.likeness;
  return drafts;
}

/** With no chain to compare with, every message is made ready to be stored. */
export async function planSync(
  chain: ChainReader | undefined,
  held: Held[],
  options: SyncOptions,
): Promise<SyncPlan> {
  const { after, awaitsReply } = options;
  const match = chain ? await matchOf(chain, held, after) : noMatch();
  const fresh = await draftsOf(held.slice(match.count), options);
  return {
    held,
    after,
    awaitsReply,
    seen: chain?.state,
    match,
    drafts: chain ? await withCarriedChanges(chain, match, fresh) : fresh,
    redated: await draftsOf(
      match.redated.map((each) => each.held),
      options,
    ),
  };
}

export const addsNothing = ({ drafts, redated }: SyncPlan): boolean =>
  drafts.length + redated.length === 0;

export const reachesHead = ({ seen, match }: SyncPlan): boolean =>
  (seen?.head ?? null) === (match.tip?.id ?? null);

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

/** It keeps its place, so that what follows it need not be stored again. */
function redate(chain: ChainWriter, old: Entry, draft: Measured): Promise<void> {
  const { tokens, likeness } = draft;
  const changed = chain.state.revision + 1;
  const traits = { ...old.traits, ...draft.traits, likeness, changed, redated: changed };
  return chain.replace({ ...old, tokens, traits }, draft.body, false);
}

/** Stores the drafts on a branch of their own, and returns to the head. */
async function placeAside(
  chain: ChainWriter,
  tip: Entry | undefined,
  drafts: Measured[],
): Promise<string[]> {
  if (drafts.length === 0) return [];
  const { length } = chain.state;
  const [head] = await chain.entries([[length - 1, length]]);
  await chain.branchAfter(tip, 'sync');
  const ids = await placeAfterHead(chain, drafts);
  await chain.branchAfter(head, 'sync');
  return ids;
}

/**
 * Makes the chain's current branch the planned conversation, and stores only what no branch has.
 * A call to a model that was overtaken leaves the current branch as it is.
 */
export async function applySync(
  chain: ChainWriter,
  plan: SyncPlan,
  admin: boolean,
  order?: CallOrder,
): Promise<Synced> {
  const isUnchanged = plan.seen && versionOf(chain.state) === versionOf(plan.seen);
  const match = isUnchanged ? plan.match : await matchOf(chain, plan.held, plan.after);
  const { tip, count } = match;
  if (count < plan.match.count) {
    const message = 'The chain was edited during this sync. Nothing was added: send it again.';
    throw new HintgateError('conflict', 'chain_changed', message);
  }
  const fresh = await withFreeIds(chain, plan.drafts.slice(count - plan.match.count));
  const added = order
    ? fresh.map((draft) => ({ ...draft, traits: { ...draft.traits, calledAt: order.calledAt } }))
    : fresh;
  const last = tip?.id ?? null;
  if (chain.state.head !== last && (added.length > 0 || !plan.awaitsReply)) {
    if (order && (await isOvertaken(chain, order))) {
      const ids = await placeAside(chain, tip, added);
      return { ids, head: ids.at(-1) ?? last };
    }
    await checkLocksFrom(chain, tip ? await sharedLength(chain, tip) : 0, admin);
    await chain.branchAfter(tip, 'sync');
  }
  for (const { entry, held } of match.redated) {
    const draft = plan.redated.find(({ likeness }) => likeness === held.likeness);
    if (draft) await redate(chain, entry, draft);
  }
  const ids = added.length > 0 ? await placeAfterHead(chain, added) : [];
  return { ids, head: ids.at(-1) ?? last };
}

export async function sync(
  store: ChainStore,
  name: ChainName,
  params: ChainParams<'chain.sync'>,
  { caller, deadline }: Call,
): Promise<Synced> {
  const system = params.system ?? params.system_instruction ?? params.instructions;
  const held = await readHeld(readDrafts(params.format, params.messages, system));
  if (held.length === 0) throw invalidParams('no_messages', 'Give at least one message.');
  const plan = await readIfThere(store, name, (chain) =>
    planSync(chain, held, { model: params.model }),
  );
  if (addsNothing(plan) && reachesHead(plan)) return { ids: [], head: plan.match.tip!.id };
  return creating(
    () => store.writeTogether(name, deadline, (chain) => applySync(chain, plan, caller.admin)),
    () => store.create(name, {}, deadline),
  );
}
