// What can be learnt of a source's files without DuckDB.
import { createHash, randomUUID } from 'node:crypto';
import { accessSync, constants, type Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { HintgateError } from '@hintgate/protocol/errors';
import { stampOf, timeStepOf, TIME_STEP_MS } from '../embedded/stamp';

export type Format = 'database' | 'csv' | 'json' | 'parquet' | 'excel' | 'other spreadsheet';

export const FORMATS: Record<string, Format> = {
  '.duckdb': 'database',
  '.ddb': 'database',
  '.csv': 'csv',
  '.tsv': 'csv',
  '.jsonl': 'json',
  '.ndjson': 'json',
  '.parquet': 'parquet',
  '.xlsx': 'excel',
  '.xlsm': 'excel',
  '.xls': 'other spreadsheet',
  '.xlsb': 'other spreadsheet',
  '.ods': 'other spreadsheet',
};

const MAX_ENTRIES = 5000;
/** Hidden files, the lock files of Excel, and packages. */
const IGNORED = /^(?:\.|~\$|node_modules$)/;

export interface DataFile {
  path: string;
  /** Its path within the source's folder, or its own name. */
  name: string;
  format: Format;
  stats: Stats;
}

export interface Listing {
  isFolder: boolean;
  files: DataFile[];
  /** Changes whenever any of the files does. */
  version: string;
}

export const unreadable = (name: string, cause: string): HintgateError =>
  new HintgateError('unavailable', 'database_unreadable', `The file ${name} ${cause}`);

function pathFault(error: unknown, name: string): unknown {
  const { code } = error as NodeJS.ErrnoException;
  if (code === 'ENOENT' || code === 'ENOTDIR') {
    const message = `The file ${name} does not exist. Check its path.`;
    return new HintgateError('unavailable', 'database_missing', message);
  }
  return code ? unreadable(name, `cannot be read (${code}). Check its permissions.`) : error;
}

export function checkPath(path: string): void {
  try {
    accessSync(path, constants.R_OK);
  } catch (error) {
    throw pathFault(error, path);
  }
}

const formatOf = (name: string): Format | undefined => FORMATS[extname(name).toLowerCase()];
const statIfThere = (path: string): Promise<Stats | undefined> => stat(path).catch(() => undefined);

/** Symbolic links are not followed, since they may lead out of the folder. */
async function filesIn(root: string): Promise<DataFile[]> {
  const files: DataFile[] = [];
  const folders = [''];
  let seen = 0;
  for (const folder of folders) {
    const entries = await readdir(join(root, folder), { withFileTypes: true });
    if ((seen += entries.length) > MAX_ENTRIES) {
      const message = `The folder ${basename(root)} has over ${MAX_ENTRIES} entries. Give a folder that holds only the data files.`;
      throw new HintgateError('unavailable', 'too_many_files', message);
    }
    for (const entry of entries.filter(({ name }) => !IGNORED.test(name))) {
      const name = join(folder, entry.name);
      const [path, format] = [join(root, name), formatOf(name)];
      if (entry.isDirectory()) folders.push(name);
      const stats = format && entry.isFile() && (await statIfThere(path));
      if (format && stats) files.push({ path, name, format, stats });
    }
  }
  return files.sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function versionOf(files: DataFile[], log: Stats | undefined): Promise<string> {
  const all = [...files.map(({ stats }) => stats), ...(log ? [log] : [])];
  const unsettledMs = Math.max(0, ...all.map((it) => it.ctimeMs + timeStepOf(it) - Date.now()));
  // A further write might leave the stamps as they are. A version that never comes again is safe.
  if (unsettledMs > TIME_STEP_MS + 1) return randomUUID();
  // What is read after this wait includes every write that could share the stamps.
  if (unsettledMs > 0) await sleep(Math.ceil(unsettledMs));
  const parts = [...files.map(({ name }) => name), ...all.map(stampOf)];
  return createHash('sha256').update(parts.join('\0')).digest('base64url');
}

export async function listFiles(given: string): Promise<Listing> {
  const name = basename(given);
  try {
    const path = await realpath(given);
    const stats = await stat(path);
    const isFolder = stats.isDirectory();
    const format = formatOf(name) ?? 'database';
    const files = isFolder ? await filesIn(path) : [{ path, name, format, stats }];
    const log = !isFolder && format === 'database' ? await statIfThere(`${path}.wal`) : undefined;
    return { isFolder, files, version: await versionOf(files, log) };
  } catch (error) {
    throw pathFault(error, name);
  }
}
