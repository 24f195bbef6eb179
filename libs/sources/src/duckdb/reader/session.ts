import { availableParallelism } from 'node:os';
import { DuckDBInstance, type DuckDBConnection, type DuckDBValue } from '@duckdb/node-api';
import { literal, pathLiteral } from '../dialect';

export const DUCKDB_MEMORY_MB = 1000;
/** With room for Node, and for what DuckDB does not count. */
export const READER_MEMORY_MB = 1500;
/** Each thread needs memory of its own. */
const MAX_THREADS = 8;

/** A DuckDB in memory that can open only the given files, and whose settings are locked. */
export class Session {
  private constructor(
    private readonly instance: DuckDBInstance,
    readonly connection: DuckDBConnection,
  ) {}

  static async open(paths: string[]): Promise<Session> {
    const instance = await DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      allow_community_extensions: 'false',
      allow_persistent_secrets: 'false',
      // Nothing spills to disk, where a killed reader would leave it.
      temp_directory: '',
      memory_limit: `${DUCKDB_MEMORY_MB}MB`,
      threads: String(Math.min(MAX_THREADS, availableParallelism())),
    });
    const session = new Session(instance, await instance.connect());
    const allowed = new Set([...paths.map(literal), ...paths.map(pathLiteral)]);
    await session.run(`SET TimeZone = 'UTC'; SET allowed_paths = [${[...allowed].join()}];
      SET enable_external_access = false; SET lock_configuration = true`);
    return session;
  }

  async run(sql: string, values?: DuckDBValue[]): Promise<void> {
    await this.connection.run(sql, values);
  }

  /** For the engine's own statements, which know what they select. */
  async all<Row>(sql: string, values?: DuckDBValue[]): Promise<Row[]> {
    return (await this.connection.runAndReadAll(sql, values)).getRowObjectsJS() as Row[];
  }

  /** The one row of a statement that selects only counts. */
  async counts(sql: string): Promise<number[]> {
    return (await this.connection.runAndReadAll(sql)).getRows()[0]!.map(Number);
  }

  close(): void {
    this.connection.closeSync();
    this.instance.closeSync();
  }
}
