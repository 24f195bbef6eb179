import type { Rows } from '@hintgate/protocol';
import { unquote, type SqlToken } from '@hintgate/sql/tokens';
import type Sqlite from 'better-sqlite3';
import { uniqueColumns } from '../../database/rows';
import { codeTokens, endOf } from './names';

const STATEMENTS_KEPT = 256;
/** Compiling a longer statement is a small part of running it. */
const LONGEST_KEPT = 500;
const AFTER_WHERE = /^(?:group|having|window|order|limit|union|intersect|except)$/i;

/** A statement that is ready to run with these values. */
export interface Compiled {
  statement: Sqlite.Statement;
  values: unknown[];
  /** Where they are known from an earlier run. */
  columns?: Rows['columns'];
}

export const columnsOf = (statement: Sqlite.Statement): Rows['columns'] =>
  uniqueColumns(statement.columns().map(({ name, type }) => ({ name, type: type ?? '' })));

function valueOf(token: SqlToken): string | bigint | undefined {
  if (token.kind === 'number')
    return /^\d{1,18}$/.test(token.text) ? BigInt(token.text) : undefined;
  // An unclosed string is an error, which SQLite must get to report.
  return /^'[^']*'$/.test(token.text) ? unquote(token) : undefined;
}

/**
 * The statement with `?` for each whole number and string that its own WHERE compares by `=`.
 * Anywhere else a literal may give a column its name. Undefined if it has parameters already.
 */
function withParameters(sql: string): { sql: string; values: unknown[] } | undefined {
  const tokens = codeTokens(sql);
  const values: unknown[] = [];
  let [general, done, depth] = ['', 0, 0];
  let place: 'before' | 'in_where' | 'after' = 'before';
  for (const [at, token] of tokens.entries()) {
    const { kind, text, start } = token;
    if (kind === 'param') return undefined;
    depth += Number(text === '(') - Number(text === ')');
    if (depth > 0 || place === 'after') continue;
    if (kind === 'word' && AFTER_WHERE.test(text)) place = 'after';
    else if (kind === 'word' && /^where$/i.test(text)) place = 'in_where';
    if (place !== 'in_where' || tokens[at - 1]?.text !== '=') continue;
    // In `1_000` and `'t'.a`, what follows belongs to the literal.
    const value = /[\s;]|^$/.test(sql.charAt(endOf(token))) ? valueOf(token) : undefined;
    if (value === undefined) continue;
    general += `${sql.slice(done, start)}?`;
    done = endOf(token);
    values.push(value);
  }
  return { sql: general + sql.slice(done), values };
}

/**
 * One connection's compiled statements. Those that differ only in the values that they look up
 * share one, which halves a reader's work for a look-up by key.
 */
export class Statements {
  readonly #kept = new Map<string, Omit<Compiled, 'values'>>();

  constructor(private readonly db: Sqlite.Database) {}

  /** For a query, not for EXPLAIN or a PRAGMA, whose results are fixed when they are compiled. */
  compile(sql: string, values: unknown[]): Compiled {
    if (sql.length > LONGEST_KEPT) return { statement: this.db.prepare(sql), values };
    const general = (values.length === 0 && withParameters(sql)) || { sql, values };
    const kept = this.#kept.get(general.sql) ?? this.#keep(general.sql);
    if (kept) return { statement: kept.statement, values: general.values, columns: kept.columns };
    return { statement: this.db.prepare(sql), values };
  }

  /** Undefined if SQLite refuses it. An error should quote the statement as its caller wrote it. */
  #keep(sql: string): Omit<Compiled, 'values'> | undefined {
    try {
      const statement = this.db.prepare(sql);
      const kept = { statement, columns: Object.freeze(columnsOf(statement)) as Rows['columns'] };
      if (this.#kept.size >= STATEMENTS_KEPT) this.#kept.clear();
      this.#kept.set(sql, kept);
      return kept;
    } catch {
      return undefined;
    }
  }
}
