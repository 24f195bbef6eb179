import { basename } from 'node:path';
import type { EmbeddedEngine } from '../embedded/engine';
import { embeddedKind } from '../embedded/kind';
import { DUCKDB } from './dialect';
import { checkPath, FORMATS, listFiles } from './files';

export const duckdbEngine: EmbeddedEngine = {
  type: 'duckdb',
  dialect: DUCKDB,
  extensions: Object.keys(FORMATS),
  readerProgram: 'duckdb-reader',
  readerCost: 'costly',
  describe: (path) => `The tables in ${basename(path)}, for DuckDB's SQL.`,
  check: checkPath,
  watch: (path) => async () => (await listFiles(path)).version,
};

export const duckdbKind = embeddedKind(duckdbEngine);
