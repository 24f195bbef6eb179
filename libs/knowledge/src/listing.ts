import { readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '@hintgate/protocol';
import type { Pace } from '@hintgate/text/pace';

const MOST_FILES = 20_000;
const MOST_BYTES = 500 * 2 ** 20;
const READABLE = /\.(?:ya?ml|json|md)$/i;
const DBT_PROJECT = 'dbt_project.yml';
/** What a dbt project builds or downloads, and its files that describe no table. */
const BESIDE_MODELS =
  /^(?:target|logs|macros|dbt_(?:packages|internal_packages|modules)|venv|(?:dbt_project|profiles|packages|package-lock|dependencies|selectors)\.yml)$/;

export interface ListedFile {
  path: string;
  isNamed: boolean;
  /** It changes whenever the file does. */
  stamp: string;
  changedAt: number;
}

export interface Listing {
  files: ListedFile[];
  /** What could not be looked at, each with its path. */
  faults: string[];
}

/**
 * The files that the paths name or hold. It runs for every request, and a call that waits for the
 * thread pool takes ten times as long as one of these.
 */
export async function listFiles(paths: string[], pace: Pace): Promise<Listing> {
  const files = new Map<string, ListedFile>();
  const faults: string[] = [];
  const visit = async (path: string, isNamed: boolean): Promise<void> => {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats && isNamed) throw new Error('there is no such file or folder.');
      if (stats?.isDirectory()) await visitFolder(path);
      if (!stats?.isFile()) return;
      const { ino, size, mtimeMs, ctimeMs: changedAt } = stats;
      if (size > MOST_BYTES) throw new Error(`it is larger than ${MOST_BYTES / 2 ** 20} MB.`);
      files.set(path, {
        path,
        isNamed,
        stamp: `${ino} ${size} ${mtimeMs} ${changedAt}`,
        changedAt,
      });
    } catch (error) {
      faults.push(`${path}: ${messageOf(error)}`);
    }
  };
  const visitFolder = async (folder: string): Promise<void> => {
    const members = readdirSync(folder, { withFileTypes: true });
    const isProject = members.some(({ name }) => name === DBT_PROJECT);
    for (const member of members.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const { name } = member;
      if (/^[.~#]|^node_modules$/.test(name) || (isProject && BESIDE_MODELS.test(name))) continue;
      if (files.size >= MOST_FILES) throw new Error(`only ${MOST_FILES} files are read.`);
      if (member.isDirectory() || READABLE.test(name)) await visit(join(folder, name), false);
      if (pace.due) await pace.pause();
    }
  };
  for (const path of paths)
    await visit(basename(path) === DBT_PROJECT ? dirname(path) : path, true);
  return { files: [...files.values()], faults };
}
