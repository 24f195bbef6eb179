import { basename } from 'node:path';
import * as z from 'zod';
import { databaseSettings, type DatabaseSettings } from '../database/settings';
import { commonSettings, type CommonSettings, type Description, type SourceKind } from '../kind';
import type { EmbeddedEngine, EmbeddedSettings } from './engine';
import { openEmbedded } from './source';

export function describeEmbedded(
  { dialect }: EmbeddedEngine,
  { hide, unmask, knowledge }: DatabaseSettings,
): Omit<Description, 'location' | 'description'> {
  // The pool bounds the real work. A low cap here would let runaways keep quick statements from it.
  return { role: 'database', dialect, versioned: true, concurrency: 1024, hide, unmask, knowledge };
}

export function embeddedKind(
  engine: EmbeddedEngine,
): SourceKind<CommonSettings & EmbeddedSettings> {
  return {
    settings: z.strictObject({
      type: z.literal(engine.type),
      path: z
        .string()
        .min(1)
        .describe(
          'The file, or for duckdb also a folder of data files. Its content is only ever read.',
        ),
      ...commonSettings,
      ...databaseSettings,
    }),
    extensions: engine.extensions,
    describe: (settings) => ({
      ...describeEmbedded(engine, settings),
      description:
        engine.describe?.(settings.path) ??
        `The ${engine.dialect.title} database ${basename(settings.path)}.`,
      location: settings.path,
    }),
    check: ({ path }) => engine.check(path),
    open: async (settings, { log }) => openEmbedded(engine, settings, log),
  };
}
