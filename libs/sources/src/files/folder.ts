import { watch, type Dirent, type FSWatcher, type Stats } from 'node:fs';
import { lstat, readdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isIgnored, readGitignore, ruleOf, type Rule } from './ignore-rules';
import { FILES_AT_ONCE, stampOf, skipUnreadable, type Warn } from './read-file';
import { isSkippedName } from './skipped';

/** A file system's clock may be this coarse, so a file this young can change and look the same. */
const CLOCK_STEP_MS = 2000;

/** What the folders of one source share. */
export interface Tree {
  root: string;
  excluded: Rule;
  warn: Warn;
  /** Every folder, the one that was scanned longest ago first. */
  folders: Set<Folder>;
  /** The folders that the next scan covers, because they may have changed. */
  due: Set<Folder>;
  /** A digest of each file's content, by its path from the root. */
  stamps: Map<string, string>;
  /** A stamp has changed since the files were last listed. */
  changed: boolean;
}

const signatureOf = ({ ino, size, mtimeMs, ctimeMs }: Stats): string =>
  `${ino} ${size} ${mtimeMs} ${ctimeMs}`;

/** One folder's own entries. Links are never followed: what they lead to is outside, or is here too. */
export class Folder {
  /** What the file system said of each file when it was read. */
  readonly #files = new Map<string, string | undefined>();
  readonly #children = new Map<string, Folder>();
  #gitignore = '';
  #rules: Rule[];
  #watcher: FSWatcher | undefined;
  #identity = '';

  /** `prefix` is the path from the root, with a slash at its end. */
  constructor(
    readonly tree: Tree,
    readonly prefix: string,
    private readonly inherited: Rule[],
  ) {
    this.#rules = inherited;
    tree.folders.add(this);
    tree.due.add(this);
  }

  get depth(): number {
    return this.prefix.split('/').length;
  }

  get isNew(): boolean {
    return this.#identity === '';
  }

  /** About how many calls to the file system a scan takes. */
  get scanCost(): number {
    return 4 + this.#files.size;
  }

  async scan(): Promise<void> {
    const { tree, prefix } = this;
    const path = resolve(tree.root, prefix);
    tree.folders.delete(this);
    tree.folders.add(this);
    const listed = await this.#list(path).catch(prefix ? skipUnreadable(path, tree.warn) : null);
    const entries = (listed ?? []).filter((entry) => {
      const isFolder = entry.isDirectory();
      if (isSkippedName(entry.name, isFolder)) return false;
      const entryPath = `${prefix}${entry.name}${isFolder ? '/' : ''}`;
      if ((isFolder ? this.#children : this.#files).has(entry.name)) return true;
      return !tree.excluded(entryPath) && !isIgnored(this.#rules, entryPath);
    });
    for (const link of entries.filter((entry) => entry.isSymbolicLink())) {
      tree.warn(
        join(path, link.name),
        'A link is not followed. If it leads out of the folder, make that place a source',
      );
    }
    const folders = entries.filter((entry) => entry.isDirectory()).map(({ name }) => name);
    const files = entries.filter((entry) => entry.isFile()).map(({ name }) => name);
    this.#keepOnly(new Set(folders), new Set(files));
    for (const name of folders) {
      if (this.#children.has(name)) continue;
      this.#children.set(name, new Folder(tree, `${prefix}${name}/`, this.#rules));
    }
    const waiting = files.values();
    const checkNext = async (): Promise<void> => {
      for (const name of waiting) await this.#check(name);
    };
    await Promise.all(Array.from({ length: Math.min(files.length, FILES_AT_ONCE) }, checkNext));
  }

  close(): void {
    this.#watcher?.close();
    this.#keepOnly(new Set(), new Set());
    this.tree.folders.delete(this);
    this.tree.due.delete(this);
  }

  async #list(path: string): Promise<Dirent[]> {
    const stats = await lstat(path);
    if (!stats.isDirectory()) return [];
    const identity = `${stats.ino} ${stats.birthtimeMs}`;
    const isReplaced = identity !== this.#identity;
    if (isReplaced) this.#watch(path);
    const entries = await readdir(path, { withFileTypes: true });
    const hasRules = entries.some(({ name }) => name === '.gitignore');
    const gitignore = hasRules ? await readGitignore(path) : '';
    if (isReplaced || gitignore !== this.#gitignore) {
      this.#keepOnly(new Set(), new Set());
      const own = ruleOf(gitignore, (inside) => inside.slice(this.prefix.length));
      this.#rules = gitignore ? [own, ...this.inherited] : this.inherited;
    }
    this.#identity = identity;
    this.#gitignore = gitignore;
    return entries;
  }

  /** Events only bring a scan forward. Without them, each folder still has its turn. */
  #watch(path: string): void {
    this.#watcher?.close();
    const markDue = (name?: string | null): void => {
      for (const folder of [this, this.#children.get(name ?? '')]) {
        if (folder && this.tree.folders.has(folder)) this.tree.due.add(folder);
      }
    };
    try {
      this.#watcher = watch(path, { persistent: false }, (_event, name) => {
        const matters = !name || name === '.gitignore' || !isSkippedName(name, true);
        if (matters) markDue(name);
      }).on('error', () => markDue());
    } catch {
      this.tree.warn(this.tree.root, 'Not all folders can be watched, so changes show later');
    }
  }

  #keepOnly(folders: Set<string>, files: Set<string>): void {
    for (const [name, child] of this.#children) {
      if (!folders.has(name) && this.#children.delete(name)) child.close();
    }
    for (const name of this.#files.keys()) {
      if (!files.has(name) && this.#files.delete(name)) this.#setStamp(name, undefined);
    }
  }

  async #check(name: string): Promise<void> {
    const { root, warn } = this.tree;
    const path = join(root, this.prefix, name);
    const stats = await lstat(path).catch(skipUnreadable(path, warn));
    const signature = stats && signatureOf(stats);
    if (signature && signature === this.#files.get(name)) return;
    const isSettled = stats && Math.abs(Date.now() - stats.ctimeMs) > CLOCK_STEP_MS;
    this.#setStamp(name, await stampOf(path));
    this.#files.set(name, isSettled ? signature : undefined);
  }

  #setStamp(name: string, stamp: string | undefined): void {
    const { tree } = this;
    const path = this.prefix + name;
    if (tree.stamps.get(path) === stamp) return;
    if (stamp === undefined) tree.stamps.delete(path);
    else tree.stamps.set(path, stamp);
    tree.changed = true;
  }
}
