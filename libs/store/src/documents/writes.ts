import { setImmediate as nextTurn } from 'node:timers/promises';
import type { FeedDocument } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { sql, type Kysely } from 'kysely';
import type { DocumentTables } from './tables';

type Database = Kysely<DocumentTables>;
type Row = DocumentTables['documents'];
type Stored = Pick<Row, 'id' | 'serial' | 'position' | 'digest'>;

const ROWS_IN_A_TURN = 100;
const CHARS_IN_A_TURN = 200_000;

/** The ids in groups, each of which is a few milliseconds of work. */
function* turnsOf(ids: string[], charsOf: (id: string) => number): Generator<string[]> {
  let [start, chars] = [0, 0];
  for (const [at, id] of ids.entries()) {
    chars += charsOf(id);
    const end = at + 1;
    if (end < ids.length && end - start < ROWS_IN_A_TURN && chars < CHARS_IN_A_TURN) continue;
    yield ids.slice(start, end);
    [start, chars] = [end, 0];
  }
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
    const turns = turnsOf([...byId.keys()], (id) => byId.get(id)?.text.length ?? 0);
    await this.#replace(turns, (id, old) => {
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
    const turns = turnsOf([...new Set(ids)], () => 0);
    await this.#replace(turns, (_id, old) => {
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
    turns: Iterable<string[]>,
    next: (
      id: string,
      old: Stored | undefined,
    ) => Pick<Row, 'id' | 'chars' | 'digest' | 'body'> | undefined,
  ): Promise<void> {
    const { db, collection } = this;
    let isFirst = true;
    for (const some of turns) {
      // SQLite works on this thread, and other requests need their turn.
      if (!isFirst) await nextTurn();
      isFirst = false;
      const stored = await this.#stored(some);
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

  async #stored(ids: string[]): Promise<Map<string, Stored>> {
    const keys = ids.map((id) => JSON.stringify(id));
    const rows = await this.db
      .selectFrom('documents')
      .select(['id', 'serial', 'position', 'digest'])
      .where('collection', '=', this.collection)
      .where('id', 'in', keys)
      .execute();
    return new Map(rows.map((row) => [row.id, row]));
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
