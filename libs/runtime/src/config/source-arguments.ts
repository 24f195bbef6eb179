import { statSync } from 'node:fs';
import { basename, parse, resolve } from 'node:path';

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
      : [parse(path).name, { type: 'sqlite', path }];
  }
  const type = typeNamed(scheme);
  if (type !== 'postgres' && type !== 'mysql') {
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

/** Adds the command line's sources, each named after its file, folder or database. */
export function withSourceArguments(sources: Unchecked, args: string[]): Unchecked {
  const all = { ...sources };
  for (const argument of args) {
    const [name, settings] = sourceOf(argument);
    let unique = name;
    for (let count = 2; Object.hasOwn(all, unique); count++) unique = `${name}_${count}`;
    all[unique] = settings;
  }
  return all;
}
