import {
  NO_ENTRIES,
  type EntryFilter,
  type EntrySet,
  type HistoryKey,
  type KnowledgeEntry,
  type KnowledgeStore,
  type KnowledgeKey,
  type StoredEntry,
  type WritableKnowledgeStore,
  type WriteOptions,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { mapPaced } from '@hintgate/text/pace';
import type { Kysely, SelectQueryBuilder } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Store } from '../connection';
import { pagesOf } from '../pages';
import { SetWrite } from './set-write';
import {
  ACCEPTED,
  keyOfSet,
  setIdOf,
  storedEntryOf,
  type EntryRow,
  type KnowledgeTables,
} from './tables';
import { versionCheck, type Versions } from './versions';

const PAGE_ROWS = 1000;
const ENTRIES_IN_MEMORY = 100_000;
const NOTHING = { accepted: NO_ENTRIES, proposed: NO_ENTRIES };

function matches({ accepted, proposals }: EntryFilter, { scope }: EntryRow): boolean {
  if (scope === ACCEPTED) return accepted;
  return typeof proposals === 'boolean' ? proposals : scope === JSON.stringify(proposals.scope);
}

interface Loaded extends EntrySet {
  byPosition: Map<number, KnowledgeEntry>;
}

function rowsOf(
  db: Kysely<KnowledgeTables>,
  set: string,
  { accepted, proposals }: EntryFilter,
): SelectQueryBuilder<KnowledgeTables, 'knowledge', object> {
  return db
    .selectFrom('knowledge')
    .where('set_id', '=', set)
    .where((is) =>
      is.or([
        ...(accepted ? [is('scope', '=', ACCEPTED)] : []),
        ...(proposals === true ? [is('scope', '!=', ACCEPTED)] : []),
        ...(typeof proposals === 'object'
          ? [is('scope', '=', JSON.stringify(proposals.scope))]
          : []),
      ]),
    )
    .orderBy('position');
}

/** A page ends early where its entries are long. */
async function pageOf(
  db: Kysely<KnowledgeTables>,
  set: string,
  filter: EntryFilter,
  after: number,
  limit: number,
): Promise<EntryRow[]> {
  const rows = rowsOf(db, set, filter).where('position', '>', after);
  const sizes = await rows.select('chars').limit(limit).execute();
  const [page] = pagesOf(sizes, limit, ({ chars }) => chars);
  return page ? rows.selectAll().limit(page.length).execute() : [];
}

/** Every stored entry that passes the filter, oldest first. */
export async function allEntries(
  store: Pick<WritableKnowledgeStore, 'list'>,
  key: KnowledgeKey,
  filter: EntryFilter,
  after = 0,
): Promise<StoredEntry[]> {
  const all: StoredEntry[] = [];
  for (;;) {
    const page = await store.list(key, filter, all.at(-1)?.position ?? after, PAGE_ROWS);
    if (page.length === 0) return all;
    all.push(...page);
  }
}

/** Each tenant and database that has accepted entries, with their number. */
export async function acceptedSets(store: Store): Promise<(KnowledgeKey & { entries: number })[]> {
  const sets = await store.read((db: Kysely<KnowledgeTables>) =>
    db
      .selectFrom('knowledge')
      .select(({ fn }) => ['set_id', fn.countAll().as('entries')])
      .where('scope', '=', ACCEPTED)
      .groupBy('set_id')
      .execute(),
  );
  return sets.map(({ set_id, entries }) => ({ ...keyOfSet(set_id), entries: Number(entries) }));
}

/** What every tenant has accepted about one database, each entry with its tenant in its origin. */
export async function acceptedByTenant(store: Store, source: string): Promise<KnowledgeEntry[][]> {
  const keys = (await acceptedSets(store)).filter((key) => key.source === source);
  const all: KnowledgeEntry[][] = [];
  for (const key of keys) {
    const stored = await allEntries(knowledgeStore(store), key, {
      accepted: true,
      proposals: false,
    });
    all.push(
      stored.map(({ id, entry }) => ({
        ...entry,
        origin: `stored entry ${id} of the tenant ${key.tenant}`,
      })),
    );
  }
  return all;
}

