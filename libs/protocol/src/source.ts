import type { Catalogue, Rows, TableProfile } from './catalogue';
import type { Dialect } from './dialect';
import type { Deadline } from './deadline';
import type { Json, JsonObject } from './json';
import type { Span } from './span';

/** What every operation on a source is given. It stops its work when `deadline` aborts. */
export interface Work {
  deadline: Deadline;
  span: Span;
  /** Whose work it is, so that waiting work is served in turns. */
  owner: string;
}

export interface ParamSpec {
  description?: string;
  /** Default true. */
  required?: boolean;
}

export interface SourceRequest {
  /** The params that this source declares, and only those. */
  params: JsonObject;
  /** The results of the hints that it depends on, by name. */
  context: JsonObject;
  tenant: string;
  scope: string;
  signal: AbortSignal;
  /** Adds a sentence to the reply, such as that the result was cut. */
  note: (text: string) => void;
  work: Work;
}

export interface Statement {
  sql: string;
  args?: Json[] | JsonObject;
  maxRows: number;
  /** The statement is from the config, so a role with too many rights does not stop it. */
  configured?: boolean;
}

/** Equal versions mean equal content. `data` is null where no cheap, trustworthy one exists. */
export interface DatabaseVersion {
  schema: string;
  data: string | null;
}

/** What a connection to a server lacks. `local` is true where it never leaves the machine. */
export interface LinkWeakness {
  lacks: 'encryption' | 'verification' | 'host_verification';
  local: boolean;
}

/** What an operator should know of the way in which a database is reached. */
export interface Review {
  /** Why callers' SQL is refused, with the remedy. */
  refusal?: string;
  weakness?: LinkWeakness;
}

export interface CountedStatement {
  sql: string;
  count: number;
}

/** What a server's statistics say that it has run, commonest first. It is not masked. */
export interface PastStatements {
  statements: CountedStatement[];
  /** Why some are missing. */
  note?: string;
}

/** Results are safe to show: hidden data is absent, and samples and values are masked. */
export interface Database {
  version(work: Work): Promise<DatabaseVersion>;
  catalogue(work: Work): Promise<Catalogue>;
  /** For each table, about how many rows it has; null where that is not cheap to learn. */
  estimates(tables: string[], work: Work): Promise<(number | null)[]>;
  /** Up to five varied, repeatable rows, at a cost that does not grow with the table. */
  sample(table: string, work: Work): Promise<Rows>;
  /** Reads a bounded part of the table. */
  profile(table: string, work: Work): Promise<TableProfile>;
  /** A caller's own SQL: read-only, capped while fetching, and not masked. */
  query(statement: Statement, work: Work): Promise<Rows>;
  /** Only a database on a server has a role and a link to review. */
  review?(work: Work): Promise<Review>;
  /** Only a server keeps statistics. They are for an operator's import, and never for a caller. */
  pastStatements?(work: Work): Promise<PastStatements>;
}

export interface FeedDocument {
  id: string;
  title?: string;
  text: string;
  type?: string;
  metadata?: JsonObject;
}

/** An entry's documents. With `unread`, which says why, some or all of its content is missing. */
export type FeedEntry = FeedDocument[] | { documents: FeedDocument[]; unread: string };

export const documentsIn = (entry: FeedEntry): FeedDocument[] =>
  Array.isArray(entry) ? entry : entry.documents;

/** A source whose content goes into the search index. Any worker can answer any call. */
export interface Feed {
  /**
   * Every entry with a stamp that changes with it; null while `known` is still the version.
   * A `note`, such as that entries were left out, goes into every search's reply.
   */
  list(
    known: string | null,
    work: Work,
  ): Promise<{ version: string; entries: [id: string, stamp: string][]; note?: string } | null>;
  /** For each entry, its documents. It may stop early, to keep its reply small. */
  read(ids: string[], work: Work): Promise<FeedEntry[]>;
}

/**
 * Every kind of source, built in or a team's own module. One with `resolve` is a hint of its own
 * name, one with `database` feeds the database hints, and one with `feed` feeds `search`.
 * Opening a source waits for nothing remote: it connects when first used, and again after a fault.
 */
export interface Source {
  description?: string;
  params?: Record<string, ParamSpec>;
  dependsOn?: string[];
  /** A cheap value that changes whenever a result would. Without one, results are not cached. */
  version?(work: Work): string | null | Promise<string | null>;
  resolve?(request: SourceRequest): unknown;
  database?: Database;
  feed?: Feed;
  close?(): void | Promise<void>;
}

/** What a gateway knows of a source without opening it. It holds no credential. */
export interface SourceInfo {
  name: string;
  type: string;
  role: 'database' | 'hint' | 'feed';
  /** A digest of where the data lives. History follows it. */
  identity: string;
  /** A digest of all its settings. Cache entries and queues follow it. */
  revision: string;
  /** Its own name, or that of the database whose grant includes it. */
  grant: string;
  description: string;
  params: Record<string, ParamSpec>;
  dependsOn: string[];
  /** Whether a `version` step is worth sending. */
  versioned: boolean;
  dialect?: Dialect;
  /** A database's `hide` patterns, which also keep older history from naming hidden data. */
  hide?: string[];
  /** The `unmask` patterns of a database. */
  unmask?: string[];
  /** A database's knowledge files and folders, as the config gives them. */
  knowledge?: string[];
  timeoutMs: number;
  maxAgeMs: number;
  concurrency: number;
  retries: number;
}
