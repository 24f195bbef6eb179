import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, parse } from 'node:path';
import { pathFrom } from '@hintgate/connect/home';
import { mayHoldPassword, readUrl, schemeOf } from '@hintgate/connect/url';
import { isObject } from '@hintgate/protocol';
import { typeOfFile, typeOfScheme } from '@hintgate/sources/kinds';

const OTHER_NAMES = new Map([
  ['postgresql', 'postgres'],
  ['mariadb', 'mysql'],
  ['sqlite3', 'sqlite'],
]);

/** A source's `type`, from the name of the product in any letter case. */
export function typeNamed(name: string): string {
  return OTHER_NAMES.get(name.toLowerCase()) ?? name.toLowerCase();
}

type Unchecked = Record<string, unknown>;

const USUAL_SOURCES =
  'Give a database file, a data file, a folder, or a postgres:// or mysql:// URL; other kinds go in hintgate.yaml.';

function fileSource(argument: string): [name: string, settings: Unchecked] {
  const path = pathFrom('.', argument);
  // An error about a missing file would print its name.
  if (mayHoldPassword(argument) && !existsSync(path))
    throw new Error(
      `A SOURCE is no file, and no connection string of a known form. ${USUAL_SOURCES}`,
    );
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
  return isFolder
    ? [basename(path), { type: 'files', path }]
    : [parse(path).name, { type: typeOfFile(path), path }];
}

/** A URL that cannot be read is refused later, as it would be in a config. */
function databaseIn(url: string, scheme: string): string | undefined {
  try {
    const { database, params } = readUrl(url, [scheme]);
    return params.find(([name]) => name === 'dbname')?.[1] ?? database;
  } catch {
    return undefined;
  }
}

function sourceOf(argument: string): [name: string, settings: Unchecked] {
  const scheme = schemeOf(argument);
  if (scheme === undefined) return fileSource(argument);
  const type = typeOfScheme(scheme);
  if (type === undefined) throw new Error(`A ${scheme}:// URL is not a SOURCE. ${USUAL_SOURCES}`);
  return [databaseIn(argument, scheme) || type, { type, url: argument }];
}

function placeOf(settings: unknown, folder: string): unknown {
  if (!isObject(settings)) return undefined;
  if (typeof settings.path !== 'string') return settings.url;
  const path = pathFrom(folder, settings.path);
  return existsSync(path) ? realpathSync(path) : path;
}

/**
 * Adds the command line's sources, each named after its file, folder or database. One that is
 * configured already is not added, since its copy would hide nothing.
 */
export function withSourceArguments(sources: Unchecked, args: string[], folder: string): Unchecked {
  const all = { ...sources };
  for (const argument of args) {
    const [name, settings] = sourceOf(argument);
    const place = placeOf(settings, folder);
    if (Object.values(all).some((known) => placeOf(known, folder) === place)) continue;
    let unique = name;
    for (let count = 2; Object.hasOwn(all, unique); count++) unique = `${name}_${count}`;
    all[unique] = settings;
  }
  return all;
}
