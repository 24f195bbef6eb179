import { execFile } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { promisify } from 'node:util';
import { SQLITE } from '@hintgate/sql/dialects';
import type { EmbeddedEngine } from '../embedded/engine';
import { embeddedKind } from '../embedded/kind';
import { childEnvironment, programPath } from '../embedded/program';
import { checkFile } from './file';
import { watchFile } from './version';

export const sqliteEngine: EmbeddedEngine = {
  type: 'sqlite',
  dialect: SQLITE,
  extensions: ['.db', '.sqlite', '.sqlite3'],
  readerProgram: 'sqlite-reader',
  check: checkFile,
  watch: watchFile,
  async cleanUpAfterKill(path) {
    if (!existsSync(path) || !existsSync(`${realpathSync(path)}-wal`)) return;
    // A checkpoint may take long, so it gets a process of its own.
    const program = programPath('sqlite-finish-log');
    await promisify(execFile)(process.execPath, [program, path], { env: childEnvironment() });
  },
};

export const sqliteKind = embeddedKind(sqliteEngine);
