import type { CollectionHead, DocumentStore, WriteOptions } from '@hintgate/protocol';
import type { Kysely } from 'kysely';
import type { Store } from '../connection';
import { partlyWritten } from '../faults';
import { prepared } from '../prepared';
import { collectionOf, type DocumentTables } from './tables';
import { CollectionWrite, pagesToDelete } from './writes';

const DELETIONS_KEPT = 20_000;
const PAGE_ROWS = 1000;
const PAGE_CHARS = 1_000_000;
const UNWRITTEN: CollectionHead = { position: 0, checksum: '0' };

const selectHead = prepared((db: Kysely<DocumentTables>, { collection }: { collection: string }) =>
  db
    .selectFrom('document_collections')
    .select(['position', 'checksum'])
    .where('collection', '=', collection),
);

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
    options: WriteOptions,
    change: (write: CollectionWrite) => Promise<number>,
  ): Promise<number> =>
    store.write<DocumentTables, number>(
      `documents ${collection}`,
      async (db) => change(await CollectionWrite.begin(db, collection)),
      options,
    );

  return {
    collectionOf,
    put: (collection, documents, deadline) =>
      write(collection, { deadline }, (change) => change.put(documents)),
    async delete(collection, ids, deadline) {
      deadline?.beginWrite();
      const [first = [], ...rest] = await read((db) => pagesToDelete(db, collection, ids));
      const deletePage = (page: string[], options?: WriteOptions): Promise<number> =>
        write(collection, { ...options, removes: true }, (change) =>
          change.delete(page, deletionsKept),
        );
      let deleted = await deletePage(first, { deadline });
      for (const page of rest) {
        deleted += await deletePage(page).catch(
          partlyWritten('Only some of the documents were deleted. Repeat the call.'),
        );
      }
      return deleted;
    },
    head: async (collection) =>
      (await read((db) => selectHead(db, { collection })))[0] ?? UNWRITTEN,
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
