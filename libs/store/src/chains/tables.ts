import type { Status } from '@hintgate/protocol';
import type { ColumnDefinitionBuilder, Kysely } from 'kysely';
import type { Migration } from '../connection';

/** Free text is kept as JSON, which escapes NUL and lone surrogates. */
export interface ChainTables {
  chains: {
    key: number;
    /** A digest of the tenant and the scope. */
    scope: string;
    name: string;
    /** The key of the chain that all its forks descend from. */
    family: number;
    next_seq: number;
    head: string | null;
    total: number;
    last_user: number;
    revision: number;
    rewrites: number;
    created_at: number;
    updated_at: number;
    lineage: string;
    metadata: string;
  };
  /** The branches that a chain has left. */
  chain_branches: { chain: number; number: number; branch: string };
  /** One row for each version of an object. */
  chain_objects: {
    chain: number;
    seq: number;
    editor: number;
    revision: number;
    branch: number;
    id: string;
    status: Status;
    /** Set on objects that a window looks for however old they are. */
    rank: number | null;
    /** The fields that no query looks into. */
    outline: string;
    body: string;
  };
  /** Ties an injected copy to each object that it descends from. */
  chain_copies: {
    chain: number;
    seq: number;
    source_chain: number;
    source_seq: number;
    family: number;
  };
  chain_receipts: { chain: number; key: string; receipt: string };
}

export type Db = Kysely<ChainTables>;

const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const createChainTables: Migration = async ({ schema }) => {
  const statements = [
    schema
      .createTable('chains')
      .addColumn('key', 'bigint', (column) => column.primaryKey())
      .addColumn('scope', 'text', required)
      .addColumn('name', 'text', required)
      .addColumn('family', 'bigint', required)
      .addColumn('next_seq', 'bigint', required)
      .addColumn('head', 'text')
      .addColumn('total', 'bigint', required)
      .addColumn('last_user', 'bigint', required)
      .addColumn('revision', 'bigint', required)
      .addColumn('rewrites', 'bigint', required)
      .addColumn('created_at', 'bigint', required)
      .addColumn('updated_at', 'bigint', required)
      .addColumn('lineage', 'text', required)
      .addColumn('metadata', 'text', required)
      .addUniqueConstraint('chains_name', ['scope', 'name']),
    schema.createIndex('chains_age').on('chains').columns(['scope', 'created_at', 'key']),
    schema.createIndex('chains_family').on('chains').column('family'),
    schema
      .createTable('chain_branches')
      .addColumn('chain', 'bigint', required)
      .addColumn('number', 'integer', required)
      .addColumn('branch', 'text', required)
      .addPrimaryKeyConstraint('chain_branches_key', ['chain', 'number']),
    schema
      .createTable('chain_objects')
      .addColumn('chain', 'bigint', required)
      .addColumn('seq', 'integer', required)
      .addColumn('editor', 'bigint', required)
      .addColumn('revision', 'integer', required)
      .addColumn('branch', 'integer', required)
      .addColumn('id', 'text', required)
      .addColumn('status', 'text', required)
      .addColumn('rank', 'double precision')
      .addColumn('outline', 'text', required)
      .addColumn('body', 'text', required)
      .addPrimaryKeyConstraint('chain_objects_key', ['chain', 'seq', 'editor', 'revision']),
    schema.createIndex('chain_objects_id').on('chain_objects').columns(['chain', 'id']),
    schema
      .createIndex('chain_objects_rank')
      .on('chain_objects')
      .columns(['chain', 'rank', 'seq'])
      .where('rank', 'is not', null),
    schema
      .createIndex('chain_objects_edits')
      .on('chain_objects')
      .columns(['chain', 'editor'])
      .where('editor', '>', 0),
    schema
      .createTable('chain_copies')
      .addColumn('chain', 'bigint', required)
      .addColumn('seq', 'integer', required)
      .addColumn('source_chain', 'bigint', required)
      .addColumn('source_seq', 'integer', required)
      .addColumn('family', 'bigint', required)
      .addPrimaryKeyConstraint('chain_copies_key', ['chain', 'seq', 'source_chain', 'source_seq']),
    schema
      .createIndex('chain_copies_source')
      .on('chain_copies')
      .columns(['source_chain', 'source_seq']),
    schema
      .createTable('chain_receipts')
      .addColumn('chain', 'bigint', required)
      .addColumn('key', 'text', required)
      .addColumn('receipt', 'text', required)
      .addPrimaryKeyConstraint('chain_receipts_key', ['chain', 'key']),
  ];
  for (const statement of statements) await statement.execute();
};
