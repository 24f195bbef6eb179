import {
  HintgateError,
  type Body,
  type ChainReader,
  type ChainState,
  type Entry,
  type Range,
  type Summary,
} from '@hintgate/protocol';
import { pagesOf } from '../pages';
import { prepared } from '../prepared';
import { closedBranches, currentBranch, pathOf, type LoadedChain } from './chain-row';
import type { OutlineCache } from './outline-cache';
import { holds, lengthOf, ownersOf, runsOf, shortRuns, slice, type Path } from './paths';
import { summariesOn, summaryText } from './summaries';
import type { Db } from './tables';
import {
  changedMeanwhile,
  editorsOf,
  isOneOf,
  selectEntries,
  inRuns,
  PINNED,
  editedBy,
  preparedEntries,
  versionsFor,
  type Version,
} from './versions';

const RUNS_AT_ONCE = 100;
const OUTLINES_AT_ONCE = 2000;
const BODIES_AT_ONCE = 400;
const IDS_AT_ONCE = 500;
/** How many objects with a priority are looked for outside the recent ones. */
const PRIORITIZED = 1000;

/** A tombstone takes the key of the version that it erases, and differs only in its status. */
function versionKey({
  chain,
  seq,
  editor,
  revision,
  status,
}: Version & { status: string }): string {
  return `${chain}.${seq}.${editor}.${revision}.${status}`;
}

const selectRun = preparedEntries(
  ({
    chain,
    first,
    last,
    editors,
  }: {
    chain: number;
    first: number;
    last: number;
    editors: number[];
  }) =>
    (builder) =>
      builder.and([
        builder('chain', '=', chain),
        builder.between('seq', first, last),
        editedBy(editors)(builder),
      ]),
);

const selectIds = preparedEntries(
  ({ owners, ids }: { owners: number[]; ids: string[] }) =>
    (builder) =>
      builder.and([builder('chain', 'in', owners), builder('id', 'in', ids)]),
);

const selectPinned = prepared((db: Db, { owners }: { owners: number[] }) =>
  db
    .selectFrom('chain_objects')
    .select(['chain', 'seq', 'editor'])
    .where('chain', 'in', owners)
    .where('rank', '=', PINNED),
);

const selectPrioritized = prepared((db: Db, { owners }: { owners: number[] }) =>
  db
    .selectFrom('chain_objects')
    .select(['chain', 'seq', 'editor'])
    .where('chain', 'in', owners)
    .where('rank', '<', PINNED)
    .orderBy('rank', 'desc')
    .orderBy('seq', 'desc')
    .limit(PRIORITIZED),
);

export class StoredChain implements ChainReader {
  constructor(
    protected readonly db: Db,
    protected chain: LoadedChain,
    /** A transaction has none, since what it reads may yet be undone. */
    private readonly outlines?: OutlineCache,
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
    const { chain, outlines } = this;
    const entries: Entry[] = [];
    const short = shortRuns(path, OUTLINES_AT_ONCE);
    for (const runs of pagesOf(short, RUNS_AT_ONCE, ([, , count]) => count, OUTLINES_AT_ONCE)) {
      const { known, unknown } = outlines?.lookUp(chain, runs) ?? { known: [], unknown: runs };
      entries.push(...known);
      if (unknown.length === 0) continue;
      const found = versionsFor(chain, await this.versionsIn(unknown));
      if (found.length < lengthOf(unknown)) throw changedMeanwhile();
      outlines?.keep(chain, found);
      entries.push(...found);
    }
    return entries.sort((a, b) => a.position - b.position);
  }

  private versionsIn(runs: Path): Promise<Entry[]> {
    const editors = editorsOf(this.chain);
    const [chain, first, count] = runs[0]!;
    if (runs.length === 1)
      return selectRun(this.db, { chain, first, last: first + count - 1, editors });
    return selectEntries(this.db, (builder) =>
      builder.and([inRuns(runs)(builder), editedBy(editors)(builder)]),
    );
  }

