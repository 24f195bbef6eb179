import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { messageOf, type Logger, type Source } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { z } from 'zod';
import { declaredParams, paramsSetting } from '../hint/params';
import { commonSettings, type SourceKind } from '../kind';

const settings = z.strictObject({
  type: z.literal('module'),
  path: z
    .string()
    .min(1)
    .describe('A JavaScript file whose default export is defineSource({...}).'),
  ...commonSettings,
});

const callable = z.custom((value) => typeof value === 'function', 'expected a function');

const definition = z.strictObject({
  description: z.string().optional(),
  params: z.union([paramsSetting.unwrap(), z.array(z.string())]).default({}),
  dependsOn: z.array(z.string()).default([]),
  version: callable.optional(),
  resolve: callable,
  close: callable.optional(),
});

function contentOf(path: string): string {
  if (!existsSync(path)) throw new Error(`there is no file ${path}. Correct its path.`);
  return digest(readFileSync(path, 'base64'));
}

/** The content is part of the URL, so that a changed file is loaded anew. */
async function load(path: string): Promise<unknown> {
  const loaded = (await import(`${pathToFileURL(path).href}?${contentOf(path)}`)) as {
    default?: unknown;
  };
  return loaded.default;
}

const haveLoaded = new Set<string>();
const guarded = new Map<string, Logger>();

/** An error thrown from a module's own timer or promise is logged, and does not end the process. */
function surviveErrorsOf(path: string, log: Logger): void {
  if (guarded.size === 0) {
    process.on('uncaughtException', (error: Error | undefined) => {
      const [file, logger] = [...guarded].find(([name]) => error?.stack?.includes(name)) ?? [];
      if (!logger) throw error;
      logger.error({ module: file, error: messageOf(error) }, 'A module threw outside a request');
    });
  }
  guarded.set(path, log).set(pathToFileURL(path).href, log);
}

export const moduleKind: SourceKind<z.output<typeof settings>> = {
  settings,
  async describe({ path }, { name }) {
    const basics = {
      role: 'hint',
      description: `The ${name} module`,
      concurrency: 32,
      location: contentOf(path),
    } as const;
    const loaded = await load(path).then(
      (source) => ({ source }),
      (error: unknown) => {
        // A broken edit is a broken config, so the module that worked stays.
        if (haveLoaded.has(path)) throw new Error(`${path} does not load: ${messageOf(error)}`);
      },
    );
    // One that never loaded costs only its hint: opening it fails in the same way.
    if (!loaded) return basics;
    haveLoaded.add(path);
    const { data, error } = definition.safeParse(loaded.source);
    if (error) {
      const problem = z.prettifyError(error).replace(/\s+/g, ' ');
      throw new Error(`${path} must "export default defineSource({ resolve })". ${problem}`);
    }
    const { params, dependsOn, version, description = basics.description } = data;
    return {
      ...basics,
      description,
      params: Array.isArray(params)
        ? declaredParams(params, {})
        : declaredParams(Object.keys(params), params),
      dependsOn,
      versioned: version !== undefined,
    };
  },
  async open({ path }, { log }) {
    surviveErrorsOf(path, log);
    return (await load(path)) as Source;
  },
};
