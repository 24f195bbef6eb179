import type { Migration } from '../connection';

export const createChainTables: Migration = async () => {};
