import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Skill } from '@hintgate/engine/skill';
import { invalidParams, isObject, messageOf, type HintgateError } from '@hintgate/protocol';
import { describeSources, type ConfiguredSource } from '@hintgate/sources/describe';
import envPaths from 'env-paths';
import { issueText, lenientParse } from '@hintgate/text/lenient-parse';
import { withEnvironment } from './environment';
import { readConfigFile, type ConfigFile } from './file';
import { configSchema, type Settings } from './schema';
import { pathFrom } from '@hintgate/connect/home';
import { typeNamed, withSourceArguments } from './source-arguments';

/** What the command line says. */
export interface ConfigOptions {
  config?: string;
  dataDir?: string;
  sources?: string[];
  /** With `sources`, ./hintgate.yaml is not read: the working folder may be anyone's. */
  sourcesAlone?: boolean;
  /** The top-level settings to read. Others may name variables that this process lacks. */
  only?: string[];
  /** A command that only its own user calls reads no keys or providers, and so needs none of their secrets. */
  hasNoCallers?: boolean;
}

const FOR_CALLERS = ['keys', 'jwt', 'providers'];

export interface Config extends Omit<Settings, 'sources' | 'skills'> {
  options: ConfigOptions;
  file: string | undefined;
  written: ConfigFile;
  /** What paths are relative to. */
  folder: string;
  dataDir: string;
  sources: ConfiguredSource[];
  skills: Skill[];
}

/** A fault in the configuration, with the file named. */
export function configError(file: string | undefined, error: unknown): HintgateError {
  return invalidParams('bad_config', file ? `${file}: ${messageOf(error)}` : messageOf(error));
}

export async function loadConfig(options: ConfigOptions): Promise<Config> {
  const usual =
    options.sourcesAlone && options.sources?.length ? [] : ['hintgate.yaml', 'hintgate.yml'];
  const named = options.config ?? usual.find((name) => existsSync(name));
  const file = named === undefined ? undefined : resolve(named);
  const noFile = { stamp: undefined, text: '', settings: {} };
  return configFrom(file ? await readConfigFile(file) : noFile, { ...options, config: file });
}

/** `options.config` is the full path of the file that was read, if there is one. */
export async function configFrom(written: ConfigFile, options: ConfigOptions): Promise<Config> {
  const file = options.config;
  try {
    const folder = file ? dirname(file) : process.cwd();
    const settings = checked(
      wantedSettings(written, options),
      options.sources ?? [],
      !file,
      folder,
    );
    for (const source of Object.values(settings.sources)) {
      if (source.path !== undefined) source.path = pathFrom(folder, source.path);
    }
    const sources = await describeSources(settings.sources);
    for (const { info } of sources) if (info.role === 'hint') await checkHintName(info.name);
    return {
      ...settings,
      options,
      file,
      written,
      folder,
      dataDir: resolve(options.dataDir ?? envPaths('hintgate', { suffix: '' }).data),
      sources,
      skills: Object.entries(settings.skills).map(
        ([name, { description, requires_context, prompt }]) => {
          const requiresContext = String(requires_context)
            .split(/[\s+,]+/)
            .filter(Boolean);
          return {
            name,
            requiresContext,
            prompt,
            description: description ?? `Gathers ${requiresContext.join(', ')}`,
          };
        },
      ),
    };
  } catch (error) {
    throw configError(file, error);
  }
}

function wantedSettings(
  { settings, fault }: ConfigFile,
  { only, hasNoCallers }: ConfigOptions,
): Record<string, unknown> {
  if (fault) throw new Error(fault);
  const wanted = Object.entries(settings).filter(
    ([key]) => only?.includes(key) ?? !(hasNoCallers && FOR_CALLERS.includes(key)),
  );
  return withEnvironment(Object.fromEntries(wanted)) as Record<string, unknown>;
}

function checked(
  parsed: Record<string, unknown>,
  args: string[],
  mayUseDemo: boolean,
  folder: string,
): Settings {
  if (args.length > 0)
    parsed.sources = withSourceArguments(
      isObject(parsed.sources) ? parsed.sources : {},
      args,
      folder,
    );
  else if (mayUseDemo) parsed.sources = { demo: { type: 'demo' } };
  for (const source of Object.values(isObject(parsed.sources) ? parsed.sources : {})) {
    if (isObject(source) && typeof source.type === 'string') source.type = typeNamed(source.type);
  }
  // These let one config serve both a laptop and a deployment.
  const { HINTGATE_REDIS: redis, HINTGATE_STORE: store } = process.env;
  Object.assign(parsed, redis && { redis }, store && { store });
  const result = lenientParse(configSchema, parsed);
  if (result.success) return result.data;
  // A misspelt key is the cause of the missing one, so it comes first.
  const issues = result.error.issues.toSorted(
    (a, b) => +(b.code === 'unrecognized_keys') - +(a.code === 'unrecognized_keys'),
  );
  throw new Error(
    issues
      .slice(0, 5)
      .map((issue) => issueText(issue, configSchema, parsed))
      .join(' '),
  );
}

async function checkHintName(name: string): Promise<void> {
  // This loads most of the engine, for which the sources' start need not wait.
  const { BUILT_IN_HINTS } = await import('@hintgate/engine/hints/built-in');
  if (BUILT_IN_HINTS.includes(name.toLowerCase())) {
    throw new Error(
      `sources.${name}: this is the name of a built-in hint. Give the source another.`,
    );
  }
  if (!/^[\p{L}\p{N}_.-]+$/u.test(name)) {
    throw new Error(`sources.${name}: a hint's name takes only letters, digits, "_", "." and "-".`);
  }
}
