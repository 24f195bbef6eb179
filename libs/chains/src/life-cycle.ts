import {
  HintgateError,
  invalidParams,
  tombstoneOf,
  type Body,
  type Call,
  type ChainName,
  type ChainParams,
  type ChainStore,
  type ChainWriter,
  type Content,
  type ContextObject,
  type Entry,
  type JsonObject,
  type Status,
} from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import { audienceOf, readDrafts } from './drafts';
import { objectOf } from './formats/context';
import { countAhead, measure, type TokenCounter } from './measure';
import { withContent } from './parts';
import { FROZEN, refusal } from './refusals';
import { coveredBy, earlierStatus, nextStatus } from './statuses';
import { followChange } from './summaries';
import { findEntry, isGone, unitOf } from './views';

type Changes = ChainParams<'chain.update'>;

const METADATA_BYTES = 64 * 1024;
const FIELDS = ['content', 'metadata', 'audience', 'priority'] as const;

/** Refuses metadata that is too large. Empty metadata is stored as none, so it becomes undefined. */
export function checkMetadata(metadata: JsonObject | undefined): JsonObject | undefined {
  if (!metadata || Object.keys(metadata).length === 0) return undefined;
  if (Buffer.byteLength(JSON.stringify(metadata)) <= METADATA_BYTES) return metadata;
  throw invalidParams(
    'metadata_too_large',
    `metadata may be up to ${METADATA_BYTES} bytes. Put large values in content.`,
  );
}

function adminOnly({ id, status }: Pick<Entry, 'id' | 'status'>, action: string): HintgateError {
  const message = `Object "${id}" is ${status}, and only an admin may ${action}.`;
  return new HintgateError('forbidden', `object_${status}`, message, { id });
}

function checkChanges(entry: Entry, changes: Changes, next: Status, admin: boolean): void {
  const { id, status } = entry;
  const edits = FIELDS.some((field) => changes[field] !== undefined);
  if (!edits && !changes.status && !changes.action) {
    throw invalidParams(
      'nothing_to_update',
      `Give at least one of status, action, ${FIELDS.join(', ')}. An audience of [] means all.`,
    );
  }
  if (FROZEN[status] && (edits || (status === 'deleted' && next !== status))) throw refusal(entry);
  // Hiding an object does not take its protection away.
  const guard = status === 'hidden' ? earlierStatus(entry) : status;
  const isGuarded = guard === 'locked' || guard === 'readonly';
  if (isGuarded && !admin && ![status, guard, 'locked'].includes(next))
    throw adminOnly({ id, status: guard }, 'change its status');
}

/** A unit is hidden whole, so hiding one member would take a locked one out of the window. */
async function checkUnit(chain: ChainWriter, old: Entry, entry: Entry): Promise<void> {
  const narrows = isGone(entry) || entry.traits.audience?.join() !== old.traits.audience?.join();
  if (!narrows && entry.status !== 'locked') return;
  const others = (await unitOf(chain, old)).filter(({ id }) => id !== entry.id);
  const locked = others.find(({ status }) => status === 'locked');
  if (narrows && locked)
    throw refusal(locked, `"${entry.id}" is in the same step, so it must stay in view too.`);
  const gone = others.find(isGone);
  if (entry.status === 'locked' && gone)
    throw refusal(gone, `"${entry.id}" is in the same step, so it cannot be locked.`);
}

interface NewContent {
  content: Content;
  count: TokenCounter;
}

/** It is counted before the object's role is known, and so as a result, which needs the most. */
async function readContent(content: Content): Promise<NewContent> {
  const [draft] = readDrafts('context', [{ role: 'tool', content }]);
  return { content: draft!.body.content, count: await countAhead('tool', draft!.body, new Pace()) };
}

function edited(entry: Entry, body: Body, { content, count }: NewContent): [Entry, Body] {
  const next = withContent(body, content);
  const { tokens, traits } = measure(entry.role, next, count);
  return [{ ...entry, tokens, traits: { ...entry.traits, ...traits, input: undefined } }, next];
}

export async function update(
  store: ChainStore,
  name: ChainName,
  params: Changes,
  { caller, deadline }: Call,
): Promise<ContextObject> {
  const content = params.content === undefined ? undefined : await readContent(params.content);
  const options = { deadline, removes: params.status === 'deleted' };
  return store.write(name, options, (chain) => change(chain, params, content, caller.admin));
}

async function change(
  chain: ChainWriter,
  changes: Changes,
  content: NewContent | undefined,
  admin: boolean,
): Promise<ContextObject> {
  const old = await findEntry(chain, changes.id);
  const status = nextStatus(old, changes);
  checkChanges(old, changes, status, admin);
  const [stored] = (await chain.bodies([old])) as [Body];
  const { metadata, audience, priority } = changes;
  let [entry, body] = content === undefined ? [old, stored] : edited(old, stored, content);
  entry = { ...entry, status, traits: { ...entry.traits, covered: coveredBy(status, old) } };
  const { traits } = entry;
  if (metadata !== undefined) traits.metadata = checkMetadata(metadata);
  if (audience !== undefined) traits.audience = audienceOf(audience);
  if (priority !== undefined) traits.priority = priority || undefined;
  await checkUnit(chain, old, entry);

  if (status === 'deleted') [entry, body] = [tombstoneOf(entry), { content: '' }];
  const rewritten = body !== stored;
  if (rewritten || audience !== undefined || isGone(entry) !== isGone(old)) {
    entry.traits.changed = chain.state.revision + 1;
  }
  await chain.replace(entry, body, rewritten);
  await followChange(chain, entry, rewritten);
  return objectOf(entry, body);
}

/** A branch that leaves a locked object behind would unlock it. */
export async function checkLocksFrom(
  chain: ChainWriter,
  position: number,
  admin: boolean,
): Promise<void> {
  if (admin) return;
  const locked = (await chain.ranked()).find(
    (entry) => entry.status === 'locked' && entry.position >= position,
  );
  if (locked) throw adminOnly(locked, 'leave it behind. Fork the chain instead');
}
