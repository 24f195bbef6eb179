import type { FeedDocument } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { sql, type Kysely } from 'kysely';
import { pagesOf } from '../pages';
import type { DocumentTables } from './tables';

type Database = Kysely<DocumentTables>;
type Row = DocumentTables['documents'];
type Stored = Pick<Row, 'id' | 'serial' | 'position' | 'chars' | 'digest'>;

const ROWS_AT_ONCE = 100;

/** Splits a delete into lists of ids that are each small enough for one short transaction. */
export async function pagesToDelete(
  db: Database,
  collection: string,
  ids: string[],
): Promise<string[][]> {
  const sizes = new Map<string, number>();
  for (const page of pagesOf(ids, ROWS_AT_ONCE)) {
    for (const [id, { chars }] of await storedRows(db, collection, page)) sizes.set(id, chars);
  }
  return [...pagesOf(ids, Infinity, (id) => sizes.get(JSON.stringify(id)) ?? 0)];
}

/** The rows that these documents have now, by their id as JSON. */
async function storedRows(
  db: Database,
  collection: string,
  ids: string[],
): Promise<Map<string, Stored>> {
  const rows = await db
    .selectFrom('documents')
    .select(['id', 'serial', 'position', 'chars', 'digest'])
    .where('collection', '=', collection)
    .where(
      'id',
      'in',
      ids.map((id) => JSON.stringify(id)),
    )
    .execute();
  return new Map(rows.map((row) => [row.id, row]));
}

/** One transaction's changes to a collection. */
export class CollectionWrite {
  #changed = false;

  private constructor(
    private readonly db: Database,
    private readonly collection: string,
    private position: number,
    private checksum: bigint,
  ) {}

  static async begin(db: Database, collection: string): Promise<CollectionWrite> {
    const head = await db
      .selectFrom('document_collections')
      .selectAll()
      .where('collection', '=', collection)
      .executeTakeFirst();
    // Positions follow the clock, so that a restored store never gives one out a second time.
    const position = Math.max(head?.position ?? 0, Date.now() * 1000);
    return new CollectionWrite(db, collection, position, BigInt(head?.checksum ?? 0));
  }

  async put(documents: FeedDocument[]): Promise<number> {
    const byId = new Map(documents.map((document) => [document.id, document]));
    const pages = pagesOf(byId.keys(), ROWS_AT_ONCE, (id) => byId.get(id)?.text.length ?? 0);
    await this.#replace(pages, (id, old) => {
      const body = JSON.stringify(byId.get(id));
      const bodyDigest = digest(body);
      if (bodyDigest === old?.digest) return undefined;
      return { id: JSON.stringify(id), chars: body.length, digest: bodyDigest, body };
    });
    return byId.size;
  }

  /** A follower that has missed more than `keep` deletions finds a wrong checksum, and starts over. */
  async delete(ids: string[], keep: number): Promise<number> {
    let deleted = 0;
    const pages = pagesOf(new Set(ids), ROWS_AT_ONCE);
    await this.#replace(pages, (_id, old) => {
      if (!old) return undefined;
      deleted++;
      return { id: String(old.serial), chars: 0, digest: null, body: null };
    });
    const oldest = this.db
      .selectFrom('documents')
      .select('position')
      .where('collection', '=', this.collection)
      .where('body', 'is', null)
      .orderBy('position', 'desc')
      .limit(1)
      .offset(keep);
    await this.db
      .deleteFrom('documents')
      .where('collection', '=', this.collection)
      .where('body', 'is', null)
      .where('position', '<=', oldest)
      .execute();
    return deleted;
  }

  async #replace(
    pages: Iterable<string[]>,
    next: (
      id: string,
      old: Stored | undefined,
    ) => Pick<Row, 'id' | 'chars' | 'digest' | 'body'> | undefined,
  ): Promise<void> {
    const { db, collection } = this;
    for (const some of pages) {
      const stored = await storedRows(db, collection, some);
      const rows: Row[] = [];
      const replaced: string[] = [];
      for (const id of some) {
        const old = stored.get(JSON.stringify(id));
        const row = next(id, old);
        if (!row) continue;
        const position = ++this.position;
        this.checksum += BigInt((row.body === null ? 0 : position) - (old?.position ?? 0));
        rows.push({ ...row, collection, position, serial: old?.serial ?? position });
        if (old) replaced.push(old.id);
      }
      if (replaced.length > 0) {
        await db
          .deleteFrom('documents')
          .where('collection', '=', collection)
          .where('id', 'in', replaced)
          .execute();
      }
      if (rows.length > 0) await db.insertInto('documents').values(rows).execute();
      this.#changed ||= rows.length > 0;
    }
    if (this.#changed) await this.#saveHead();
  }

  async #saveHead(): Promise<void> {
    const { collection, position } = this;
    await this.db
      .insertInto('document_collections')
      .values({ collection, position, checksum: String(this.checksum) })
      .onConflict((conflict) =>
        conflict
          .column('collection')
          .doUpdateSet({ position: sql`excluded.position`, checksum: sql`excluded.checksum` }),
      )
      .execute();
  }
}
