import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startProduct } from '../support/product';
import { describeWith } from '../support/programs';
import { eventually } from '../support/scratch';
import { POSTGRES_PROGRAMS, startPostgres } from '../support/servers';

describeWith(POSTGRES_PROGRAMS, 'gateways that share only a PostgreSQL store', () => {
  test("each sees the other's writes at once, and erases its deletions unasked", async () => {
    const config = { store: (await startPostgres()).url };
    const [writer, reader] = await Promise.all([
      startProduct({ config }),
      startProduct({ config }),
    ]);
    for (const text of ['first wording', 'qwzxvkj wording']) {
      await writer.call('documents.put', { documents: [{ id: 'a', text }] });
      const { context } = await reader.call('mcp.context', {
        context_hint: 'search',
        question: 'wording',
      });
      expect(context.search).toMatchObject([{ text }]);
    }
    const folder = join(reader.dataDir, 'search');
    const isOnDisk = () =>
      readdirSync(folder).some((file) => readFileSync(join(folder, file)).includes('wzxvkj'));
    expect(isOnDisk()).toBe(true);
    await writer.call('documents.delete', { ids: ['a'] });
    await eventually(() => expect(isOnDisk()).toBe(false));
  });
});