  async bodies(entries: Entry[]): Promise<Body[]> {
    const bodies: Body[] = [];
    for (const page of pagesOf(entries, BODIES_AT_ONCE, ({ traits }) => traits.bytes ?? 0)) {
      const originals = runsOf(page.filter(({ editor }) => editor === 0));
      const edits = page.filter(({ editor }) => editor !== 0);
      const select = this.db
        .selectFrom('chain_objects')
        .select(['chain', 'seq', 'editor', 'revision', 'status', 'body']);
      const rows = [
        ...(originals.length > 0
          ? await select.where(inRuns(originals)).where('editor', '=', 0).execute()
          : []),
        ...(edits.length > 0 ? await select.where(isOneOf(edits)).execute() : []),
      ];
      const stored = new Map(rows.map((row) => [versionKey(row), row.body]));
      for (const entry of page) {
        const body = stored.get(versionKey(entry));
        if (body === undefined) throw changedMeanwhile();
        bodies.push(JSON.parse(body) as Body);
      }
    }
    return bodies;
  }

  async ranked(): Promise<Entry[]> {
    const { path } = this;
    if (path.length === 0) return [];
    // Editors are told apart here: in the query, they would lead PostgreSQL to the wrong index.
    const editors = new Set(editorsOf(this.chain));
    const owners = ownersOf(path);
    const pinned = await selectPinned(this.db, { owners });
    const prioritized = await selectPrioritized(this.db, { owners });
    const onPath = [...pinned, ...prioritized].filter(
      (row) => editors.has(row.editor) && holds(path, row),
    );
    const places = new Map(onPath.map((place) => [`${place.chain}.${place.seq}`, place]));
    return this.entriesIn(runsOf([...places.values()]));
  }

  summaries(): Promise<Summary[]> {
    return summariesOn(this.db, this.chain.key, this.path);
  }

  summaryText(summary: Summary): Promise<string> {
    return summaryText(this.db, this.chain.key, summary);
  }

  async find(ids: string[]): Promise<Entry[]> {
    const { key, lineage } = this.chain;
    const entries: Entry[] = [];
    for (const some of pagesOf(ids, IDS_AT_ONCE)) {
      const owners = [key, ...ownersOf(lineage.inherited)];
      const rows = await selectIds(this.db, { owners, ids: some });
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
    return new StoredChain(this.db, { ...this.chain, head: wanted.head }, this.outlines, path);
  }

  async branchOf(entry: Entry): Promise<StoredChain> {
    if (holds(this.path, entry)) return this;
    return this.branch(entry.chain === this.chain.key ? entry.branch : 0);
  }

  async successors(entry: Entry | undefined): Promise<Entry[]> {
    const { key, lineage } = this.chain;
    const position = (entry?.position ?? -1) + 1;
    const closed = lineage.branch.number > 0 ? await closedBranches(this.db, key) : [];
    const isInherited = !entry || entry.chain !== key;
    const runs: Path = isInherited ? slice(lineage.inherited, [position, position + 1]) : [];
    for (const { number, from, shared, firstSeq, count } of [
      ...closed,
      currentBranch(this.chain),
    ]) {
      const startsHere = from?.id === entry?.id;
      const passesHere = !isInherited && number === entry.branch;
      if ((startsHere || passesHere) && position - shared < count)
        runs.push([key, firstSeq + position - shared, 1]);
    }
    return this.entriesIn(runs);
  }

  async ownAt(position: number): Promise<Entry[]> {
    const { key } = this.chain;
    const branches = [...(await closedBranches(this.db, key)), currentBranch(this.chain)];
    return this.entriesIn(
      branches
        .filter(({ shared, count }) => shared <= position && position < shared + count)
        .map(({ shared, firstSeq }) => [key, firstSeq + position - shared, 1]),
    );
  }

  async through(entry: Entry): Promise<StoredChain> {
    const { id: head, total, last_user, position } = entry;
    const path = slice((await this.branchOf(entry)).path, [0, position + 1]);
    return new StoredChain(this.db, { ...this.chain, head, total, last_user }, this.outlines, path);
  }
}