export function knowledgeStore(store: Store): WritableKnowledgeStore {
  const versionsOf = versionCheck(store);
  const sets = new LRUCache<string, { stored: string; loading: Promise<Loaded> }>({
    maxSize: ENTRIES_IN_MEMORY,
  });

  /** A row never changes, and a new one comes last, so only those after the earlier ones are read. */
  async function load(
    key: KnowledgeKey,
    filter: EntryFilter,
    earlier?: Promise<Loaded>,
  ): Promise<Loaded> {
    const before =
      (await earlier?.catch(() => undefined))?.byPosition ?? new Map<number, KnowledgeEntry>();
    const rows = await store.read((db: Kysely<KnowledgeTables>) =>
      rowsOf(db, setIdOf(key), filter).select(['id', 'position']).execute(),
    );
    const byPosition = new Map<number, KnowledgeEntry>();
    const names: string[] = [];
    let last = 0;
    for (const { id, position } of rows) {
      const entry = before.get(position);
      if (!entry) break;
      byPosition.set((last = position), entry);
      names.push(id + position);
    }
    await mapPaced(await allEntries(own, key, filter, last), ({ id, position, entry }) => {
      byPosition.set(position, { ...entry, origin: `stored entry ${id}` });
      names.push(id + position);
    });
    if (names.length === 0) return { ...NO_ENTRIES, byPosition };
    // Named by what was read, which may be newer than the version that was checked.
    return { version: digest(names), entries: [...byPosition.values()], byPosition };
  }

  /** From memory, unless the store has had a write since it was read. */
  function entrySet(
    key: KnowledgeKey,
    filter: EntryFilter,
    stored: string,
  ): EntrySet | Promise<EntrySet> {
    if (stored === '') return NO_ENTRIES;
    const name = JSON.stringify([key.tenant, key.source, filter.proposals]);
    const held = sets.get(name);
    if (held?.stored === stored) return held.loading;
    const loading = load(key, filter, held?.loading);
    sets.set(name, { stored, loading }, { size: 10 });
    const isHeld = (): boolean => sets.peek(name)?.loading === loading;
    loading.then(
      ({ entries }) =>
        isHeld() && sets.set(name, { stored, loading }, { size: 10 + entries.length }),
      () => isHeld() && sets.delete(name),
    );
    return loading;
  }

  function write<T>(
    key: KnowledgeKey,
    options: WriteOptions,
    job: (write: SetWrite) => Promise<T>,
  ): Promise<T> {
    const set = setIdOf(key);
    return store.write<KnowledgeTables, T>(
      `knowledge ${set}`,
      (db) => SetWrite.run(db, set, job),
      options,
    );
  }

  const idsOf = (rows: EntryRow[]): string[] => rows.map(({ id }) => id);

  function setsAt(key: HistoryKey, versions: Versions): ReturnType<KnowledgeStore['read']> {
    if (!versions || versions.accepted_version + versions.proposed_version === '') return NOTHING;
    return Promise.all([
      entrySet(key, { accepted: true, proposals: false }, versions.accepted_version),
      entrySet(
        key,
        { accepted: false, proposals: { scope: key.scope } },
        versions.proposed_version,
      ),
    ]).then(([accepted, proposed]) => ({ accepted, proposed }));
  }

  const own: WritableKnowledgeStore = {
    read(key) {
      const versions = versionsOf(setIdOf(key));
      return versions instanceof Promise
        ? versions.then((found) => setsAt(key, found))
        : setsAt(key, versions);
    },

    async list(key, filter, after, limit) {
      const rows = await store.read<KnowledgeTables, EntryRow[]>((db) =>
        pageOf(db, setIdOf(key), filter, after, limit),
      );
      return mapPaced(rows, storedEntryOf);
    },

    async put(key, scope, entries, { name: author, deadline }) {
      const drafts = entries.map((entry) => ({
        entry,
        author,
        reviewer: scope === null ? author : null,
      }));
      const rows = await write(key, { deadline }, (set) => set.put(JSON.stringify(scope), drafts));
      return mapPaced(rows, storedEntryOf);
    },

    review: (key, { accept, reject }, { name: reviewer, deadline }) =>
      write(key, { deadline, removes: accept.length === 0 }, async (set) => {
        const isProposal = ({ scope }: EntryRow): boolean => scope !== ACCEPTED;
        const found = await set.find(accept);
        const accepted = found.filter(isProposal);
        const rejected = (await set.find(reject)).filter(isProposal);
        await set.remove([...accepted, ...rejected]);
        await set.put(
          ACCEPTED,
          await mapPaced(accepted, (row) => ({
            ...storedEntryOf(row),
            reviewer,
            isAddition: true,
          })),
        );
        return { accept: idsOf(found), reject: idsOf(rejected) };
      }),

    async delete(key, filter, ids, deadline) {
      const deleted = await write(key, { deadline, removes: true }, async (set) => {
        const rows = (await set.find(ids)).filter((row) => matches(filter, row));
        await set.remove(rows);
        return idsOf(rows);
      });
      if (deleted.length > 0) await store.scrub();
      return deleted;
    },
  };
  return own;
}
