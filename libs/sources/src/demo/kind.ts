import { z } from 'zod';
import { databaseSettings } from '../database/settings';
import { commonSettings, type SourceKind } from '../kind';
import { describeSqlite } from '../sqlite/kind';

const settings = z.strictObject({
  type: z.literal('demo'),
  ...commonSettings,
  ...databaseSettings,
});

export const demoKind: SourceKind<z.output<typeof settings>> = {
  settings,
  describe: (demo) => ({
    ...describeSqlite(demo),
    description: 'A small demo shop: users, products, orders, payments and reviews.',
    location: 'demo',
  }),
  async open(demo, { log }) {
    const [{ demoFile }, { openSqlite }] = await Promise.all([
      import('./file'),
      import('../sqlite/source'),
    ]);
    return openSqlite({ ...demo, path: demoFile() }, log);
  },
};
