import type { Migration } from '../connection';

export const createAccessTables: Migration = async () => {};
