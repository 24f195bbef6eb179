import type { CollectionHead, DocumentStore } from '@hintgate/protocol';
import type { CompiledQuery, Kysely } from 'kysely';
import type { Store } from '../connection';
import { collectionOf, type DocumentTables } from './tables';
import { CollectionWrite } from './writes';

const DELETIONS_KEPT = 20_000;
const PAGE_ROWS = 1000;
const PAGE_CHARS = 1_000_000;
const UNWRITTEN: CollectionHead = { position: 0, checksum: '0' };

async function endOfPage(
  db: Kysely<DocumentTables>,
  collection: string,
  after: number,
): Promise<number> {
  const sizes = await db
    .selectFrom('documents')
    .select(['position', 'chars'])
    .where('collection', '=', collection)
    .where('position', '>', after)
    .orderBy('position')
    .limit(PAGE_ROWS)
    .execute();
  let total = 0;
  const last = sizes.find(({ chars }) => (total += chars) >= PAGE_CHARS) ?? sizes.at(-1);
  return last?.position ?? after;
}

async function readChanges(
  db: Kysely<DocumentTables>,
  collection: string,
  after: number,
): ReturnType<DocumentStore['changes']> {
  const end = await endOfPage(db, collection, after);
  // One statement, so that the head and the rows are of one moment.
  const rows = await db
    .selectFrom('document_collections as head')
    .leftJoin('documents', (join) =>
      join
        .onRef('documents.collection', '=', 'head.collection')
        .on('documents.position', '>', after)
        .on('documents.position', '<=', end),
    )
    .select(['head.position as latest', 'checksum', 'serial', 'documents.position', 'body'])
    .where('head.collection', '=', collection)
    .execute();
  const changes = rows
    .flatMap(({ serial, position, body }) =>
      serial === null || position === null ? [] : { serial, position, body },
    )
    .sort((a, b) => a.position - b.position);
  const head = rows[0] ? { position: rows[0].latest, checksum: rows[0].checksum } : UNWRITTEN;
  // Every row of the page was written again between the two statements.
  if (changes.length === 0 && head.position > after) return readChanges(db, collection, after);
  return { changes, head };
}

export function documentStore(store: Store, deletionsKept = DELETIONS_KEPT): DocumentStore {
  const read = <T>(job: (db: Kysely<DocumentTables>) => Promise<T>): Promise<T> => store.read(job);
  const write = (
    collection: string,
    change: (write: CollectionWrite) => Promise<number>,
  ): Promise<number> =>
    store.write<DocumentTables, number>(`documents ${collection}`, async (db) =>
      change(await CollectionWrite.begin(db, collection)),
    );
  // Nearly every question reads a head, and building the statement costs more than running it.
  let headQuery: CompiledQuery<CollectionHead> | undefined;

  return {
    collectionOf,
    put: (collection, documents) => write(collection, (change) => change.put(documents)),
    delete: (collection, ids) => write(collection, (change) => change.delete(ids, deletionsKept)),
    async head(collection) {
      const { rows } = await read((db) => {
        headQuery ??= db
          .selectFrom('document_collections')
          .select(['position', 'checksum'])
          .where('collection', '=', '')
          .compile();
        return db.executeQuery<CollectionHead>({ ...headQuery, parameters: [collection] });
      });
      return rows[0] ?? UNWRITTEN;
    },
    changes: (collection, position) => read((db) => readChanges(db, collection, position)),
    changedSince: (time) =>
      read((db) =>
        db
          .selectFrom('document_collections')
          .selectAll()
          .where('position', '>=', time * 1000)
          .execute(),
      ),
  };
}
