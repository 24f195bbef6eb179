import { createWriteStream, existsSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { HintgateError, messageOf } from '@hintgate/protocol';
import { sql, type Kysely } from 'kysely';
import type { Store, StoreDialect } from '../connection';
import { STORE_FORMAT } from '../migrations';
import { toCell, type Counts, type Line } from './format';
import { storeLayout, type AnyTables, type Row, type TableLayout } from './layout';
import { partialFileOf, removeAbandonedFiles } from './partial-files';

const FETCH_ROWS = sql.lit(50);
const CHUNK_CHARS = 65_536;

async function* rowsOf(
  db: Kysely<AnyTables>,
  dialect: StoreDialect,
  { table, columns }: TableLayout,
): AsyncGenerator<Row> {
  const query = db.selectFrom(table).select(columns);
  if (dialect === 'sqlite') return yield* query.stream();
  await sql`declare backup no scroll cursor for ${query}`.execute(db);
  for (;;) {
    const { rows } = await sql<Row>`fetch ${FETCH_ROWS} from backup`.execute(db);
    if (rows.length === 0) break;
    yield* rows;
  }
  await sql`close backup`.execute(db);
}

async function* textOf(
  db: Kysely<AnyTables>,
  dialect: StoreDialect,
  counts: Counts,
): AsyncGenerator<string> {
  const text = (line: Line): string => `${JSON.stringify(line)}\n`;
  let chunk = text({ hintgate_backup: STORE_FORMAT, created_at: new Date().toISOString() });
  let rows = 0;
  for (const layout of await storeLayout()) {
    const before = rows;
    chunk += text(layout);
    for await (const row of rowsOf(db, dialect, layout)) {
      chunk += text(layout.columns.map((column) => toCell(row[column])));
      rows++;
      if (chunk.length < CHUNK_CHARS) continue;
      yield chunk;
      chunk = '';
    }
    counts[layout.table] = rows - before;
  }
  yield chunk + text({ rows });
}

function fileFault(file: string, error: unknown): never {
  const { code = '', syscall = '' } = error as NodeJS.ErrnoException;
  if (!/^(open|write|fsync|close|rename)$/.test(syscall)) throw error;
  const full = ['ENOSPC', 'EDQUOT', 'EFBIG'].includes(code);
  throw new HintgateError(
    'unavailable',
    full ? 'disk_full' : 'cannot_write',
    full
      ? `The disk is full (${code}), so ${file} was not written. Free some space, or name a file on another disk.`
      : `Cannot write ${file}. Name a file in a folder that exists and that you may write to. (${messageOf(error)})`,
  );
}

/** Writes one snapshot of the store while others go on writing. The file appears whole or not at all. */
export async function backUp(store: Store, file: string, replace: boolean): Promise<Counts> {
  if (!replace && existsSync(file)) {
    const message = `${file} exists. Name another file, or add --force to replace it.`;
    throw new HintgateError('conflict', 'file_exists', message);
  }
  await removeAbandonedFiles(file);
  const partial = partialFileOf(file);
  const counts: Counts = {};
  const copy = async (db: Kysely<AnyTables>): Promise<void> => {
    if (store.dialect === 'postgres')
      await sql`set local idle_in_transaction_session_timeout = '10min'`.execute(db);
    const output = createWriteStream(partial, { flags: 'wx', mode: 0o600, flush: true });
    await pipeline(textOf(db, store.dialect, counts), createGzip(), output)
      .then(() => rename(partial, file))
      .catch((error: unknown) => fileFault(file, error));
  };
  try {
    await store.read<AnyTables, void>((db) =>
      db.transaction().setIsolationLevel('repeatable read').execute(copy),
    );
    return counts;
  } finally {
    if (existsSync(partial)) await rm(partial);
  }
}
