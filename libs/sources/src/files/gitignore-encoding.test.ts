import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../../../../test/support/scratch';
import { readGitignore } from './ignore-rules';

test('a .gitignore in Windows-1252 is refused if that garbles a pattern', async () => {
  const folder = scratchFolder();
  writeFileSync(join(folder, '.gitignore'), '# Généré\ndist\n', 'latin1');
  expect(await readGitignore(folder)).toContain('\ndist\n');
  writeFileSync(join(folder, '.gitignore'), 'privé/\n', 'latin1');
  await expect(readGitignore(folder)).rejects.toThrow(/\.gitignore is not valid UTF-8/);
});
