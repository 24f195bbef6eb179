import {
  HintgateError,
  invalidParams,
  type Call,
  type ChainName,
  type ChainParams,
  type ChainReader,
  type ChainStore,
  type ChainWriter,
  type Entry,
  type ResultOf,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { Pace } from '@hintgate/text/pace';
import { audienceOf, readDrafts, type Draft } from './drafts';
import type { Settings } from './formats/format';
import { checkLocksFrom, checkMetadata } from './life-cycle';
import { placeAfterHead, type Measured } from './place';
import { countAhead, measure, PAGE_BYTES, withinBytes } from './measure';
import { refusal } from './refusals';
import { maySee } from './summaries';
import { currentEntry, findEntry, isCurrent, isGone, unitOf, viewOf } from './views';

type Added = ResultOf<'chain.append'>;

/** An append this small never pauses, so that those of one batch keep their order. */
const SMALL_APPEND = { messages: 16, chars: 16_000 };

/** A message's own settings win over those of the request. */
function settingsOf({ role, settings: own }: Draft, shared: Settings): Settings {
  const model = own.model ?? (role === 'assistant' ? shared.model : undefined);
  return {
    id: own.id,
    origin: own.origin,
    model,
    status: own.status ?? shared.status ?? (model && role === 'assistant' ? 'sampled' : 'active'),
    audience: own.audience ?? shared.audience,
    priority: (own.priority ?? shared.priority) || undefined,
    metadata: checkMetadata(
      shared.metadata ? { ...shared.metadata, ...own.metadata } : own.metadata,
    ),
  };
}

export async function measured(
  drafts: Iterable<Draft>,
  shared: Settings,
  input?: string,
): Promise<Measured[]> {
  const pace = new Pace();
  const all: Measured[] = [];
  const sharedChars = JSON.stringify(shared).length;
  let chars = 0;
  for (const draft of drafts) {
    if (sharedChars * all.length > PAGE_BYTES) {
      const message = `The request's metadata and audience are stored with each message, and would take over ${PAGE_BYTES} bytes. Append fewer messages at a time.`;
      throw invalidParams('append_too_large', message);
    }
    const { role, body } = draft;
    const json = JSON.stringify(body);
    chars += json.length;
    const isSmall = all.length < SMALL_APPEND.messages && chars <= SMALL_APPEND.chars;
    if (!isSmall && pace.due) await pace.pause();
    const count =
      json.length > SMALL_APPEND.chars ? await countAhead(role, body, pace, json) : undefined;
    const { tokens, traits } = measure(role, body, count, json);
    all.push({ role, body, settings: settingsOf(draft, shared), input, tokens, traits });
    if (!isSmall && pace.due) await pace.pause();
  }
  if (all.length === 0) throw invalidParams('no_messages', 'Give at least one message.');
  return all;
}

/** Runs `add` unless a request with this key already did. */
async function once(
  chain: ChainWriter,
  key: string | undefined,
  asked: unknown,
  add: () => Promise<string[]>,
): Promise<Added> {
  const request = key === undefined ? '' : digest(asked).slice(0, 8);
  const receipt = key === undefined ? undefined : await chain.receipt(key);
  if (receipt && receipt.request !== request) {
    const message =
      'This idempotency_key was used for other messages. Give each request its own. Nothing was added.';
    throw new HintgateError('conflict', 'idempotency_key_reused', message);
  }
  const ids = receipt?.ids ?? (await add());
  if (key !== undefined && !receipt) await chain.keepReceipt(key, { request, ids });
  return { ids, head: ids.at(-1) ?? null };
}

const reasonOf = (error: unknown): string | undefined =>
  error instanceof HintgateError ? error.reason : undefined;

/** Runs `write`, and if there is no such chain, has it made and runs `write` again. */
export async function creating<T>(
  write: () => Promise<T>,
  create: () => Promise<void>,
): Promise<T> {
  try {
    return await write();
  } catch (error) {
    if (reasonOf(error) !== 'chain_not_found') throw error;
  }
  await create().catch((raced: unknown) => {
    if (reasonOf(raced) !== 'chain_exists') throw raced;
  });
  return write();
}

/** Runs `job` on the chain, or on none if there is no such chain. */
export function readIfThere<T>(
  store: ChainStore,
  name: ChainName,
  job: (chain: ChainReader | undefined) => Promise<T>,
): Promise<T> {
  return store.read(name, job).catch((error: unknown) => {
    if (reasonOf(error) !== 'chain_not_found') throw error;
    return job(undefined);
  });
}

export async function append(
  store: ChainStore,
  name: ChainName,
  params: ChainParams<'chain.append'>,
  { deadline }: Call,
): Promise<Added> {
  const { format, messages, model, status, priority, metadata, parent_id } = params;
  const system = params.system ?? params.system_instruction ?? params.instructions;
  const shared = { model, status, priority, metadata, audience: audienceOf(params.audience) };
  const drafts = await measured(readDrafts(format, messages, system), shared, params.input_digest);
  const write = (): Promise<Added> =>
    store.writeTogether(name, deadline, (chain) =>
      once(chain, params.idempotency_key, [system, messages], () => {
        const { head } = chain.state;
        if (parent_id === undefined || parent_id === head) return placeAfterHead(chain, drafts);
        const message = `parent_id is not the head, which is ${JSON.stringify(head)}. Read the chain again, fork it, or leave parent_id out.`;
        throw new HintgateError('conflict', 'stale_parent', message, { head });
      }),
    );
  return params.create ? creating(write, () => store.create(name, {}, deadline)) : write();
}

async function entryAt(chain: ChainReader, position: number): Promise<Entry | undefined> {
  return (await chain.entries([[position, position + 1]]))[0];
}

export async function fork(
  chain: ChainWriter,
  name: string,
  params: ChainParams<'chain.fork'>,
): Promise<void> {
  const at =
    params.at === undefined
      ? await entryAt(chain, chain.state.length - 1)
      : await findEntry(chain, params.at);
  const view = await viewOf(chain, params);
  const narrows = Object.values(view).some((value) => value !== undefined);
  const summaries = at ? await (await chain.through(at)).summaries() : [];
  await chain.fork(name, at, checkMetadata(params.metadata) ?? {}, {
    view: narrows ? view : undefined,
    summaries: summaries.filter((summary) => maySee(view, summary)),
  });
}

/** How many objects the current branch shares with the path to this one. */
export async function sharedLength(chain: ChainReader, entry: Entry): Promise<number> {
  if (await isCurrent(chain, entry)) return entry.position + 1;
  const other = await chain.through(entry);
  let [shared, differs] = [0, entry.position];
  while (shared < differs) {
    const middle = (shared + differs) >> 1;
    if (await isCurrent(chain, (await entryAt(other, middle))!)) shared = middle + 1;
    else differs = middle;
  }
  return shared;
}

export async function rollback(chain: ChainWriter, to: string, admin: boolean): Promise<void> {
  const entry = await findEntry(chain, to);
  if (chain.state.head === to) return;
  await checkLocksFrom(chain, await sharedLength(chain, entry), admin);
  await chain.branchAfter(entry, 'rollback');
}

export async function resample(
  store: ChainStore,
  name: ChainName,
  params: ChainParams<'chain.resample'>,
  { caller, deadline }: Call,
): Promise<Added> {
  const { id, format, message, model } = params;
  const drafts = await measured(
    readDrafts(format, message),
    { model, status: 'sampled' },
    params.input_digest,
  );
  return store.write(name, { deadline }, (chain) =>
    once(chain, params.idempotency_key, [id, message], async () => {
      const old = await currentEntry(chain, id);
      if (old.status !== 'sampled')
        throw refusal(
          old,
          'Only a sampled object can be resampled: use chain.update or chain.rollback.',
        );
      if (drafts[0]?.role !== old.role) {
        throw invalidParams(
          'role_changed',
          `The new message must have the role of the old one, ${old.role}.`,
        );
      }
      await checkLocksFrom(chain, old.position, caller.admin);
      await chain.branchAfter(await entryAt(chain, old.position - 1), 'resample');
      for (const { role, settings } of drafts) {
        settings.audience ??= old.traits.audience;
        if (role === old.role) settings.model ??= old.traits.model;
      }
      return placeAfterHead(chain, drafts);
    }),
  );
}

async function copiesOf(
  source: ChainReader,
  { ids, audience }: ChainParams<'chain.inject'>,
): Promise<Measured[]> {
  const entries = new Map<string, Entry>();
  for (const id of ids) {
    if (entries.has(id)) continue;
    for (const entry of await unitOf(source, await findEntry(source, id)))
      entries.set(entry.id, entry);
  }
  const originals = [...entries.values()];
  const gone = originals.find(isGone);
  if (gone) throw refusal(gone, 'It cannot be injected, nor can the rest of its step.');
  if (withinBytes(originals).length < originals.length) {
    throw invalidParams(
      'inject_too_large',
      'These objects are too large for one call. Inject fewer at a time.',
    );
  }
  const bodies = await source.bodies(originals);
  const drafts = originals.map(({ id, role, status, traits }, index) => {
    const settings: Settings = {
      ...traits,
      status: status === 'locked' ? 'readonly' : status,
      audience: audience === undefined ? traits.audience : audienceOf(audience),
      origin: { chain_id: source.state.name, id },
    };
    return { role, body: bodies[index]!, settings };
  });
  // Their producer was given another chain, so no digest of this one may match.
  const copies = await measured(drafts, {}, 'injected');
  return originals.map(({ chain, seq }, index) => ({ ...copies[index]!, source: { chain, seq } }));
}

export async function inject(
  store: ChainStore,
  name: ChainName,
  params: ChainParams<'chain.inject'>,
  { deadline }: Call,
): Promise<Added> {
  const from = { ...name, name: params.from_chain_id };
  const copies = await store.read(from, (source) => copiesOf(source, params));
  const added = await store.write(name, { deadline }, (chain) =>
    once(chain, params.idempotency_key, [from.name, params.ids], () =>
      placeAfterHead(chain, copies),
    ),
  );
  await store.repeatErasures(copies.map(({ source }) => source!));
  return added;
}
