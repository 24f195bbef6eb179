import { realpathSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { startMock } from '../../examples/hand-over/mock-providers.js';
import { ENTRY } from '../support/process';
import { describeWith } from '../support/programs';
import { onCleanUp, scratchFolder } from '../support/scratch';
import { REDIS_PROGRAMS, startRedis } from '../support/servers';
import { followGuide } from './follow-guide';

describeWith(['curl'], 'a reader sees what is shown in', () => {
  test('README.md', async () => {
    const folder = scratchFolder();
    symlinkSync(dirname(ENTRY), join(folder, 'dist'));
    const { seen, shown } = await followGuide('README.md', { folder });
    expect(seen).toBe(shown);
  });

  test.each(['connect-a-database', 'teach-it-your-terms', 'search-your-files'])(
    '%s',
    async (name) => {
      const { seen, shown } = await followGuide(`docs/guides/${name}.md`);
      expect(seen).toBe(shown);
    },
  );

  test('hand-over-a-task', async () => {
    const mock = await startMock();
    onCleanUp(mock.close);
    const folder = scratchFolder();
    symlinkSync(realpathSync('node_modules'), join(folder, 'node_modules'));
    const { seen, shown } = await followGuide('docs/guides/hand-over-a-task.md', {
      folder,
      env: { OPENAI_API_KEY: 'for-the-mock', ANTHROPIC_API_KEY: 'for-the-mock' },
      addresses: { 'https://api.openai.com': mock.url, 'https://api.anthropic.com': mock.url },
    });
    expect(seen).toBe(shown);
  });
});

describeWith(['curl', ...REDIS_PROGRAMS], 'an operator sees what is shown in', () => {
  test('run-it-for-a-team', async () => {
    const { url } = await startRedis();
    const { seen, shown } = await followGuide('docs/guides/run-it-for-a-team.md', {
      addresses: { 'redis://127.0.0.1:6379': url },
    });
    expect(seen).toBe(shown);
  });
});
