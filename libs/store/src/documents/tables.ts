import type { Scope } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import type { Migration } from '../connection';

export const collectionOf = ({ tenant, scope }: Scope): string => digest([tenant, scope]);

export interface DocumentTables {
  document_collections: {
    collection: string;
    position: number;
    checksum: string;
  };
  documents: {
    collection: string;
    /** The id as JSON. A deleted document keeps only its serial here. */
    id: string;
    serial: number;
    /** Rises with each write to its collection, so that readers can follow it. */
    position: number;
    chars: number;
    digest: string | null;
    /** JSON, which escapes what PostgreSQL's text cannot hold. Null once deleted. */
    body: string | null;
  };
}

export const createDocumentTables: Migration = async (db) => {
  await db.schema
    .createTable('document_collections')
    .addColumn('collection', 'text', (column) => column.primaryKey())
    .addColumn('position', 'bigint', (column) => column.notNull())
    .addColumn('checksum', 'text', (column) => column.notNull())
    .execute();
  await db.schema
    .createIndex('document_collections_position')
    .on('document_collections')
    .column('position')
    .execute();
  await db.schema
    .createTable('documents')
    .addColumn('collection', 'text', (column) => column.notNull())
    .addColumn('id', 'text', (column) => column.notNull())
    .addColumn('serial', 'bigint', (column) => column.notNull())
    .addColumn('position', 'bigint', (column) => column.notNull())
    .addColumn('chars', 'integer', (column) => column.notNull())
    .addColumn('digest', 'text')
    .addColumn('body', 'text')
    .addPrimaryKeyConstraint('documents_key', ['collection', 'id'])
    .execute();
  await db.schema
    .createIndex('documents_position')
    .on('documents')
    .columns(['collection', 'position'])
    .execute();
  await db.schema
    .createIndex('documents_deleted')
    .on('documents')
    .columns(['collection', 'position', 'body'])
    .where('body', 'is', null)
    .execute();
};
