import type { Migration } from '../connection';

export interface AccessTables {
  api_keys: {
    /** SHA-256 of the key. A key is 256 random bits, so it needs no salt and no slow hash. */
    hash: string;
    name: string;
    /** JSON, in the form that a key has in the config. */
    grants: string;
    created_at: number;
    revoked_at: number | null;
  };
  /** One row holds what one caller did on one gateway in about a second. */
  audit: {
    id: string;
    /** Empty for requests that were refused before their caller was known. */
    tenant: string;
    caller: string;
    first_at: number;
    last_at: number;
    bytes: number;
    entries: string;
  };
}

export const createAccessTables: Migration = async ({ schema }) => {
  await schema
    .createTable('api_keys')
    .addColumn('hash', 'text', (column) => column.notNull().primaryKey())
    .addColumn('name', 'text', (column) => column.notNull())
    .addColumn('grants', 'text', (column) => column.notNull())
    .addColumn('created_at', 'bigint', (column) => column.notNull())
    .addColumn('revoked_at', 'bigint')
    .execute();
  await schema
    .createTable('audit')
    .addColumn('id', 'text', (column) => column.notNull().primaryKey())
    .addColumn('tenant', 'text', (column) => column.notNull())
    .addColumn('caller', 'text', (column) => column.notNull())
    .addColumn('first_at', 'bigint', (column) => column.notNull())
    .addColumn('last_at', 'bigint', (column) => column.notNull())
    .addColumn('bytes', 'integer', (column) => column.notNull())
    .addColumn('entries', 'text', (column) => column.notNull())
    .execute();
  await schema.createIndex('audit_time').on('audit').columns(['tenant', 'last_at', 'id']).execute();
  await schema
    .createIndex('audit_use')
    .on('audit')
    .columns(['tenant', 'caller', 'last_at', 'bytes', 'id'])
    .execute();
};
