import type { Json, Rows, Statement } from '@hintgate/protocol';
import { HintgateError, invalidParams, messageOf } from '@hintgate/protocol/errors';
import { clip } from '@hintgate/text/clip';
import { SQLITE } from '@hintgate/sql/dialects';
import { RowCollector } from '../../database/rows';
import { unknownColumn, unknownTable } from '../../database/unknown-names';
import { fileFault } from '../faults';
import type { Connection } from './connection';
import { describesHidden, type Guard } from './guard';
import { codeTokens } from './names';
import { kindOfStatement, notReadOnly } from './read-only';
import type { Schema } from './schema';
import { columnsOf, type Compiled } from './statements';

/** An integer too large for JSON, which travels as a string of its digits. */
function isLongInteger(value: Json | undefined): boolean {
  if (typeof value !== 'string' || !/^-?[1-9]\d{15,18}$/.test(value)) return false;
  return !Number.isSafeInteger(Number(value)) && BigInt.asIntN(64, BigInt(value)) === BigInt(value);
}

/** The driver binds every number as a real, and 5.0 does not equal the text '5'. */
function bindable(value: Json | undefined): unknown {
  if (typeof value === 'boolean' || Number.isSafeInteger(value) || isLongInteger(value)) {
    return BigInt(value as number);
  }
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : (value ?? null);
}

function bindings(sql: string, args: Statement['args']): unknown[] {
  if (!args) return [];
  const isNumbered = codeTokens(sql).some(
    ({ kind, text }) => kind === 'param' && /^.\d+$/.test(text),
  );
  if (Array.isArray(args) && !isNumbered) return [args.map(bindable)];
  // To the driver, ?1 is a parameter named "1".
  const named = Array.isArray(args)
    ? args.map((value, index) => [index + 1, bindable(value)])
    : Object.entries(args).map(([name, value]) => [name.replace(/^[:@$]/, ''), bindable(value)]);
  return [Object.fromEntries(named)];
}

function errorForCaller(error: unknown, sql: string, schema: () => Schema): unknown {
  if (error instanceof HintgateError || fileFault(error, '')) return error;
  const message = messageOf(error);
  const shown = (): Parameters<typeof unknownColumn>[2] => [...schema().shown.values()];
  const [, what, name = ''] = /^no such (table|column): ([^]*)/.exec(message) ?? [];
  if (what === 'table') return unknownTable(name, shown(), SQLITE);
  if (what === 'column') {
    const quoted = /^"([^]*)" - should this be/.exec(name)?.[1];
    const unknown = unknownColumn(quoted ?? name, sql, shown(), SQLITE);
    if (quoted !== undefined) unknown.message += ' If it is text, put it in single quotes.';
    return unknown;
  }
  if (/^cannot modify |may not be modified$/.test(message)) return notReadOnly();
  if (message.includes('more than one statement')) {
    return invalidParams('multiple_statements', 'Send one statement at a time.');
  }
  if (/^(?:Too (?:few|many) parameter|Missing named parameter)/.test(message)) {
    return invalidParams(
      'bad_args',
      `${clip(message, 200)}. Give args as an array for ? and as an object for :name.`,
    );
  }
  return invalidParams('sql_error', `SQLite refused the statement: ${clip(message, 500)}`);
}

export function runQuery(
  { db, statements }: Connection,
  { sql: written, args, maxRows, configured }: Statement,
  schema: () => Schema,
  guard: Guard | undefined,
): Rows {
  // A byte order mark or a no-break space at the edge comes from copying, and means nothing.
  const sql = written.trim();
  try {
    if (sql.includes('\0')) throw new Error('it holds a NUL character. Pass such text in args.');
    const describes = kindOfStatement(sql) === 'description';
    if (describes && guard) throw describesHidden();
    const given = bindings(sql, args);
    // A guard judges the program that SQLite makes of a statement, each time.
    const { statement, values, columns }: Compiled =
      guard || describes
        ? { statement: guard ? guard.prepare(sql, given) : db.prepare(sql), values: given }
        : statements.compile(sql, given);
    if (!statement.readonly || !statement.reader) throw notReadOnly();
    const collector = new RowCollector(maxRows);
    for (const row of statement
      .raw()
      .safeIntegers()
      .iterate(...values)) {
      if (!collector.add(row as unknown[])) break;
    }
    const result = collector.result(columns ?? columnsOf(statement));
    return configured
      ? { ...result, origins: schema().origins.ofResult(sql, result.columns) }
      : result;
  } catch (error) {
    throw errorForCaller(error, sql, schema);
  }
}
