import { jest } from '@jest/globals';
import { appendFileSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removeAbandonedFiles } from './partial-files';

test('a clock that is far ahead does not remove the file of a running backup', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'partial-'));
  const [running, killed] = ['a.hintgate-otherone-1.partial', 'b.hintgate-otherone-2.partial'];
  for (const name of [running, killed]) writeFileSync(join(folder, name), '');
  const writing = setInterval(() => appendFileSync(join(folder, running), 'x'), 50);
  const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 100 * 86_400_000);
  await removeAbandonedFiles(join(folder, 'next'));
  clock.mockRestore();
  clearInterval(writing);
  const left = readdirSync(folder);
  rmSync(folder, { recursive: true });
  expect(left).toEqual([running]);
});
