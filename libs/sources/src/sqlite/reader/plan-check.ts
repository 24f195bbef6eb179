import type Sqlite from 'better-sqlite3';
import { SQLITE } from '@hintgate/sql/dialects';
import { indexReads } from '../../database/shown';
import { clusteredIndex } from './key';
import { fold } from './names';
import type { Schema } from './schema';
import { pragma, type SchemaEntry } from './tables';

/** A table's or an index's tree, with the positions in its records that must not be read. */
type Tree = { access: 'closed' } | { access: 'open'; hiddenPositions: ReadonlySet<number> };

type Instruction = [address: number, opcode: string, p1: number, p2: number, p3: number];

const CLOSED: Tree = { access: 'closed' };
const OPEN: Tree = { access: 'open', hiddenPositions: new Set() };

/** Judges SQLite's own compiled program, in which no spelling of a name is left. */
export class PlanCheck {
  readonly #entries: Map<number, SchemaEntry>;
  readonly #trees = new Map<number, Tree>();

  constructor(
    readonly db: Sqlite.Database,
    readonly schema: Schema,
  ) {
    this.#entries = new Map(schema.entries.map((entry) => [entry.rootpage, entry]));
  }

  touchesHidden(sql: string, values: unknown[]): boolean {
    const program = this.db
      .prepare(`EXPLAIN ${sql}`)
      .raw()
      .all(...values) as Instruction[];
    const cursors = new Map<number, ReadonlySet<number>>();
    for (const [, opcode, cursor, page, database] of program) {
      if (opcode !== 'OpenRead' && opcode !== 'ReopenIdx') continue;
      const tree = database === 0 ? this.#treeAt(page) : CLOSED;
      if (tree.access === 'closed') return true;
      if (tree.hiddenPositions.size > 0) cursors.set(cursor, tree.hiddenPositions);
    }
    return program.some(
      ([, opcode, cursor, position]) => opcode === 'Column' && cursors.get(cursor)?.has(position),
    );
  }

  #treeAt(page: number): Tree {
    const tree = this.#trees.get(page) ?? this.#judge(this.#entries.get(page));
    this.#trees.set(page, tree);
    return tree;
  }

  #judge(entry: SchemaEntry | undefined): Tree {
    const { all, hidden } = this.schema;
    const table = entry && all.get(fold(entry.tbl_name));
    if (!table || hidden.tables.has(table.name)) return CLOSED;
    const columns = hidden.columns.get(table.name);
    if (!columns) return OPEN;
    if (entry.type === 'index') {
      // Even with no column read, an index gives rows in the order of its key.
      const index = table.indexes.find(({ name }) => name === entry.name);
      const revealsHidden = index
        ? indexReads(index, columns, SQLITE)
        : table.primary_key.some((key) => columns.has(key));
      return revealsHidden ? CLOSED : OPEN;
    }
    const stored =
      clusteredIndex(this.db, table.name)?.columns ??
      pragma(this.db, 'table_xinfo', table.name).filter((column) => column.hidden !== 2);
    const hiddenPositions = new Set(
      stored.flatMap(({ name }, position) => (columns.has(name ?? '') ? position : [])),
    );
    return { access: 'open', hiddenPositions };
  }
}
