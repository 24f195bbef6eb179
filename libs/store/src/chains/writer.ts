import type {
  Body,
  ChainWriter,
  Entry,
  JsonObject,
  NewObject,
  Place,
  Receipt,
  View,
} from '@hintgate/protocol';
import { digest } from '@hintgate/text/digest';
import { currentBranch, insertChain, loadFamily, type Branch, type Chain } from './chain-row';
import { dropUnreadVersions } from './collect';
import { chunksOf, lengthOf, ownersOf } from './paths';
import { StoredChain } from './reader';
import { rowOf } from './versions';

const ROWS_AT_ONCE = 200;

function branchPoint(entry: Entry | undefined): Branch['from'] {
  return entry ? { chain: entry.chain, branch: entry.branch, id: entry.id } : null;
}

function tipAt(entry: Entry | undefined): Pick<Chain, 'head' | 'total' | 'last_user'> {
  return { head: entry?.id ?? null, total: entry?.total ?? 0, last_user: entry?.last_user ?? -1 };
}

export class WrittenChain extends StoredChain implements ChainWriter {
  /** Whether content was destroyed, so that the store's files should be scrubbed. */
  destroyed = false;

  private async save(changes: Partial<Omit<Chain, 'metadata'>>): Promise<void> {
    const { lineage, ...columns } = changes;
    await this.db
      .updateTable('chains')
      .set({ ...columns, lineage: lineage && JSON.stringify(lineage), updated_at: Date.now() })
      .where('key', '=', this.chain.key)
      .execute();
    this.chain = { ...this.chain, ...changes };
  }

  async append(objects: NewObject[]): Promise<void> {
    const { key: chain, next_seq, lineage } = this.chain;
    const branch = lineage.branch.number;
    const entries = objects.map(({ outline }, index): Entry => {
      return { ...outline, chain, seq: next_seq + index, editor: 0, revision: 0, branch };
    });
    const rows = entries.map((entry, index) => rowOf(entry, objects[index]!.body));
    for (const some of chunksOf(rows, ROWS_AT_ONCE)) {
      await this.db.insertInto('chain_objects').values(some).execute();
    }
    for (const [index, { source }] of objects.entries()) {
      if (source) await this.linkCopy(next_seq + index, source);
    }
    await this.save({ next_seq: next_seq + objects.length, ...tipAt(entries.at(-1)) });
  }

  private async linkCopy(seq: number, source: Place): Promise<void> {
    const { key: chain, family } = this.chain;
    const older = await this.db
      .selectFrom('chain_copies')
      .select(['source_chain', 'source_seq'])
      .where('chain', '=', source.chain)
      .where('seq', '=', source.seq)
      .execute();
    const links = [...older, { source_chain: source.chain, source_seq: source.seq }];
    for (const some of chunksOf(links, ROWS_AT_ONCE)) {
      const rows = some.map((link) => ({ ...link, chain, seq, family }));
      await this.db.insertInto('chain_copies').values(rows).execute();
    }
  }

  async replace(entry: Entry, body: Body, textChanged: boolean): Promise<void> {
    const { key: editor, family, rewrites } = this.chain;
    const revision = this.chain.revision + 1;
    const row = rowOf({ ...entry, editor, revision }, body);
    await this.db.insertInto('chain_objects').values(row).execute();
    await this.save({ revision, rewrites: rewrites + Number(textChanged) });
    await dropUnreadVersions(this.db, await loadFamily(this.db, family), entry);
    this.destroyed ||= entry.status === 'deleted';
  }

  async branchAfter(entry: Entry | undefined, cause: 'rollback' | 'resample'): Promise<void> {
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
    await this.save({
      lineage: { ...lineage, base, branch },
      rewrites: rewrites + 1,
      ...tipAt(entry),
    });
  }

  async fork(
    name: string,
    at: Entry | undefined,
    metadata: JsonObject,
    view?: View,
  ): Promise<void> {
    const { key, scope, family, revision, lineage } = this.chain;
    const inherited = at ? (await this.through(at)).path : [];
    const edited = revision > (lineage.editors.at(-1)?.[1] ?? 0);
    await insertChain(
      this.db,
      { scope, name, metadata, family, revision, ...tipAt(at) },
      {
        parent: { key, name: this.chain.name },
        generation: lineage.generation + 1,
        from: branchPoint(at),
        inherited,
        editors: edited ? [...lineage.editors, [key, revision]] : lineage.editors,
        views: view ? [...lineage.views, { ...view, owners: ownersOf(inherited) }] : lineage.views,
      },
    );
  }

  async receipt(key: string): Promise<Receipt | undefined> {
    const row = await this.db
      .selectFrom('chain_receipts')
      .select('receipt')
      .where('chain', '=', this.chain.key)
      .where('key', '=', digest(key))
      .executeTakeFirst();
    return row && (JSON.parse(row.receipt) as Receipt);
  }

  async keepReceipt(key: string, receipt: Receipt): Promise<void> {
    await this.db
      .insertInto('chain_receipts')
      .values({ chain: this.chain.key, key: digest(key), receipt: JSON.stringify(receipt) })
      .execute();
  }
}
