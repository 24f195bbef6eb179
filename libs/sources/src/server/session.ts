import type { Socket } from 'node:net';
import type { Syntax } from '@hintgate/protocol';

export interface Role {
  name: string;
  /** What makes it unsafe for callers' SQL, as the end of a sentence that starts with its name. */
  danger: string | undefined;
  /** All its privileges, where the server can list them cheaply. */
  grants?: string;
}

export const REACHES_FILES = "and so can reach the server's files or programs";

/** A value as fetched: exact, and not yet shortened. */
export type Value = string | number | boolean | null | Buffer;

/** One statement, with all that a session must know to run it. */
export interface SessionStatement {
  sql: string;
  params?: (string | null)[];
  /** Fetching stops after this many rows. */
  maxRows?: number;
  /**
   * A caller or the config wrote it. It is read as the server's own settings say, its bytes are
   * capped, and the session is reset after it.
   */
  untrusted?: boolean;
  /** Gives the text and values to send, once the session knows how its server splits SQL. */
  bindFor?: (syntax: Syntax) => Promise<Pick<SessionStatement, 'sql' | 'params'>>;
  /** It runs only if the role is still as safe as when this audit was made. */
  audited?: Role | undefined;
  /** The server's own limit, where that is less than the source's timeout. */
  limitMs?: number;
  /** For a fixed statement that runs often: the name under which a session may keep its plan. */
  keptAs?: string;
}

export interface Fetched {
  columns: { name: string; type: string }[];
  rows: Value[][];
  /** The cap that left rows unfetched. */
  stoppedAt?: 'rows' | 'bytes';
}

/** One connection, which runs one read-only statement at a time. */
export interface Session {
  /** False once the connection is lost, or has been left in the middle of a reply. */
  readonly usable: boolean;
  run(statement: SessionStatement): Promise<Fetched>;
  /** Asks the server, over another connection, to stop the running statement. */
  cancel(): Promise<void>;
  close(): void;
}

/** The role is no longer the one that was audited. The caller's statement did not run. */
export class RoleChanged extends Error {}

/** The session has closed itself before running the statement, and a new one would do. */
export class SessionOutdated extends Error {}

/** Drivers hold a whole row in memory before they report it, so bytes are counted at the socket. */
export const MAX_FETCHED_BYTES = 32 * 1024 * 1024;

/** Calls `exceeded` if too many bytes arrive. Returns the way to stop counting. */
export function capBytes(socket: Socket, exceeded: () => void): () => void {
  let bytes = 0;
  const count = (chunk: Buffer): void => {
    bytes += chunk.length;
    if (bytes > MAX_FETCHED_BYTES) exceeded();
  };
  socket.on('data', count);
  return () => socket.off('data', count);
}

export function integerValue(text: string): Value {
  const value = Number(text);
  return Number.isSafeInteger(value) ? value : text;
}

export function floatValue(text: string): Value {
  const value = Number(text);
  return Number.isFinite(value) ? value : text;
}
