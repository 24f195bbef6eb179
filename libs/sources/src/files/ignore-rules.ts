import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { decodeText, decodeTextLossily } from '@hintgate/text/decode';
import ignore from 'ignore';

/** Whether one .gitignore ignores a path within the source. Undefined if it does not mention it. */
export type Rule = (path: string) => boolean | undefined;

export function ruleOf(patterns: string, pathFromThere: (path: string) => string): Rule {
  const rules = ignore({ ignorecase: process.platform !== 'linux' }).add(patterns);
  return (path) => {
    const { ignored, unignored } = rules.test(pathFromThere(path));
    return ignored || (unignored ? false : undefined);
  };
}

/** The first rule that mentions the path decides. A folder's path ends in a slash. */
export function isIgnored(rules: Rule[], path: string): boolean {
  for (const rule of rules) {
    const ignored = rule(path);
    if (ignored !== undefined) return ignored;
  }
  return false;
}

/** A garbled comment does no harm, but a garbled pattern would let its files be indexed. */
function rulesIn(bytes: Uint8Array, file: string): string {
  const text = decodeTextLossily(bytes);
  return /^(?!#).*\uFFFD/m.test(text) ? decodeText(bytes, file) : text;
}

/** Any fault but its absence is passed on, since what it would ignore must not be indexed. */
export function readGitignore(folder: string): Promise<string> {
  const file = join(folder, '.gitignore');
  return readFile(file).then(
    (bytes) => rulesIn(bytes, file),
    (error: NodeJS.ErrnoException) => {
      if (error.code === 'ENOENT' || error.code === 'EISDIR') return '';
      throw error;
    },
  );
}

export interface OuterGitignore {
  patterns: string;
  /** The way from its folder to the source's. */
  prefix: string;
}

/** The .gitignore files above a folder that lies within a repository, the nearest first. */
export async function outerGitignores(root: string): Promise<OuterGitignore[]> {
  const folders: string[] = [];
  for (let folder = root; !existsSync(join(folder, '.git'));) {
    if (dirname(folder) === folder) return [];
    folders.push((folder = dirname(folder)));
  }
  return Promise.all(
    folders.map(async (folder) => ({
      patterns: await readGitignore(folder),
      prefix: `${relative(folder, root).replaceAll(sep, '/')}/`,
    })),
  );
}

/** A folder that was named as a source is wanted, even where the repository ignores all of it. */
export function outerRules(gitignores: OuterGitignore[]): Rule[] {
  return gitignores
    .map(({ patterns, prefix }) => ruleOf(patterns, (path) => prefix + path))
    .filter((rule) => !rule(''));
}
