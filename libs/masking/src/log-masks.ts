import type { Catalogue, Dialect, Origin } from '@hintgate/protocol';
import { readStatement } from '@hintgate/sql/read-statement';
import { tablePaths } from '@hintgate/sql/statement';
import { clip } from '@hintgate/text/clip';
import { LRUCache } from 'lru-cache';
import { lenient, QUERY_CHARS } from './audit-masks';
import { maskSql } from './mask-sql';
import { SchemaOrigins } from './origins/schema-origins';
import type { StoredObjects } from './origins/statement-origins';
import { isSystemTable, UNSEEN_TABLE, type Relation } from './origins/value';
import { shapeOf } from './statement-shape';

/** Built into every engine. Any other function may have been defined since the catalogue was read. */
const COMMON_FUNCTION =
  /^(?:count|sum|avg|min|max|abs|round|cast|coalesce|nullif|lower|upper|trim|length|substr|substring|replace|extract|date|now|row_number|rank)$/i;

/**
 * What a gateway knows of one database when it masks statements for history and the audit log. A
 * table that the catalogue lacks may be a view of anything, so each of its columns may be a secret.
 */
export class LogMasks implements StoredObjects {
  /** Takes the columns of a table that the catalogue lacks by their names. */
  readonly known: SchemaOrigins;
  readonly #mayHaveRoutines: boolean;
  readonly #needsSchema = new LRUCache<string, boolean>({
    maxSize: 200_000,
    sizeCalculation: (_needs, shape) => shape.length + 64,
  });

  constructor(
    { tables, unlisted = [], routines }: Omit<Catalogue, 'version'>,
    private readonly dialect: Dialect,
  ) {
    this.#mayHaveRoutines = routines !== undefined;
    const all = [...tables, ...unlisted];
    this.known = new SchemaOrigins({ tables: all, routines, dialect, masks: () => true });
  }

  table(path: string[]): Relation | undefined {
    if (this.known.tablesAt(path).length > 0) return this.known.table(path);
    return isSystemTable(path) ? undefined : UNSEEN_TABLE;
  }

  routine(name: string): Origin[] {
    return this.known.routine(name);
  }

  /** False where the statement reads only stored tables whose columns' names say what they hold. */
  needsSchema(sql: string): boolean {
    const logged = clip(sql, QUERY_CHARS);
    const shape = shapeOf(logged) ?? logged;
    let needs = this.#needsSchema.get(shape);
    if (needs === undefined) {
      const statement = readStatement(shape, lenient(this.dialect));
      needs =
        tablePaths(statement).some((path) => this.#mayDisguise(path)) ||
        statement.calls.some((path) => this.#mayReadData(path.at(-1)!));
      this.#needsSchema.set(shape, needs);
    }
    return needs;
  }

  /** The statement as the audit log keeps it. */
  mask(sql: string): string {
    return maskSql(clip(sql, QUERY_CHARS), lenient(this.dialect), [], this);
  }

  #mayReadData(name: string): boolean {
    if (this.routine(name).length > 0) return true;
    return this.#mayHaveRoutines && !COMMON_FUNCTION.test(name) && !this.known.hasRoutine(name);
  }

  #mayDisguise(path: string[]): boolean {
    const tables = this.known.tablesAt(path);
    if (tables.length === 0) return !isSystemTable(path);
    return tables.some((table) => table.kind.endsWith('view') || this.known.disguises(table));
  }
}
