import type { HintgateError, Table } from '@hintgate/protocol';
import { invalidParams } from '@hintgate/protocol/errors';
import { unquote, type SqlToken } from '@hintgate/sql/tokens';
import type Sqlite from 'better-sqlite3';
import { readViewDdl } from './ddl';
import { unindexed } from './key';
import { codeTokens, endOf, fold, isSystemName, quote } from './names';
import { PlanCheck } from './plan-check';
import type { Schema } from './schema';

/** A private-use character. With it added, a name is sure to name nothing. */
const NO_SUCH_NAME = '\u{10fffd}';
/** Errors that may come from using a stand-in, and so give away that a table is hidden. */
const STAND_IN_ERROR = new RegExp(`${NO_SUCH_NAME}|not a function|no such index|view`);

export function describesHidden(): HintgateError {
  return invalidParams(
    'hidden_data',
    "This source hides some data, so SQL cannot read SQLite's own tables, pragmas or plans. Use the schema hint.",
  );
}

const nameIn = (token: SqlToken | undefined): string =>
  token && /^(?:word|name|string)$/.test(token.kind) ? fold(unquote(token)) : '';

function rewrite(
  sql: string,
  tokens: SqlToken[],
  change: (token: SqlToken, index: number) => string | false,
): string {
  let rewritten = '';
  let done = 0;
  tokens.forEach((token, index) => {
    const text = change(token, index);
    if (text === false) return;
    rewritten += sql.slice(done, token.start) + text;
    done = endOf(token);
  });
  return rewritten + sql.slice(done);
}

/**
 * Keeps callers' SQL from hidden data, in two independent ways. SQLite looks for a name among
 * temporary views first, so each table that has something to hide gets a stand-in there, which lacks
 * it. Then the compiled program is checked.
 */
export class Guard {
  readonly #plans: PlanCheck;
  /** By folded name: the tables whose stand-ins the stand-in uses, itself among them. */
  readonly #standIns = new Map<string, Table[]>();

  constructor(
    readonly db: Sqlite.Database,
    readonly schema: Schema,
  ) {
    this.#plans = new PlanCheck(db, schema);
  }

  prepare(written: string, values: unknown[]): Sqlite.Statement {
    const { sql, tables } = this.#redirect(written.replace(/^[;\s]+/, ''));
    let statement: Sqlite.Statement;
    try {
      statement = this.db.prepare(sql);
    } catch (error) {
      throw this.#asIfMissing(written, error as Error);
    }
    if (!statement.readonly || !this.#plans.touchesHidden(sql, values)) return statement;
    // The planner may have chosen an index on a hidden column, only because it is small.
    for (const table of tables) this.#narrow(table, 'unindexed');
    for (const [name, used] of this.#standIns) {
      if (used.some((table) => tables.includes(table))) this.#standIns.delete(name);
    }
    if (!this.#plans.touchesHidden(sql, values)) return this.db.prepare(sql);
    throw invalidParams('hidden_data', 'The statement reads data that this source hides.');
  }

  /** Makes the stand-ins that the SQL may need, and points `main.name` at them. */
  #redirect(sql: string): { sql: string; tables: Table[] } {
    const tokens = codeTokens(sql);
    const tables = new Set<Table>();
    for (const token of tokens) {
      // SQLite reads a byte order mark before a word as a space, where our tokens do not.
      if (/^(?:word|param)$/.test(token.kind) && token.text.includes('\ufeff')) {
        throw invalidParams('sql_error', 'Remove the byte order mark (U+FEFF) from the statement.');
      }
      if (isSystemName(nameIn(token))) throw describesHidden();
      for (const table of this.#standIn(nameIn(token))) tables.add(table);
    }
    const isBypass = (token: SqlToken, index: number): boolean =>
      nameIn(token) === 'main' &&
      tokens[index + 1]?.text === '.' &&
      (this.#standIns.get(nameIn(tokens[index + 2]))?.length ?? 0) > 0;
    return {
      sql: rewrite(sql, tokens, (token, index) => isBypass(token, index) && ' temp'),
      tables: [...tables],
    };
  }

  #standIn(name: string): Table[] {
    const table = this.schema.all.get(name);
    if (!table) return [];
    if (!this.#standIns.has(name)) {
      // Set first, since a view's query may hold the view's own name.
      this.#standIns.set(name, []);
      try {
        this.#standIns.set(name, this.#makeStandIn(table));
      } catch (error) {
        this.#standIns.delete(name);
        throw error;
      }
    }
    return this.#standIns.get(name) ?? [];
  }

  #makeStandIn(table: Table): Table[] {
    const { hidden } = this.schema;
    if (hidden.tables.has(table.name)) {
      this.#define(table.name, `SELECT * FROM ${quote(table.name + NO_SUCH_NAME)}`);
      return [table];
    }
    if (table.kind !== 'view') {
      if (!hidden.columns.has(table.name)) return [];
      this.#narrow(table, 'indexed');
      return [table];
    }
    // A view in the file reads the real tables. Its copy reads their stand-ins.
    const { columnList, query } = readViewDdl(table.ddl ?? '');
    const { sql, tables } = this.#redirect(query);
    if (tables.length === 0 && !hidden.columns.has(table.name)) return [];
    const copy = `WITH ${NO_SUCH_NAME} ${columnList} AS (${sql})`;
    this.#define(table.name, `${copy} SELECT ${this.#shownColumns(table)} FROM ${NO_SUCH_NAME}`);
    return [table, ...tables];
  }

  #shownColumns({ name, columns }: Table): string {
    const hidden = this.schema.hidden.columns.get(name);
    return (
      columns.flatMap((column) => (hidden?.has(column.name) ? [] : quote(column.name))).join() ||
      '*'
    );
  }

  #narrow(table: Table, access: 'indexed' | 'unindexed'): void {
    if (table.kind !== 'table' || !this.schema.hidden.columns.has(table.name)) return;
    const from =
      access === 'indexed' ? `main.${quote(table.name)}` : unindexed(this.db, table.name);
    this.#define(table.name, `SELECT ${this.#shownColumns(table)} FROM ${from}`);
  }

  #define(name: string, query: string): void {
    this.db.prepare(`DROP VIEW IF EXISTS temp.${quote(name)}`).run();
    this.db.prepare(`CREATE TEMP VIEW ${quote(name)} AS ${query}`).run();
  }

  /** The error that the statement would get if the hidden tables that it names did not exist. */
  #asIfMissing(written: string, fault: Error): Error {
    const isHidden = (token: SqlToken): boolean =>
      this.schema.hidden.tables.has(this.schema.all.get(nameIn(token))?.name ?? '');
    const renamed = rewrite(
      written,
      codeTokens(written),
      (token) => isHidden(token) && quote(unquote(token) + NO_SUCH_NAME),
    );
    try {
      if (STAND_IN_ERROR.test(fault.message)) this.db.prepare(this.#redirect(renamed).sql);
    } catch (error) {
      fault = error as Error;
    }
    fault.message = fault.message
      .replaceAll(NO_SUCH_NAME, '')
      .replace('column: temp.', 'column: main.');
    return fault;
  }
}
