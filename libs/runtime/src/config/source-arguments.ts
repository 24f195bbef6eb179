import { existsSync, realpathSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, parse, resolve } from 'node:path';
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

function sourceOf(argument: string): [name: string, settings: Unchecked] {
  const [, scheme] = /^([a-z][\w+]+):\/\//i.exec(argument) ?? [];
  if (scheme === undefined) {
    const path = resolve(argument);
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return isFolder
      ? [basename(path), { type: 'files', path }]
      : [parse(path).name, { type: typeOfFile(path), path }];
  }
  const type = typeOfScheme(scheme);
  if (type === undefined) {
    throw new Error(
      `A ${scheme}:// URL is not a SOURCE. Give a SQLite file, a folder, or a postgres:// or mysql:// URL; other kinds go in hintgate.yaml.`,
    );
  }
  // Anything before the last @ may be part of a password.
  const [, database] =
    /^[^/]*\/([^/?#]+)/.exec(
      argument.slice(Math.max(argument.lastIndexOf('@'), scheme.length + 3)),
    ) ?? [];
  return [database ? decodeURIComponent(database) : type, { type, url: argument }];
}

export function pathFrom(folder: string, path: string): string {
  return resolve(folder, path.replace(/^~(?=[/\\])/, homedir));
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
