import { realpath } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { steadyNow } from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { Folder, type Tree } from './folder';
import { outerGitignores, outerRules, ruleOf } from './ignore-rules';
import type { Warn } from './read-file';

const MAX_FILES = 100_000;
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
  /** A digest of where the folder really is, and of the ignore rules from above it. */
  #placeDigest = '';
  #running: Promise<unknown> = Promise.resolve();
  #next: Promise<Tree> | undefined;
  /** How many files the routine checks may look at now. It grows as time passes. */
  #checksOwed = 0;
  #lastRefresh = steadyNow();
  #closed = false;

  constructor(
    private readonly path: string,
    private readonly exclude: string[],
    private readonly warn: Warn,
  ) {}

  /** The number of files found so far. */
  get files(): number {
    return this.#tree?.stamps.size ?? 0;
  }

  /** The tree, as a scan that starts after this call finds it. */
  refresh(): Promise<Tree> {
    if (!this.#next) {
      this.#next = this.#running.then(() => {
        this.#next = undefined;
        return this.#scan();
      });
      this.#running = this.#next.catch(() => {});
    }
    return this.#next;
  }

  /** Makes the next scan cover the folders on the way to these files. */
  expect(paths: string[]): void {
    for (const folder of this.#tree?.folders ?? []) {
      if (paths.some((path) => path.startsWith(folder.prefix))) this.#tree?.due.add(folder);
    }
  }

  async close(): Promise<void> {
    this.#closed = true;
    await this.#running;
    this.#closeFolders();
  }

  #closeFolders(): void {
    for (const folder of this.#tree?.folders ?? []) folder.close();
  }

  async #current(): Promise<Tree> {
    const root = await rootOf(this.path);
    const outer = await outerGitignores(root);
    const placeDigest = digest([root, outer]);
    if (this.#tree && placeDigest === this.#placeDigest) return this.#tree;
    this.#closeFolders();
    this.#placeDigest = placeDigest;
    this.#tree = {
      root,
      excluded: ruleOf(this.exclude.join('\n'), (path) => path),
      warn: this.warn,
      folders: new Set(),
      due: new Set(),
      stamps: new Map(),
      changed: true,
    };
    return new Folder(this.#tree, '', outerRules(outer)).tree;
  }

  /** Events can be missed, so every folder is also scanned in turn, the longest unscanned first. */
  #addRoutineChecks({ folders, due }: Tree): void {
    const now = steadyNow();
    this.#checksOwed += ((now - this.#lastRefresh) * CHECKS_A_SECOND) / 1000;
    this.#lastRefresh = now;
    for (const folder of folders) {
      if (this.#checksOwed < 0) return;
      this.#checksOwed -= folder.scanCost;
      due.add(folder);
    }
    this.#checksOwed = Math.min(this.#checksOwed, CHECKS_A_SECOND);
  }

  async #scan(): Promise<Tree> {
    const tree = await this.#current();
    this.#addRoutineChecks(tree);
    // Each folder is scanned once, however busy it is. Parents go first, since they may drop children.
    const scanned = new Set<Folder>();
    for (;;) {
      const left = [...tree.due].filter((folder) => !scanned.has(folder));
      if (left.length === 0) return tree;
      const depth = left.reduce((least, folder) => Math.min(least, folder.depth), Infinity);
      const level = left.filter((folder) => folder.depth === depth).values();
      const scanNext = async (): Promise<void> => {
        for (const folder of level) {
          if (this.#closed) throw new Error('it was closed.');
          if (tree.stamps.size > MAX_FILES && folder.isNew) {
            throw new Error(
              `it has over ${MAX_FILES} files. Name a smaller folder, or add "exclude".`,
            );
          }
          scanned.add(folder);
          tree.due.delete(folder);
          await folder.scan().catch((error: unknown) => {
            tree.due.add(folder);
            throw error;
          });
        }
      };
      const results = await Promise.allSettled(Array.from({ length: FOLDERS_AT_ONCE }, scanNext));
      for (const result of results) if (result.status === 'rejected') throw result.reason;
    }
  }
}
