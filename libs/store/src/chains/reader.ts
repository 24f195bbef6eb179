import {
  HintgateError,
  type Body,
  type ChainReader,
  type ChainState,
  type Entry,
  type Range,
} from '@hintgate/protocol';
import { closedBranches, currentBranch, pathOf, type Chain } from './chain-row';
import { chunksOf, holds, lengthOf, ownersOf, runsOf, slice, type Path } from './paths';
import type { Db } from './tables';
import {
  editorsOf,
  selectEntries,
  inRuns,
  PINNED,
  readableBy,
  versionsFor,
  type Version,
} from './versions';

const RUNS_AT_ONCE = 100;
const IDS_AT_ONCE = 500;
/** How many objects with a priority are looked for outside the recent ones. */
const PRIORITIZED = 1000;

function changedMeanwhile(): HintgateError {
  const message = 'The chain kept changing while it was read. Try again.';
  return new HintgateError('conflict', 'chain_changed', message);
}

/** Erasing changes the status alone. */
function versionKey({
  chain,
  seq,
  editor,
  revision,
  status,
}: Version & { status: string }): string {
  return `${chain}.${seq}.${editor}.${revision}.${status}`;
}

export class StoredChain implements ChainReader {
  constructor(
    protected readonly db: Db,
    protected chain: Chain,
    /** Absent for the chain's current branch. */
    private readonly otherPath?: Path,
  ) {}

  get path(): Path {
    return this.otherPath ?? pathOf(this.chain);
  }

  get state(): ChainState {
    const { key, name, head, total, last_user, revision, rewrites, metadata, lineage } = this.chain;
    const length = lengthOf(this.path);
    const { views } = lineage;
    return { key, name, length, head, total, last_user, revision, rewrites, metadata, views };
  }

  entries(ranges: Range[]): Promise<Entry[]> {
    const { path } = this;
    return this.entriesIn(ranges.flatMap((range) => slice(path, range)));
  }

  private async entriesIn(path: Path): Promise<Entry[]> {
    let entries: Entry[] = [];
    for (const runs of chunksOf(path, RUNS_AT_ONCE)) {
      const versions = await selectEntries(this.db, (builder) =>
        builder.and([inRuns(runs)(builder), readableBy(this.chain)(builder)]),
      );
      const found = versionsFor(this.chain, versions);
      if (found.length < lengthOf(runs)) throw changedMeanwhile();
      entries = entries.concat(found);
    }
    return entries.sort((a, b) => a.position - b.position);
  }

  async bodies(entries: Entry[]): Promise<Body[]> {
    const stored = new Map<string, string>();
    for (const runs of chunksOf(runsOf(entries), RUNS_AT_ONCE)) {
      const rows = await this.db
        .selectFrom('chain_objects')
        .select(['chain', 'seq', 'editor', 'revision', 'status', 'body'])
        .where(inRuns(runs))
        .where(readableBy(this.chain))
        .execute();
      for (const row of rows) stored.set(versionKey(row), row.body);
    }
    return entries.map((entry) => {
      const body = stored.get(versionKey(entry));
      if (body === undefined) throw changedMeanwhile();
      return JSON.parse(body) as Body;
    });
  }

  async ranked(): Promise<Entry[]> {
    const { path } = this;
    if (path.length === 0) return [];
    // Editors are told apart here: in the query, they would lead PostgreSQL to the wrong index.
    const editors = new Set(editorsOf(this.chain));
    const candidates = this.db
      .selectFrom('chain_objects')
      .select(['chain', 'seq', 'editor'])
      .where('chain', 'in', ownersOf(path));
    const pinned = await candidates.where('rank', '=', PINNED).execute();
    const prioritized = await candidates
      .where('rank', '<', PINNED)
      .orderBy('rank', 'desc')
      .orderBy('seq', 'desc')
      .limit(PRIORITIZED)
      .execute();
    const onPath = [...pinned, ...prioritized].filter(
      (row) => editors.has(row.editor) && holds(path, row),
    );
    const places = new Map(onPath.map((place) => [`${place.chain}.${place.seq}`, place]));
    return this.entriesIn(runsOf([...places.values()]));
  }

  async find(ids: string[]): Promise<Entry[]> {
    const { key, lineage } = this.chain;
    const entries: Entry[] = [];
    for (const some of chunksOf(ids, IDS_AT_ONCE)) {
      const rows = await selectEntries(this.db, (builder) =>
        builder.and([
          builder('chain', 'in', [key, ...ownersOf(lineage.inherited)]),
          builder('id', 'in', some),
        ]),
      );
      const own = rows.filter((row) => row.chain === key || holds(lineage.inherited, row));
      entries.push(...versionsFor(this.chain, own));
    }
    return entries;
  }

  async branch(number: number): Promise<StoredChain> {
    const { key, lineage } = this.chain;
    const branches = [...(await closedBranches(this.db, key)), currentBranch(this.chain)];
    const wanted = branches[number];
    if (!wanted) {
      const message = `The chain has branches 0 to ${branches.length - 1}: see chain.tree.`;
      throw new HintgateError('not_found', 'branch_not_found', message);
    }
    const own: Path = [];
    let length = wanted.shared + wanted.count;
    for (let branch: typeof wanted | undefined = wanted; branch;) {
      if (length > branch.shared) own.push([key, branch.firstSeq, length - branch.shared]);
      length = branch.shared;
      branch = branch.from?.chain === key ? branches[branch.from.branch] : undefined;
    }
    const path = [...slice(lineage.inherited, [0, length]), ...own.reverse()];
    return new StoredChain(this.db, { ...this.chain, head: wanted.head }, path);
  }

  async branchOf(entry: Entry): Promise<StoredChain> {
    if (holds(this.path, entry)) return this;
    return this.branch(entry.chain === this.chain.key ? entry.branch : 0);
  }

  async through(entry: Entry): Promise<StoredChain> {
    const { id: head, total, last_user, position } = entry;
    const path = slice((await this.branchOf(entry)).path, [0, position + 1]);
    return new StoredChain(this.db, { ...this.chain, head, total, last_user }, path);
  }
}
