import { createRequire } from 'node:module';
import * as z from 'zod';
import { databaseSettings } from '../database/settings';
import { describeEmbedded } from '../embedded/kind';
import { openEmbedded } from '../embedded/source';
import { commonSettings, type SourceKind } from '../kind';
import { sqliteEngine } from '../sqlite/kind';

const settings = z.strictObject({
  type: z.literal('demo'),
  ...commonSettings,
  ...databaseSettings,
});

export const demoKind: SourceKind<z.output<typeof settings>> = {
  settings,
  describe: (demo) => ({
    ...describeEmbedded(sqliteEngine, demo),
    description: 'A small demo shop: users, products, orders, payments and reviews.',
    location: 'demo',
    knowledge: demo.knowledge ?? [
      createRequire(import.meta.url).resolve('#dist/demo.knowledge.yaml'),
    ],
  }),
  async open(demo, { log }) {
    const { demoFile } = await import('./file');
    return openEmbedded(sqliteEngine, { ...demo, path: demoFile() }, log);
  },
};
