import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { HintgateError } from '@hintgate/protocol';
import { checkSource, describeSources, type ConfiguredSource } from '@hintgate/sources/describe';
import { decodeText } from '@hintgate/text/decode';
import { configError, type ConfigOptions } from '@hintgate/runtime/config/load';
import { configSchema } from '@hintgate/runtime/config/schema';
import { withSourceArguments } from '@hintgate/runtime/config/source-arguments';
import { configText, type WrittenSource } from './config-text';
import { roleNotes } from './roles';
import { commandLine, snippets } from './snippets';

export interface InitOptions extends ConfigOptions {
  keepPassword?: boolean;
  snippets?: boolean;
}

const builtFile = (name: string): string => createRequire(import.meta.url).resolve(`#dist/${name}`);

/** Anything between a colon and a later @ counts, since passwords are often left unescaped. */
const holdsPassword = (url: string): boolean =>
  /:\/\/.*:.*@/s.test(url) || /(?:^|[?&;\s])[^=&:]*(?:pass|pwd|secret|token|%)[^=&]*=/i.test(url);

/** Doubles the `$` of a `${NAME}`, which the config would otherwise take for a variable. */
const escapeVariables = (text: string): string =>
  text.replace(/\$\{[A-Za-z_]\w*(?::-[^}]*)?\}/g, '$$$&');

/** The path as a config in `folder` should give it: relative if it lies inside, and else in full. */
function writtenPath(folder: string, path: string): string {
  const inside = relative(folder, path);
  return inside.split(sep)[0] === '..' || isAbsolute(inside)
    ? path
    : `./${inside.replaceAll(sep, '/')}`;
}

function variableFor(source: string, taken: Map<string, string>): string {
  const word =
    source
      .toUpperCase()
      .replace(/\W+/g, '_')
      .replace(/^[\d_]+|_$/g, '') || 'DATABASE';
  let name = `${word}_URL`;
  for (let count = 2; taken.has(name); count++) name = `${word}_${count}_URL`;
  return name;
}

async function checkedSources(
  args: string[],
): Promise<{ written: WrittenSource[]; configured: ConfiguredSource[] }> {
  try {
    const sources =
      args.length > 0 ? withSourceArguments({}, args, process.cwd()) : { demo: { type: 'demo' } };
    const configured = await describeSources(configSchema.parse({ sources }).sources);
    configured.forEach(checkSource);
    const written = Object.entries(sources).map(([name, given]) => ({
      name,
      ...(given as Omit<WrittenSource, 'name'>),
    }));
    return { written, configured };
  } catch (error) {
    throw configError(undefined, error);
  }
}

function refuseExisting(file: string): never {
  throw new HintgateError(
    'conflict',
    'config_exists',
    `${file} exists, and was left as it is. Edit it, or name another file with --config. "hintgate init --snippets" prints the lines for clients again.`,
  );
}

/** Returns what the user must know of the new file. */
async function writeConfig(file: string, options: InitOptions): Promise<string[]> {
  if (existsSync(file)) refuseExisting(file);
  const folder = dirname(file);
  const variables = new Map<string, string>();
  const { written, configured } = await checkedSources(options.sources ?? []);
  const sources = written.map((source) => {
    const { name, path, url } = source;
    if (path !== undefined) return { ...source, path: escapeVariables(writtenPath(folder, path)) };
    if (url === undefined) return source;
    if (options.keepPassword || !holdsPassword(url))
      return { ...source, url: escapeVariables(url) };
    const variable = variableFor(name, variables);
    variables.set(variable, name);
    return { ...source, url: `\${${variable}}` };
  });
  const schema = writtenPath(folder, builtFile('hintgate.schema.json'));
  const text = configText(sources, isAbsolute(schema) ? pathToFileURL(schema).href : schema);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, text, { flag: 'wx', mode: options.keepPassword ? 0o600 : 0o666 });
  return [
    `Wrote ${file}, with ${sources.map(({ name }) => name).join(', ')}.`,
    ...[...variables].map(
      ([variable, name]) =>
        `The URL of ${name} holds a password, so it was not written. Set ${variable} to it wherever Hintgate or its client starts.`,
    ),
    ...(await roleNotes(configured)),
  ];
}

/** The variables that a config cannot do without, outside its comments. */
function variablesIn(file: string): string[] {
  const settings = decodeText(readFileSync(file), file).replace(/(?:^|\s)#.*/gm, '');
  return [...new Set(settings.match(/(?<=(?<!\$)\$\{)[A-Za-z_]\w*(?=\})/g))];
}

/** Writes a config, and returns the text to print. */
export async function initConfig(options: InitOptions): Promise<string> {
  const file = resolve(
    options.config ?? ['hintgate.yaml', 'hintgate.yml'].find(existsSync) ?? 'hintgate.yaml',
  );
  if (options.snippets && !existsSync(file))
    throw configError(file, 'there is no such file. Leave out --snippets to write it.');
  if (options.snippets && options.sources?.length)
    throw configError(file, '--snippets takes no source. Add the source to this file.');
  const notes = options.snippets ? [] : await writeConfig(file, options);
  // Paths are given in full, since a clone puts no hintgate on the PATH, and a client on the desktop has its own PATH.
  const program = [process.execPath, builtFile('hintgate.js')];
  const dataDir = options.dataDir === undefined ? [] : ['--data-dir', resolve(options.dataDir)];
  const common = ['--config', file, ...dataDir];
  const check = `To check the config and its sources:\n  ${commandLine([...program, 'doctor', ...common])}`;
  return [...notes, check, snippets(program, common, variablesIn(file))].join('\n\n');
}
