import type { Migration } from '../connection';

export const createDocumentTables: Migration = async () => {};
