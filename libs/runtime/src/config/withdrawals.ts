// An edit that cannot be applied still takes access away. The rule throughout is that a key, the
// token settings, a source or a provider goes on working only where the file plainly still allows it.
import { isDeepStrictEqual } from 'node:util';
import { accessSettings, configuredKey, keyGrants } from '@hintgate/access/settings';
import { BUILT_IN_HINTS } from '@hintgate/engine/hints/built-in';
import { providerSettings } from '@hintgate/llm/settings';
import { isObject } from '@hintgate/protocol';
import type { ConfiguredSource } from '@hintgate/sources/describe';
import { lenientParse, valueAt } from '@hintgate/text/lenient-parse';
import type { Node } from 'yaml';
import type * as z from 'zod';
import { withEnvironment } from './environment';
import type { ConfigFile } from './file';
import type { Config } from './load';
import { configSchema } from './schema';

type Path = (string | number)[];

export interface Withdrawals {
  /** The last config that was applied, less what the edit takes away or leaves in doubt. */
  config: Config;
  /** The edit means to have keys or tokens, even if none of them can be read. */
  asksForKeys: boolean;
}

/** The settings of a source that never change what callers can read from it. */
const TUNING = new Set(['type', 'description', 'timeout_ms', 'max_age', 'concurrency', 'retries']);
const GRANT_SETTINGS = [...Object.keys(keyGrants.shape), 'grants'].filter(
  (it) => it !== 'sources' && it !== 'providers',
);

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const fieldsOf = (value: unknown): Record<string, unknown> => (isObject(value) ? value : {});
const hasHide = (source: unknown): boolean => 'hide' in fieldsOf(source);

/** Whether a syntax error is in this entry, or on the line after it and so perhaps meant for it. */
function isGarbled({ document, text }: ConfigFile, path: Path): boolean {
  const [start, , end] = (document?.getIn(path, true) as Node | undefined)?.range ?? [];
  if (!document || start === undefined || end === undefined) return false;
  // The next line that is neither blank nor a comment, if it is indented or an item of a list.
  const continuation = /^(?:\s*#.*)*\s*?(?<=^|\n)[ \t-]+\S.*/.exec(text.slice(end))?.[0] ?? '';
  return document.errors.some(({ pos: [at] }) => at >= start && at < end + continuation.length);
}

/**
 * An entry that is valid by itself is applied as written. In a file that does not parse, it must
 * also be one of the entries `known` from before, since the parser may have lost part of it.
 */
function readEntry<T>(schema: z.ZodType<T>, edit: ConfigFile, path: Path, known: unknown[]): T[] {
  const entry = valueAt(edit.settings, path);
  const isKnown = known.some((each) => isDeepStrictEqual(each, entry));
  if (edit.fault && (!isKnown || isGarbled(edit, path))) return [];
  try {
    const { data } = lenientParse(schema, withEnvironment(entry, path));
    return data === undefined ? [] : [data];
  } catch {
    // It names an environment variable that is not set.
    return [];
  }
}

function callersLeft({ written }: Config, edit: ConfigFile): Pick<Config, 'keys' | 'jwt'> {
  const entries = listOf(edit.settings.keys);
  // A grant that was indented too little, or became an entry of its own, could be anyone's.
  const hasStrayGrant =
    GRANT_SETTINGS.some((name) => name in edit.settings) ||
    entries.some((entry) => isObject(entry) && !('name' in entry) && !('key' in entry));
  if (hasStrayGrant) return { keys: [], jwt: undefined };

  const secrets = entries.map((entry) => fieldsOf(entry).key);
  const keys = secrets.flatMap((secret, at) =>
    secrets.indexOf(secret) === secrets.lastIndexOf(secret)
      ? readEntry(configuredKey, edit, ['keys', at], listOf(written.settings.keys))
      : [],
  );
  return { keys, jwt: readEntry(accessSettings.jwt, edit, ['jwt'], [written.settings.jwt])[0] };
}

/** The browser origins, or the host names, that the edit still lists. */
function namesLeft(setting: 'origins' | 'hosts', applied: Config, edit: ConfigFile): string[] {
  const known = [applied.written.settings[setting]];
  const [listed = []] = readEntry(configSchema.shape[setting], edit, [setting], known);
  return applied[setting].filter((name) => listed.includes(name));
}

/** The providers that the edit leaves just as they were. */
function providersLeft({ providers, written }: Config, edit: ConfigFile): Config['providers'] {
  const left = Object.entries(providers).filter(([name, provider]) => {
    const path = ['providers', name];
    const [edited] = readEntry(providerSettings, edit, path, [valueAt(written.settings, path)]);
    return isDeepStrictEqual(edited, provider);
  });
  return Object.fromEntries(left);
}

/** How often the text says `hide:` outside the settings of any source. */
function strayHides({ text, settings }: ConfigFile): number {
  const written = text.replace(/(?:^|\s)#.*/gm, '').match(/\bhide["']?\s*:/g) ?? [];
  return written.length - Object.values(fieldsOf(settings.sources)).filter(hasHide).length;
}

function sourcesLeft(applied: Config, edit: ConfigFile, isKeyed: boolean): ConfiguredSource[] {
  if (strayHides(edit) > Math.max(0, strayHides(applied.written))) return [];
  const before = fieldsOf(applied.written.settings.sources);
  const after = fieldsOf(edit.settings.sources);
  // A new entry may be a source under another name, or one that came from the command line.
  const newEntryHides = Object.keys(after).some((name) => !before[name] && hasHide(after[name]));

  return applied.sources.filter(({ info: { name } }) => {
    // With no keys, every caller is the owner, so removing a source withdraws nobody's grant.
    if (!isObject(after[name])) return !newEntryHides && !(isKeyed && before[name]);
    const [was, is] = [fieldsOf(before[name]), after[name]];
    // Of the settings that an edit can leave out, only `unmask` shows less by its absence.
    const isUnchanged = [...Object.keys(is), 'unmask'].every(
      (setting) => TUNING.has(setting) || isDeepStrictEqual(was[setting], is[setting]),
    );
    return isUnchanged && !isGarbled(edit, ['sources', name]);
  });
}

/** Leaves out the sources and skills that need a source which is not among `sources`. */
function withOnly(sources: ConfiguredSource[], applied: Config): Config {
  const names = new Set([...BUILT_IN_HINTS, ...sources.map(({ info }) => info.name)]);
  const whole = sources.filter(({ info }) =>
    [info.grant, ...info.dependsOn].every((name) => names.has(name)),
  );
  if (whole.length < sources.length) return withOnly(whole, applied);
  const skills = applied.skills.filter((skill) =>
    skill.requiresContext.every((it) => names.has(it)),
  );
  return { ...applied, sources, skills };
}

export function withdrawalsOf(edit: ConfigFile, applied: Config, isKeyed: boolean): Withdrawals {
  const { keys, jwt } = edit.settings;
  const asksForKeys = [keys, jwt].some((setting) => Object.keys(setting ?? {}).length > 0);
  const sources = sourcesLeft(applied, edit, isKeyed || asksForKeys);
  const skills = applied.skills.filter(({ name }) => name in fieldsOf(edit.settings.skills));
  const config = {
    ...withOnly(sources, { ...applied, skills }),
    ...callersLeft(applied, edit),
    providers: providersLeft(applied, edit),
    origins: namesLeft('origins', applied, edit),
    hosts: namesLeft('hosts', applied, edit),
  };
  return { config, asksForKeys };
}
