import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Skill } from '@hintgate/engine/skill';
import { BUILT_IN_HINTS } from '@hintgate/engine/view';
import { invalidParams, isObject, messageOf, type HintgateError } from '@hintgate/protocol';
import { describeSources, type ConfiguredSource } from '@hintgate/sources/describe';
import { decodeText } from '@hintgate/text/decode';
import envPaths from 'env-paths';
import { issueText, lenientParse } from '@hintgate/text/lenient-parse';
import { withEnvironment } from './environment';
import { configSchema, type Settings } from './schema';
import { pathFrom, typeNamed, withSourceArguments } from './source-arguments';

/** What the command line says. */
export interface ConfigOptions {
  config?: string;
  dataDir?: string;
  sources?: string[];
  /** With `sources`, ./hintgate.yaml is not read: the working folder may be anyone's. */
  sourcesAlone?: boolean;
  /** The top-level settings to read. Others may name variables that this process lacks. */
  only?: string[];
}

export interface Config extends Omit<Settings, 'sources' | 'skills'> {
  options: ConfigOptions;
  file: string | undefined;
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
  try {
    const folder = file ? dirname(file) : process.cwd();
    const settings = checked(
      file ? await parseFile(file, options.only) : {},
      options.sources ?? [],
      !file,
      folder,
    );
    for (const source of Object.values(settings.sources)) {
      if (source.path !== undefined) source.path = pathFrom(folder, source.path);
    }
    const sources = await describeSources(settings.sources);
    sources.forEach(checkName);
    return {
      ...settings,
      options: { ...options, config: file },
      file,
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

async function parseFile(
  file: string,
  only: string[] | undefined,
): Promise<Record<string, unknown>> {
  if (!existsSync(file)) throw new Error('there is no such file. "hintgate init" writes one.');
  if (statSync(file).isDirectory()) {
    throw new Error(
      'this is a folder. --config takes a YAML file; a folder to search is a SOURCE.',
    );
  }
  const { LineCounter, parseDocument } = await import('yaml');
  const lineCounter = new LineCounter();
  // Text copied from a web page has no-break spaces where YAML needs plain ones.
  const text = decodeText(readFileSync(file))
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0]*(?:-[ \u00a0]+)?(?:[\p{L}\p{N}_.-]+:[ \u00a0]+)?/gmu, (lead) =>
      lead.replaceAll('\u00a0', ' '),
    );
  // The library's own pretty errors and warnings quote the line, which may hold a password.
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    logLevel: 'error',
    merge: true,
  });
  const [error] = document.errors;
  if (error) {
    const { line, col } = lineCounter.linePos(error.pos[0]);
    throw new Error(
      `line ${line}, column ${col}: ${error.message}. Indent with spaces, and quote a value that holds \${, # or a colon.`,
    );
  }
  const parsed: unknown = document.toJS();
  if (!isObject(parsed)) {
    throw new Error('expected settings such as "sources:". "hintgate init" writes an example.');
  }
  const wanted = Object.entries(parsed).filter(([key]) => only?.includes(key) ?? true);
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

function checkName({ info: { name, role } }: ConfiguredSource): void {
  if (role !== 'hint') return;
  if (BUILT_IN_HINTS.includes(name.toLowerCase())) {
    throw new Error(
      `sources.${name}: this is the name of a built-in hint. Give the source another.`,
    );
  }
  if (!/^[\p{L}\p{N}_.-]+$/u.test(name)) {
    throw new Error(`sources.${name}: a hint's name takes only letters, digits, "_", "." and "-".`);
  }
}
