import { messageOf, type Source } from '@hintgate/protocol';
import * as z from 'zod';
import { declaredParams, paramsSetting } from '../hint/params';
import { commonSettings, type SourceKind } from '../kind';
import { contentDigest, load, surviveErrorsOf } from './load';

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

/** The paths of the modules that have loaded at least once in this process. */
const haveLoaded = new Set<string>();

export const moduleKind: SourceKind<z.output<typeof settings>> = {
  settings,
  async describe({ path }, { name }) {
    const basics = {
      role: 'hint',
      description: `The ${name} module`,
      concurrency: 32,
      location: contentDigest(path),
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
