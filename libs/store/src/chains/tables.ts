import type { Status } from '@hintgate/protocol';
import type { Kysely } from 'kysely';

/** Free text is kept as JSON, which escapes NUL and lone surrogates. */
export interface ChainTables {
  chains: {
    key: number;
    /** A digest of the tenant and the scope. */
    scope: string;
    /** Both are null on a chain of format 1 whose scope's name could not be recovered. */
    tenant: string | null;
    scope_name: string | null;
    name: string;
    /** The key of the chain that all its forks descend from. */
    family: number;
    next_seq: number;
    head: string | null;
    total: number;
    last_user: number;
    revision: number;
    rewrites: number;
    created_at: number;
    updated_at: number;
    lineage: string;
    metadata: string;
  };
  /** The branches that a chain has left. */
  chain_branches: { chain: number; number: number; branch: string };
  /** One row for each version of an object. */
  chain_objects: {
    chain: number;
    seq: number;
    editor: number;
    revision: number;
    branch: number;
    id: string;
    status: Status;
    /** Set on objects that a window looks for however old they are. */
    rank: number | null;
    /** The fields that no query looks into. */
    outline: string;
    body: string;
  };
  /** Ties an injected copy to each object that it descends from. */
  chain_copies: {
    chain: number;
    seq: number;
    source_chain: number;
    source_seq: number;
    family: number;
  };
  chain_summaries: {
    chain: number;
    id: string;
    family: number;
    first_position: number;
    last_position: number;
    /** The runs of the objects that it covers. */
    path: string;
    /** The fields that no query looks into. */
    outline: string;
    text: string;
  };
  /** Digests of conversations that named no chain, each with the chain and the head that it reached. */
  chain_prefixes: { scope: string; digest: string; chain: number; head: string | null };
  chain_receipts: { chain: number; key: string; receipt: string };
  /**
   * The objects that were erased, which a restore erases again. After a restore, a new object can
   * take the place of one that the backup lacked, so `created_at` tells the two apart.
   */
  chain_erasures: { chain: number; seq: number; created_at: number };
  /**
   * What no chain can read since one was deleted, until it has been destroyed: `count` objects from
   * `seq` on or, where `editor` and `revision` are set, just that version.
   */
  chain_garbage: {
    id: string;
    family: number;
    chain: number;
    seq: number;
    count: number;
    editor: number | null;
    revision: number | null;
  };
}

export type Db = Kysely<ChainTables>;
