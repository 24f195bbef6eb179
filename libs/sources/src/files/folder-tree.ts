import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { steadyNow } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { Folder, type Tree } from './folder';
import { outerGitignores, outerRules, ruleOf } from './ignore-rules';
import type { Warn } from './read-file';

const MOST_FILES = 100_000;
/** How many files that no event named are looked at, for each second that has passed. */
const CHECKS_A_SECOND = 700;
const FOLDERS_AT_ONCE = 8;

/** Kubernetes shows a volume's files as links through `..data`, which leads to a hidden folder beside it. */
async function rootOf(path: string): Promise<string> {
  const root = await realpath(path).catch(() => {
    throw new Error('its folder is gone or cannot be read.');
  });
  const volume = await realpath(join(root, '..data')).catch(() => root);
  return dirname(volume) === root && basename(volume).startsWith('..') ? volume : root;
}

/** The files of a source, kept current at a cost that does not grow with their number. */
export class FolderTree {
  #tree: Tree | undefined;
  /** Where the folder really is, and the rules from above it. */
  #setting = '';
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<Tree> | undefined;
  #allowance = 0;
  #refreshed = steadyNow();
  #closed = false;

  constructor(
    private readonly path: string,
    private readonly exclude: string[],
    private readonly warn: Warn,
  ) {}

  /** Those found so far. */
  get files(): number {
    return this.#tree?.stamps.size ?? 0;
  }

  /** The tree, as a look that starts after this call finds it. */
  refresh(): Promise<Tree> {
    if (!this.#next) {
      this.#next = this.#running.then(() => {
        this.#next = undefined;
        return this.#look();
      });
      this.#running = this.#next.catch(() => {});
    }
    return this.#next;
  }

  /** Has the next look take in the folders on the way to these files. */
  expect(paths: string[]): void {
    for (const folder of this.#tree?.folders ?? []) {
      if (paths.some((path) => path.startsWith(folder.prefix))) this.#tree?.touched.add(folder);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#running;
    this.#drop();
  }

  #drop(): void {
    for (const folder of this.#tree?.folders ?? []) folder.close();
  }

  async #current(): Promise<Tree> {
    const root = await rootOf(this.path);
    const outer = await outerGitignores(root);
    const setting = digest([root, outer]);
    if (this.#tree && setting === this.#setting) return this.#tree;
    this.#drop();
    this.#setting = setting;
    this.#tree = {
      root,
      excluded: ruleOf(this.exclude.join('\n'), (path) => path),
      warn: this.warn,
      folders: new Set(),
      touched: new Set(),
      stamps: new Map(),
      changed: true,
    };
    return new Folder(this.#tree, '', outerRules(outer)).tree;
  }

  /** Adds the folders whose turn it is. */
  #takeTurns({ folders, touched }: Tree): void {
    const now = steadyNow();
    this.#allowance += ((now - this.#refreshed) * CHECKS_A_SECOND) / 1000;
    this.#refreshed = now;
    for (const folder of folders) {
      if (this.#allowance < 0) return;
      this.#allowance -= folder.size;
      touched.add(folder);
    }
    this.#allowance = Math.min(this.#allowance, CHECKS_A_SECOND);
  }

  async #look(): Promise<Tree> {
    const tree = await this.#current();
    this.#takeTurns(tree);
    // Each folder once, however busy it is, and level by level, since a scan may drop those below.
    const scanned = new Set<Folder>();
    for (;;) {
      const due = [...tree.touched].filter((folder) => !scanned.has(folder));
      if (due.length === 0) return tree;
      const depth = due.reduce((least, folder) => Math.min(least, folder.depth), Infinity);
      const level = due.filter((folder) => folder.depth === depth).values();
      const scanNext = async (): Promise<void> => {
        for (const folder of level) {
          if (this.#closed) throw new Error('it was closed.');
          if (tree.stamps.size > MOST_FILES && folder.isNew) {
            throw new Error(
              `it has over ${MOST_FILES} files. Name a smaller folder, or add "exclude".`,
            );
          }
          scanned.add(folder);
          tree.touched.delete(folder);
          await folder.scan().catch((error: unknown) => {
            tree.touched.add(folder);
            throw error;
          });
        }
      };
      const results = await Promise.allSettled(Array.from({ length: FOLDERS_AT_ONCE }, scanNext));
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
  }
}
