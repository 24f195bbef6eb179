import type { Dialect, LinkWeakness, PastStatements, Routine, Table } from '@hintgate/protocol';
import type { Address } from '@hintgate/connect/address';
import type { StatementRules } from './statement';
import type { SessionStatement, Fetched, Role, Session } from './session';

export type Run = (statement: SessionStatement) => Promise<Fetched>;

/** How to fetch a column for a sample. A `short` one is fetched as it is. */
export type Form = 'short' | 'text' | 'binary' | 'other';

/** A table or view as the server describes it, before anything is hidden. */
export interface Relation {
  /** As other relations' `reads` name it. */
  id: string;
  schema: string;
  /** Without its schema. */
  bareName: string;
  /** Quoted, with its schema. */
  path: string;
  table: Table;
  forms: Map<string, Form>;
  /** It may be shown: it is no partition of a shown table, and no part of an extension. */
  listed: boolean;
  /** Its schema is a hosting platform's own, and is shown only if `schemas` lists it. */
  ofPlatform?: boolean;
  /** The columns that the role can read. */
  readable: Set<string>;
  /** The columns that it could read after switching to any role that it is a member of. */
  reachable: Set<string>;
  /** Where a view's rows come from. With no `columns`, any column may be read. */
  reads: { id: string; columns?: string[] }[];
  /** The tables that it is a partition of, or inherits from. */
  parents: string[];
  /** It reads what cannot be traced, as through a stored function, and with whose rights. */
  opaque?: 'as_reader' | 'as_owner';
  /** Its rows can change without a commit on this server. */
  volatile: boolean;
}

/** The server's catalogue as the role sees it. */
export interface Survey {
  relations: Relation[];
  /** Functions that the role may call, and that read with their owner's rights. */
  definers: string[];
  /** The database's own functions, any of which may read a table. */
  routines: Routine[];
}

/** A cheap look at whether anything has changed on the server. */
export interface Probe {
  /** While this stays the same, so does the survey. Null where the server cannot vouch for that. */
  mark: string | null;
  /** Changes with every commit. */
  commits: string | null;
}

/** A relation through which the role can read hidden data, and the columns that it may keep. */
export interface Leak {
  relation: Relation;
  keep: string[];
  /** It may or may not read hidden data. */
  untraced: boolean;
}

/** What the role may read once every leak is closed. */
export interface Access {
  schemas: string[];
  relations: Relation[];
  hidesAnything: boolean;
  leaks: Leak[];
  /** Functions that must be taken from the role. */
  definers: string[];
}

/** What a failed statement means for its author. */
export type Fault =
  | { kind: 'unknown_table' | 'unknown_column'; name: string }
  /** MySQL also denies a table that does not exist, and `table` then has its name. */
  | { kind: 'denied'; table?: string | undefined }
  | { kind: 'bad_sql'; advice?: string | undefined }
  | { kind: 'write' | 'timeout' | 'login' | 'connection' };

/** All that differs between database servers. Each source has its own, which may keep state. */
export interface Engine {
  dialect: Dialect;
  statements: StatementRules;
  /** The schema of a table that a pattern such as `hide` names without one. */
  defaultSchema: string;
  /** What is shown where the config lists no `schemas`. Undefined for all of them. */
  schemasShownByDefault: string[] | undefined;
  /** What a role needs so that the tables behind its views can be found. */
  tracingAdvice?: string;
  /** The server does not list the tables and columns on which the role has no privilege. */
  surveysOnlyWhatIsGranted?: true;
  connect: () => Promise<Session>;
  /** Of the connection that was made last. */
  weakness(): LinkWeakness | undefined;
  probe(run: Run): Promise<Probe>;
  /** Reads the given schemas, or all of them, in a fixed number of queries. */
  survey(run: Run, schemas: string[] | undefined): Promise<Survey>;
  role(run: Run): Promise<Role>;
  /** The server's own idea of each table's number of rows. */
  statistics(run: Run, relations: Relation[]): Promise<(number | null)[]>;
  /** What the server has run in this database, as far as the role may see. */
  pastStatements(run: Run): Promise<PastStatements>;
  /** The statements that create a role with this access and no more. */
  safeRole(role: Role, access: Access): string[];
  /** The statements that close the leaks in the present role, where that is safe to do. */
  mend(run: Run, role: Role, access: Access): Promise<string[] | undefined>;
  /** An expression for the first characters of any value's text. */
  textStart(column: string, length: number): string;
  /** An expression for a binary value's length and first bytes, as `12:ffd8`. */
  binaryStart(column: string, length: number): string;
  quote(name: string): string;
  fault(error: Error): Fault;
}

export interface EngineContext<OwnAddress extends Address> {
  address: OwnAddress;
  folder: string;
  timeoutMs: number;
}

/** Rows as objects, for the queries on a server's own catalogue. */
export async function records<Row>(
  run: Run,
  sql: string,
  params?: SessionStatement['params'],
): Promise<Row[]> {
  const { columns, rows } = await run({ sql, ...(params && { params }) });
  return rows.map((row) => {
    const record: Record<string, unknown> = {};
    columns.forEach(({ name }, index) => (record[name] = row[index]));
    return record as Row;
  });
}

/** A schema's name as the server has it, which may have folded its letters. */
export function storedName(name: string, stored: Set<string>): string {
  if (stored.has(name)) return name;
  return [...stored].find((it) => it.toLowerCase() === name.toLowerCase()) ?? name;
}
