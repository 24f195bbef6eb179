import type { Migration } from '../connection';

export interface HistoryTables {
  history: {
    /** A digest of the tenant, the scope and the source's identity. */
    log: string;
    sql_digest: string;
    sql: string;
    question: string | null;
    /** A JSON array. */
    bound_values: string | null;
    count: number;
    at: number;
    /** Rises with each write to its log, so that readers can follow it. */
    position: number;
  };
}

export const createHistoryTables: Migration = async (db) => {
  await db.schema
    .createTable('history')
    .addColumn('log', 'text', (column) => column.notNull())
    .addColumn('sql_digest', 'text', (column) => column.notNull())
    .addColumn('sql', 'text', (column) => column.notNull())
    .addColumn('question', 'text')
    .addColumn('bound_values', 'text')
    .addColumn('count', 'bigint', (column) => column.notNull())
    .addColumn('at', 'bigint', (column) => column.notNull())
    .addColumn('position', 'bigint', (column) => column.notNull())
    .addPrimaryKeyConstraint('history_key', ['log', 'sql_digest'])
    .execute();
  await db.schema
    .createIndex('history_position')
    .on('history')
    .columns(['log', 'position'])
    .execute();
};
