import type { KnowledgeEntry, ResultOf } from '@hintgate/protocol';
import { fileOf, keyOfEntry } from '@hintgate/protocol/knowledge-entries';
import { call, type Identity } from './api';
import type { Where } from './route';

/** An entry with where it stands. One from a knowledge file has no id, and cannot be deleted here. */
export interface Known {
  entry: KnowledgeEntry;
  status: 'accepted' | 'proposed' | 'file';
  id?: string;
  scope?: string;
  author?: string;
  at?: string;
  problem?: string;
}

export const mayWrite = (me: Identity): boolean => me.methods.includes('knowledge.put');
export const mayReview = (me: Identity): boolean => me.methods.includes('knowledge.review');

function knownOf(listed: ResultOf<'knowledge.list'>['entries'][number]): Known {
  const {
    id,
    status,
    scope_id: scope,
    at,
    author,
    reviewer: _reviewer,
    problem,
    ...entry
  } = listed;
  return { entry: entry as KnowledgeEntry, status, id, scope, author, at, problem };
}

/** All that is stored, newest first. A reviewer gets the proposals of every scope. */
export async function storedKnowledge({ source, scope_id }: Where, me: Identity): Promise<Known[]> {
  const params = { source, scope_id: mayReview(me) ? undefined : scope_id, limit: 1000 };
  const known: Known[] = [];
  let cursor: string | undefined;
  do {
    const page = await call('knowledge.list', { ...params, cursor });
    known.push(...page.entries.map(knownOf));
    ({ cursor } = page);
  } while (cursor);
  return known.reverse();
}

export const writtenKnowledge = ({ written }: ResultOf<'sources.get'>): Known[] =>
  written.map((entry) => ({ entry: entry as KnowledgeEntry, status: 'file' }));

/** The entry that a change by this caller starts from: its own proposal, else the team's. */
export function inForce(known: Known[], { scope_id }: Where, me: Identity): Known | undefined {
  const own = mayReview(me) ? undefined : known.find(({ scope }) => scope === scope_id);
  return own ?? known.find(({ status }) => status !== 'proposed');
}

/** What the team has stored about the same thing. */
export function acceptedAbout(subject: KnowledgeEntry, known: Known[]): KnowledgeEntry | undefined {
  const key = keyOfEntry(subject);
  return known.find(({ status, entry }) => status === 'accepted' && keyOfEntry(entry) === key)
    ?.entry;
}

export const addsUp = ({ kind }: KnowledgeEntry): boolean => kind === 'table' || kind === 'column';

/** False if it was gone already, or is not this caller's to delete. */
export async function remove(where: Where, id: string): Promise<boolean> {
  return (await call('knowledge.delete', { ...where, ids: [id] })).deleted > 0;
}

const saidKeys = (entry: KnowledgeEntry): string[] =>
  Object.entries(entry).flatMap(([key, value]) =>
    value === undefined || ['kind', 'table', 'column'].includes(key) ? [] : key,
  );

/** Stores an entry in place of another. The old one goes only once the new one is stored. */
export async function save(where: Where, entry: KnowledgeEntry, old?: Known): Promise<void> {
  const said = saidKeys(entry);
  if (addsUp(entry) && said.length === 0) {
    if (!old?.id || (await remove(where, old.id))) return;
    throw new Error(
      'Nothing was deleted: it has changed meanwhile, or only a reviewer may do that.',
    );
  }
  const put = async (): Promise<ResultOf<'knowledge.put'>['entries'][number]> =>
    (await call('knowledge.put', { ...where, ...fileOf([entry]) })).entries[0]!;
  const saved = await put();
  if (!old?.id) return;
  if (old.id !== saved.id) await remove(where, old.id);
  // What is said of a table or a column adds up, so a key is cleared only by starting afresh.
  const isCleared = saidKeys(old.entry).some((key) => !said.includes(key));
  if (addsUp(entry) && isCleared && old.status === saved.status) {
    await remove(where, saved.id);
    await put();
  }
}
