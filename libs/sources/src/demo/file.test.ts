import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Sqlite from 'better-sqlite3';
import { onCleanUp, scratchFolder } from '../../../../test/support/scratch';
import { demoFile } from './file';

test('the shop is built once, privately, and is the same everywhere', () => {
  const folder = join(scratchFolder(), 'cache');
  const path = demoFile(folder);
  const { ino, mode } = statSync(path);
  expect(mode & 0o077).toBe(0);
  expect(statSync(demoFile(folder)).ino).toBe(ino);
  expect(readdirSync(folder)).toHaveLength(1);
  expect(readFileSync(demoFile(scratchFolder())).equals(readFileSync(path))).toBe(true);
});

test('its rows agree with each other', () => {
  const db = new Sqlite(demoFile(scratchFolder()), { readonly: true });
  const first = (sql: string) => db.prepare(sql).pluck().get();
  expect(db.pragma('foreign_key_check')).toEqual([]);
  expect(first('SELECT name FROM users WHERE id = 1')).toBe('张三');
  expect(first('SELECT count(DISTINCT status) FROM orders')).toBe(5);
  expect(
    first(`SELECT count(*) FROM payments p
           WHERE amount <> (SELECT sum(amount) FROM order_items WHERE order_id = p.order_id)`),
  ).toBe(0);
  db.close();
});

test('it goes to a private temporary folder where the cache cannot be written', () => {
  const blocked = join(scratchFolder(), 'file');
  writeFileSync(blocked, '');
  const folder = dirname(demoFile(join(blocked, 'cache')));
  onCleanUp(() => rmSync(folder, { recursive: true }));
  expect(statSync(folder).mode & 0o077).toBe(0);
});
