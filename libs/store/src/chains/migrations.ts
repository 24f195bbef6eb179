import { sql, type ColumnDefinitionBuilder } from 'kysely';
import type { Migration } from '../connection';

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

export const addErasuresAndGarbage: Migration = async (db) => {
  await db.schema
    .createTable('chain_erasures')
    .addColumn('chain', 'bigint', required)
    .addColumn('seq', 'integer', required)
    .addColumn('created_at', 'bigint', required)
    .addPrimaryKeyConstraint('chain_erasures_key', ['chain', 'seq', 'created_at'])
    .execute();
  await db.schema
    .createTable('chain_garbage')
    .addColumn('id', 'text', (column) => column.primaryKey())
    .addColumn('family', 'bigint', required)
    .addColumn('chain', 'bigint', required)
    .addColumn('seq', 'integer', required)
    .addColumn('count', 'integer', required)
    .addColumn('editor', 'bigint')
    .addColumn('revision', 'integer')
    .execute();
  // In format 1, all that tells of an erasure is a tombstone as the object's first version.
  const { rows } = await sql<{ chain: number; seq: number; outline: string }>`
    select chain, seq, outline from chain_objects where editor = 0 and status = 'deleted'`.execute(
    db,
  );
  for (const { chain, seq, outline } of rows) {
    const createdAt = (JSON.parse(`[${outline}]`) as unknown[])[9];
    await sql`insert into chain_erasures values (${chain}, ${seq}, ${createdAt})`.execute(db);
  }
};

export const addSummaries: Migration = async ({ schema }) => {
  const statements = [
    schema
      .createTable('chain_summaries')
      .addColumn('chain', 'bigint', required)
      .addColumn('id', 'text', required)
      .addColumn('family', 'bigint', required)
      .addColumn('first_position', 'integer', required)
      .addColumn('last_position', 'integer', required)
      .addColumn('path', 'text', required)
      .addColumn('outline', 'text', required)
      .addColumn('text', 'text', required)
      .addPrimaryKeyConstraint('chain_summaries_key', ['chain', 'id']),
    schema
      .createIndex('chain_summaries_reach')
      .on('chain_summaries')
      .columns(['chain', 'last_position']),
    schema.createIndex('chain_summaries_family').on('chain_summaries').column('family'),
  ];
  for (const statement of statements) await statement.execute();
};

export const addPrefixes: Migration = async ({ schema }) => {
  await schema
    .createTable('chain_prefixes')
    .addColumn('scope', 'text', required)
    .addColumn('digest', 'text', required)
    .addColumn('chain', 'bigint', required)
    .addColumn('head', 'text')
    .addPrimaryKeyConstraint('chain_prefixes_key', ['scope', 'digest'])
    .execute();
  await schema.createIndex('chain_prefixes_chain').on('chain_prefixes').column('chain').execute();
};
