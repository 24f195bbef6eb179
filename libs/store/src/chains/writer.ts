import type {
  Body,
  ChainWriter,
  Entry,
  JsonObject,
  NewObject,
  Outline,
  Place,
  Receipt,
  Summary,
  View,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { pagesOf } from '../pages';
import { currentBranch, insertChain, loadFamily, type Branch, type Chain } from './chain-row';
import { unreadVersions } from './garbage';
import { lengthOf, ownersOf, slice } from './paths';
import { keepPrefixes } from './prefixes';
import { StoredChain } from './reader';
import { prepared } from '../prepared';
import { copySummaries, insertSummary, reviseSummaries } from './summaries';
import type { ChainTables, Db } from './tables';
import { destroyVersions, rowOf, type ObjectRow } from './versions';

const ROWS_AT_ONCE = 200;

const insertObject = prepared((db: Db, row: ObjectRow) =>
  db.insertInto('chain_objects').values(row),
);

const saveTip = prepared(
  (db: Db, { key, ...tip }: Partial<ChainTables['chains']> & { key: number }) =>
    db.updateTable('chains').set(tip).where('key', '=', key),
);

const insertReceipt = prepared((db: Db, row: ChainTables['chain_receipts']) =>
  db.insertInto('chain_receipts').values(row),
);

const selectReceipt = prepared((db: Db, { chain, key }: { chain: number; key: string }) =>
  db
    .selectFrom('chain_receipts')
    .select('receipt')
    .where('chain', '=', chain)
    .where('key', '=', key),
);

function branchPoint(entry: Entry | undefined): Branch['from'] {
  return entry ? { chain: entry.chain, branch: entry.branch, id: entry.id } : null;
}

function tipAt(entry: Outline | undefined): Pick<Chain, 'head' | 'total' | 'last_user'> {
  return { head: entry?.id ?? null, total: entry?.total ?? 0, last_user: entry?.last_user ?? -1 };
}

export class StoredChainWriter extends StoredChain implements ChainWriter {
  /** Whether content was destroyed, so that the store's files should be scrubbed. */
  destroyed = false;

  private unsaved: 'nothing' | 'tip' | 'all' = 'nothing';

  private change(changes: Partial<Chain>): void {
    Object.assign(this.chain, changes);
    if (changes.lineage) this.unsaved = 'all';
    else if (this.unsaved === 'nothing') this.unsaved = 'tip';
  }

  /** Writes the chain's own row, once for all that the transaction did. */
  async save(): Promise<void> {
    if (this.unsaved === 'nothing') return;
    const { key, next_seq, head, total, last_user, revision, rewrites, lineage } = this.chain;
    await saveTip(this.db, {
      key,
      next_seq,
      head,
      total,
      last_user,
      revision,
      rewrites,
      updated_at: Date.now(),
    });
    if (this.unsaved === 'tip') return;
    await this.db
      .updateTable('chains')
      .set({ lineage: JSON.stringify(lineage) })
      .where('key', '=', key)
      .execute();
  }

  async append(objects: NewObject[]): Promise<void> {
    const { key: chain, next_seq, lineage } = this.chain;
    const branch = lineage.branch.number;
    function* rows(): Generator<ObjectRow> {
      for (const [index, { outline, body }] of objects.entries()) {
        yield rowOf(
          { chain, seq: next_seq + index, editor: 0, revision: 0, branch },
          outline,
          body,
        );
      }
    }
    for (const page of pagesOf(
      rows(),
      ROWS_AT_ONCE,
      (row) => row.outline.length + row.body.length,
    )) {
      if (page.length === 1) await insertObject(this.db, page[0]!);
      else await this.db.insertInto('chain_objects').values(page).execute();
    }
    for (const [index, { source }] of objects.entries()) {
      if (source) await this.recordCopy(next_seq + index, source);
    }
    this.chain.next_seq += objects.length;
    this.change(tipAt(objects.at(-1)?.outline));
  }

  /** Ties a copy to its source and to all that the source is a copy of, so that erasing finds it. */
  private async recordCopy(seq: number, source: Place): Promise<void> {
    const { key: chain, family } = this.chain;
    const older = await this.db
      .selectFrom('chain_copies')
      .select(['source_chain', 'source_seq'])
      .where('chain', '=', source.chain)
      .where('seq', '=', source.seq)
      .execute();
    const sources = [...older, { source_chain: source.chain, source_seq: source.seq }];
    for (const some of pagesOf(sources, ROWS_AT_ONCE)) {
      const rows = some.map((origin) => ({ ...origin, chain, seq, family }));
      await this.db.insertInto('chain_copies').values(rows).execute();
    }
  }

  async replace(entry: Entry, body: Body, textChanged: boolean): Promise<void> {
    const { key: editor, family, rewrites } = this.chain;
    const revision = this.chain.revision + 1;
    await insertObject(this.db, rowOf({ ...entry, editor, revision }, entry, body));
    this.change({ revision, rewrites: rewrites + Number(textChanged) });
    const relatives = await loadFamily(this.db, family);
    await destroyVersions(this.db, await unreadVersions(this.db, relatives, entry));
    this.destroyed ||= entry.status === 'deleted';
  }

  async branchAfter(
    entry: Entry | undefined,
    cause: 'rollback' | 'resample' | 'sync',
  ): Promise<void> {
    const { key, lineage, next_seq, rewrites } = this.chain;
    const { number } = lineage.branch;
    const base = entry ? (await this.through(entry)).path : [];
    await this.db
      .insertInto('chain_branches')
      .values({ chain: key, number, branch: JSON.stringify(currentBranch(this.chain)) })
      .execute();
    const branch: Branch = {
      number: number + 1,
      cause,
      from: branchPoint(entry),
      shared: lengthOf(base),
      firstSeq: next_seq,
      createdAt: Date.now(),
    };
    this.change({
      lineage: { ...lineage, base, branch },
      rewrites: rewrites + 1,
      ...tipAt(entry),
    });
  }

  async fork(
    name: string,
    at: Entry | undefined,
    metadata: JsonObject,
    { view, summaries }: { view?: View; summaries: Summary[] },
  ): Promise<void> {
    const { key, scope, tenant, scope_name, family, revision, lineage } = this.chain;
    const inherited = at ? (await this.through(at)).path : [];
    const edited = revision > (lineage.editors.at(-1)?.[1] ?? 0);
    const forkKey = await insertChain(
      this.db,
      { scope, tenant, scope_name, name, metadata, family, revision, ...tipAt(at) },
      {
        parent: { key, name: this.chain.name },
        generation: lineage.generation + 1,
        from: branchPoint(at),
        inherited,
        editors: edited ? [...lineage.editors, [key, revision]] : lineage.editors,
        views: view ? [...lineage.views, { ...view, owners: ownersOf(inherited) }] : lineage.views,
      },
    );
    await copySummaries(this.db, key, forkKey, summaries);
  }

  addSummary(summary: Summary, text: string): Promise<void> {
    const covered = slice(this.path, [summary.first, summary.last + 1]);
    return insertSummary(this.db, this.chain, summary, covered, text);
  }

  reviseSummaries(entry: Entry, revise: (summary: Summary) => Summary | undefined): Promise<void> {
    return reviseSummaries(this.db, { chain: this.chain.key }, entry, revise);
  }

  keepPrefixes(digests: string[]): Promise<void> {
    return keepPrefixes(this.db, this.chain, digests);
  }

  async receipt(key: string): Promise<Receipt | undefined> {
    const [row] = await selectReceipt(this.db, { chain: this.chain.key, key: digest(key) });
    return row && (JSON.parse(row.receipt) as Receipt);
  }

  async keepReceipt(key: string, receipt: Receipt): Promise<void> {
    await insertReceipt(this.db, {
      chain: this.chain.key,
      key: digest(key),
      receipt: JSON.stringify(receipt),
    });
  }
}
