import { randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { digest } from '@hintgate/text/digest';
import Sqlite from 'better-sqlite3';
import envPaths from 'env-paths';
import { shopRows } from './rows';
import { SHOP_SCHEMA } from './schema';

function buildShop(rows: ReturnType<typeof shopRows>): Buffer {
  const db = new Sqlite(':memory:');
  db.exec(SHOP_SCHEMA);
  for (const [table, values] of Object.entries(rows)) {
    const insert = db.prepare(`INSERT INTO ${table} VALUES (${values[0]?.map(() => '?').join()})`);
    for (const row of values) insert.run(row);
  }
  const content = db.serialize();
  db.close();
  return content;
}

/** Named after its content, and moved into place whole, so any number of processes may build it. */
function shopIn(folder: string): string {
  const rows = shopRows();
  const path = join(folder, `demo-${digest([SHOP_SCHEMA, rows])}.sqlite`);
  if (existsSync(path)) return path;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const draft = `${path}.${randomUUID()}`;
  writeFileSync(draft, buildShop(rows), { mode: 0o600, flush: true });
  renameSync(draft, path);
  return path;
}

export function demoFile(cache = envPaths('hintgate', { suffix: '' }).cache): string {
  try {
    return shopIn(cache);
  } catch {
    // A container's user often has no home to write in.
    const folder = mkdtempSync(join(tmpdir(), 'hintgate-demo-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    return shopIn(folder);
  }
}
