import type { KnowledgeEntry, KnowledgeKey, StoredEntry } from '@hintgate/protocol';
import type { Migration } from '../connection';

export interface KnowledgeTables {
  /** One row for each tenant and database that has ever had stored knowledge. */
  knowledge_sets: {
    /** The tenant and the source's identity, as a JSON array. */
    set_id: string;
    /** Each is made anew whenever an entry with that status changes. */
    accepted_version: string;
    proposed_version: string;
    /** The last that was given to an entry. */
    position: number;
  };
  knowledge: {
    set_id: string;
    id: string;
    /** As JSON, since PostgreSQL's text cannot hold every name. `null` once it is accepted. */
    scope: string;
    /** A digest of what the entry is about. */
    subject: string;
    /** JSON. */
    entry: string;
    chars: number;
    author: string;
    reviewer: string | null;
    at: number;
    position: number;
  };
}

export type EntryRow = KnowledgeTables['knowledge'];

export const ACCEPTED = 'null';

export const setIdOf = ({ tenant, source }: KnowledgeKey): string =>
  JSON.stringify([tenant, source]);

export function keyOfSet(setId: string): KnowledgeKey {
  const [tenant, source] = JSON.parse(setId) as [string, string];
  return { tenant, source };
}

export const storedEntryOf = ({
  id,
  entry,
  scope,
  author,
  reviewer,
  at,
  position,
}: EntryRow): StoredEntry => ({
  id,
  entry: JSON.parse(entry) as KnowledgeEntry,
  scope: JSON.parse(scope) as string | null,
  author,
  reviewer,
  at,
  position,
});

export const createKnowledgeTables: Migration = async (db) => {
  await db.schema
    .createTable('knowledge_sets')
    .addColumn('set_id', 'text', (column) => column.primaryKey())
    .addColumn('accepted_version', 'text', (column) => column.notNull())
    .addColumn('proposed_version', 'text', (column) => column.notNull())
    .addColumn('position', 'bigint', (column) => column.notNull())
    .execute();
  await db.schema
    .createTable('knowledge')
    .addColumn('set_id', 'text', (column) => column.notNull())
    .addColumn('id', 'text', (column) => column.notNull())
    .addColumn('scope', 'text', (column) => column.notNull())
    .addColumn('subject', 'text', (column) => column.notNull())
    .addColumn('chars', 'integer', (column) => column.notNull())
    .addColumn('author', 'text', (column) => column.notNull())
    .addColumn('reviewer', 'text')
    .addColumn('at', 'bigint', (column) => column.notNull())
    .addColumn('position', 'bigint', (column) => column.notNull())
    .addColumn('entry', 'text', (column) => column.notNull())
    .addPrimaryKeyConstraint('knowledge_key', ['set_id', 'id'])
    .execute();
  const indexes = {
    knowledge_subject: ['set_id', 'scope', 'subject', 'chars'],
    knowledge_position: ['set_id', 'position'],
  };
  for (const [name, columns] of Object.entries(indexes))
    await db.schema.createIndex(name).on('knowledge').columns(columns).execute();
};
