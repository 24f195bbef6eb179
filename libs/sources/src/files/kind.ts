import { statSync } from 'node:fs';
import * as z from 'zod';
import { commonSettings, type SourceKind } from '../kind';

const settings = z.strictObject({
  type: z.literal('files'),
  path: z
    .string()
    .min(1)
    .describe('A folder of documents: PDF, Office, HTML, Markdown, text and code.'),
  exclude: z
    .array(z.string())
    .default([])
    .describe('Further files to leave out, written as in .gitignore.'),
  ...commonSettings,
});

export const filesKind: SourceKind<z.output<typeof settings>> = {
  settings,
  describe: ({ path }) => ({
    role: 'feed',
    description: 'A folder of documents, found by the search hint',
    concurrency: 4,
    location: path,
  }),
  check({ path }) {
    if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) {
      throw new Error(`there is no folder at ${path}.`);
    }
  },
  open: async ({ path, exclude }, { info, log }) =>
    (await import('./files-source')).filesSource(path, exclude, (file, message) =>
      log.warn({ source: info.name, file }, message),
    ),
};
