import { randomBytes, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import {
  HintgateError,
  keyOfEntry,
  mergedEntry,
  STORED_KNOWLEDGE_LIMITS,
  withEarlierLists,
  type KnowledgeEntry,
  type StoredEntry,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import type { Kysely, SelectQueryBuilder } from 'kysely';
import { pagesOf } from '../pages';
import { ACCEPTED, storedEntryOf, type EntryRow, type KnowledgeTables } from './tables';

const PAGE_ROWS = 100;

/** An entry to store. One that is being accepted keeps the id that it had as a proposal. */
export type Draft = Pick<StoredEntry, 'entry' | 'author' | 'reviewer'> & {
  id?: string;
  /** It was a proposal, whose synonyms and values were shown beside the accepted ones and must not replace them. */
  isAddition?: boolean;
};

type Status = 'accepted' | 'proposed';

const statusOf = (scope: string): Status => (scope === ACCEPTED ? 'accepted' : 'proposed');
const subjectDigest = (entry: KnowledgeEntry): string => digest(keyOfEntry(entry));

const says = (row: EntryRow | undefined, entry: KnowledgeEntry): row is EntryRow => {
  const known = row && storedEntryOf(row).entry;
  return isDeepStrictEqual(known, mergedEntry(known, entry));
};

/** One transaction on one tenant's knowledge of one database. */
export class SetWrite {
  readonly #changed = new Set<Status>();
  readonly #grown = new Set<Status>();

  private constructor(
    private readonly db: Kysely<KnowledgeTables>,
    private readonly head: KnowledgeTables['knowledge_sets'],
  ) {}

  static async run<T>(
    db: Kysely<KnowledgeTables>,
    set_id: string,
    job: (write: SetWrite) => Promise<T>,
  ): Promise<T> {
    const head = await db
      .selectFrom('knowledge_sets')
      .selectAll()
      .where('set_id', '=', set_id)
      .executeTakeFirst();
    const write = new SetWrite(
      db,
      head ?? { set_id, accepted_version: '', proposed_version: '', position: 0 },
    );
    const result = await job(write);
    await write.#finish();
    return result;
  }

  /** Those that exist, oldest first. */
  async find(ids: string[]): Promise<EntryRow[]> {
    const rows: EntryRow[] = [];
    for (const page of pagesOf(new Set(ids), PAGE_ROWS))
      rows.push(...(await this.#rows().where('id', 'in', page).execute()));
    return rows.sort((a, b) => a.position - b.position);
  }

  async remove(rows: EntryRow[]): Promise<void> {
    for (const page of pagesOf(rows, PAGE_ROWS)) {
      const ids = page.map(({ id }) => id);
      await this.db
        .deleteFrom('knowledge')
        .where('set_id', '=', this.head.set_id)
        .where('id', 'in', ids)
        .execute();
      for (const { scope } of page) this.#changed.add(statusOf(scope));
    }
  }

  /** Returns the row that then stands for each subject. A draft that says nothing new changes nothing. */
  async put(scope: string, drafts: Draft[]): Promise<EntryRow[]> {
    const standing = new Map<string, EntryRow>();
    for (const page of pagesOf(drafts, PAGE_ROWS, ({ entry }) => JSON.stringify(entry).length)) {
      const subjects = page.map(({ entry }) => subjectDigest(entry));
      const own = await this.#about(scope, subjects);
      const accepted = scope === ACCEPTED ? own : await this.#about(ACCEPTED, subjects);
      const written = new Map<string, EntryRow>();
      page.forEach((draft, at) => {
        const subject = subjects[at]!;
        const earlier = written.get(subject) ?? own.get(subject);
        const known = earlier ?? accepted.get(subject);
        const before = earlier && storedEntryOf(earlier).entry;
        const given = draft.isAddition ? withEarlierLists(before, draft.entry) : draft.entry;
        if (says(known, given)) return void standing.set(subject, known);
        const entry = mergedEntry(before, given);
        const row = this.#rowOf({ ...draft, entry }, scope, subject);
        written.set(subject, row);
        standing.set(subject, row);
      });
      if (written.size === 0) continue;
      await this.remove([...written.keys()].flatMap((subject) => own.get(subject) ?? []));
      await this.db
        .insertInto('knowledge')
        .values([...written.values()])
        .execute();
      this.#changed.add(statusOf(scope));
      this.#grown.add(statusOf(scope));
    }
    return [...standing.values()];
  }

  #rows(): SelectQueryBuilder<KnowledgeTables, 'knowledge', EntryRow> {
    return this.db.selectFrom('knowledge').selectAll().where('set_id', '=', this.head.set_id);
  }

  async #about(scope: string, subjects: string[]): Promise<Map<string, EntryRow>> {
    const rows = await this.#rows()
      .where('scope', '=', scope)
      .where('subject', 'in', subjects)
      .execute();
    return new Map(rows.map((row) => [row.subject, row]));
  }

  /** Changed content gets a new id, so that nobody can accept what they have not read. */
  #rowOf({ id, entry, author, reviewer }: Draft, scope: string, subject: string): EntryRow {
    const json = JSON.stringify(entry);
    return {
      set_id: this.head.set_id,
      id: id ?? `k_${randomBytes(6).toString('hex')}`,
      scope,
      subject,
      entry: json,
      chars: json.length,
      author,
      reviewer,
      at: Date.now(),
      position: ++this.head.position,
    };
  }

  async #finish(): Promise<void> {
    if (this.#changed.size === 0) return;
    for (const status of this.#grown) await this.#refuseExcess(status);
    for (const status of this.#changed) this.head[`${status}_version`] = randomUUID();
    await this.db
      .insertInto('knowledge_sets')
      .values(this.head)
      .onConflict((conflict) => conflict.column('set_id').doUpdateSet(this.head))
      .execute();
  }

  async #refuseExcess(status: Status): Promise<void> {
    const held = await this.db
      .selectFrom('knowledge')
      .select(({ fn }) => [fn.countAll().as('entries'), fn.sum('chars').as('chars')])
      .where('set_id', '=', this.head.set_id)
      .where('scope', status === 'accepted' ? '=' : '!=', ACCEPTED)
      .executeTakeFirstOrThrow();
    const { entries, chars } = STORED_KNOWLEDGE_LIMITS[status];
    if (Number(held.entries) <= entries && Number(held.chars) <= chars) return;
    const remedy =
      status === 'accepted'
        ? 'Delete some, or move them to a knowledge file'
        : 'Have some reviewed, or delete them';
    throw new HintgateError(
      'conflict',
      'knowledge_full',
      `A tenant keeps at most ${entries} ${status} entries for a database, with ${chars} characters in all. ${remedy}. Nothing was stored.`,
    );
  }
}
