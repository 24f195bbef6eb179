import { hash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import {
  messageOf,
  NO_ENTRIES,
  sharedCheck,
  type EntrySet,
  type KnowledgeEntry,
  type KnowledgeFiles,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { Pace } from '@hintgate/text/pace';
import type { Content, FileToParse } from './content';
import { listFiles, type ListedFile } from './listing';
import { parseAll } from './parse-all';

/** A second edit within one tick of the file system's clock leaves the stamp as it was. */
const tickMs = (changedAt: number): number => (changedAt % 1000 === 0 ? 2000 : 20);

interface KnownFile {
  /** Absent while the file may yet change without changing it. */
  stamp?: string;
  /** Of the bytes that were read last. */
  hash?: string;
  lastGood?: { hash: string; content: Content };
  fault?: string;
}

/** Other tools list every column, and most of them with nothing to say. */
function saysSomething(entry: KnowledgeEntry): boolean {
  if (entry.kind !== 'table' && entry.kind !== 'column') return true;
  const more = entry.kind === 'table' ? entry.deprecated : entry.values;
  return Boolean(entry.description ?? more ?? entry.synonyms?.length);
}

/** One database's knowledge files. Each read looks at them all, and parses those that changed. */
export class FollowedFiles implements KnowledgeFiles {
  /** What was wrong at the latest read. */
  faults: string[] = [];
  #known = new Map<string, KnownFile>();
  #entries = NO_ENTRIES;
  #latest = Promise.resolve(NO_ENTRIES);

  /** `onFault` is told of each fault once, when it appears. */
  constructor(
    private readonly paths: string[],
    private readonly onFault: (fault: string) => void = () => {},
  ) {}

  readonly read: () => Promise<EntrySet> = sharedCheck<EntrySet, void>(
    () => (this.#latest = this.#latest.then(() => this.#catchUp())),
  );

  async #catchUp(): Promise<EntrySet> {
    const pace = new Pace();
    const { files, faults } = await listFiles(this.paths, pace);
    const changed = files.filter(({ path, stamp }) => this.#known.get(path)?.stamp !== stamp);
    if (changed.length > 0 || files.length !== this.#known.size) {
      this.#known = new Map(files.map(({ path }) => [path, this.#known.get(path) ?? {}]));
      await this.#readAgain(changed);
      await this.#assemble(pace);
    }
    let lacksFile = faults.length > 0;
    for (const { fault, lastGood } of this.#known.values()) {
      if (!fault) continue;
      faults.push(lastGood ? `${fault} Its last good version is served.` : fault);
      lacksFile ||= !lastGood;
    }
    for (const fault of faults) if (!this.faults.includes(fault)) this.onFault(fault);
    this.faults = faults;
    return lacksFile ? { ...this.#entries, lacksFile } : this.#entries;
  }

  async #readAgain(files: ListedFile[]): Promise<void> {
    const edited: FileToParse[] = [];
    for (const { path, isNamed, stamp, changedAt } of files) {
      const known = this.#known.get(path)!;
      known.stamp = Math.abs(Date.now() - changedAt) > tickMs(changedAt) ? stamp : undefined;
      try {
        const bytes = await readFile(path);
        const before = known.hash;
        known.hash = hash('sha1', bytes);
        if (known.hash !== before) edited.push({ path, isNamed, bytes });
      } catch (error) {
        Object.assign(known, {
          stamp: undefined,
          hash: undefined,
          fault: `${path}: ${messageOf(error)}.`,
        });
      }
    }
    for (const [at, { content, fault }] of (await parseAll(edited)).entries()) {
      const known = this.#known.get(edited[at]!.path)!;
      known.fault = fault;
      if (content) known.lastGood = { hash: known.hash!, content };
    }
  }

  /** Hintgate's own files come last, so that they override what other tools say. */
  async #assemble(pace: Pace): Promise<void> {
    const good = [...this.#known.values()].flatMap(({ lastGood }) => lastGood ?? []);
    const version = digest(good.map((file) => file.hash));
    if (version === this.#entries.version) return;
    const parts = good.flatMap(({ content }) => content.dbt ?? []);
    const project = parts.length > 0 ? (await import('./formats/dbt')).dbtEntries(parts) : [];
    const inOrder = good.toSorted((a, b) => Number(!!a.content.isOwn) - Number(!!b.content.isOwn));
    const entries: KnowledgeEntry[] = [];
    for (const some of [project, ...inOrder.map(({ content }) => content.entries)])
      for (const entry of some) {
        if (saysSomething(entry)) entries.push({ ...entry, isConfigured: true });
        if (pace.due) await pace.pause();
      }
    this.#entries = { version, entries };
  }
}
