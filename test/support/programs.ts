import { existsSync, readdirSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const DEBIAN_POSTGRES = '/usr/lib/postgresql';

const folders = [
  ...(existsSync(DEBIAN_POSTGRES) ? readdirSync(DEBIAN_POSTGRES) : []).map((version) =>
    join(DEBIAN_POSTGRES, version, 'bin'),
  ),
  ...(process.env.PATH ?? '').split(delimiter),
  '/usr/sbin',
];

export function findProgram(name: string) {
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path));
}

/** A suite that needs outside programs. Where one is missing, the reporter names the suite. */
export function describeWith(programs: string[], title: string, suite: () => void) {
  describeUnlessMissing(
    programs.filter((name) => !findProgram(name)),
    title,
    suite,
  );
}

export function describeUnlessMissing(missing: string[], title: string, suite: () => void) {
  const declare = missing.length === 0 ? describe : describe.skip;
  declare(missing.length === 0 ? title : `${title} [missing: ${missing.join(', ')}]`, suite);
}
