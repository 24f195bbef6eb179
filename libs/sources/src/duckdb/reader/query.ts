import { listValue, type DuckDBPreparedStatement, type DuckDBValue } from '@duckdb/node-api';
import { isObject, type Json, type Rows, type Statement } from '@hintgate/protocol';
import { HintgateError, invalidParams, messageOf } from '@hintgate/protocol/errors';
import { codeTokens } from '@hintgate/sql/tokens';
import { unknownColumn, unknownTable } from '../../database/unknown-names';
import { outOfMemory } from '../../embedded/faults';
import { isNamed, placeholdersIn, substitute } from '../../server/placeholders';
import { DUCKDB, quote } from '../dialect';
import type { Loaded } from './database';
import { mentionsIn, refusedName, sqlError, storedTablesIn, TYPE_LOOKUPS } from './guard';
import type { Relation } from './relation';
import { rowsOf } from './results';
import { DUCKDB_MEMORY_MB } from './session';
import { refuseUntraceable } from './untraceable';

/** DuckDB writes `$name`, where other sources take `:name`. */
function withDollarNames(sql: string, args: Statement['args']): string {
  if (!isObject(args)) return sql;
  const named = placeholdersIn(codeTokens(sql, DUCKDB)).filter(
    (token) => isNamed(token) && Object.hasOwn(args, token.text.slice(1)),
  );
  return substitute(sql, named, ({ text }) => `$${text.slice(1)}`);
}

function bindable(value: Json): DuckDBValue {
  if (Array.isArray(value)) return listValue(value.map(bindable));
  return typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
}

function bind(statement: DuckDBPreparedStatement, args: Statement['args'] = []): void {
  const given = new Map<string, Json | undefined>(
    Array.isArray(args)
      ? args.map((value, at) => [String(at + 1), value])
      : Object.entries(args).map(([name, value]) => [name.replace(/^[:$]/, ''), value]),
  );
  const names = Array.from({ length: statement.parameterCount }, (_, at) =>
    statement.parameterName(at + 1),
  );
  if (
    names.some((name) => !given.has(name)) ||
    (Array.isArray(args) && args.length > names.length)
  ) {
    throw invalidParams(
      'bad_args',
      `The statement has ${names.length} placeholders, which args does not match. Give args as an array for ? or $1, and as an object for :name.`,
    );
  }
  statement.bind(names.map((name) => bindable(given.get(name) ?? null)));
}

function relationAt({ schema }: Loaded, written: string[]): Relation | undefined {
  const wanted = (written.length === 1 ? ['main', ...written] : written).join('\0');
  return [...schema.relations.values()].find(
    ({ path }) => path.join('\0').toLowerCase() === wanted,
  );
}

/** Callers read a table only through its stand-in: a view of its name that lacks its hidden columns. */
async function addStandIn(
  { session, schema, standIns }: Loaded,
  relation: Relation,
): Promise<void> {
  const { table, path, from, fault } = relation;
  if (fault) throw new HintgateError('unavailable', 'database_unreadable', fault);
  if (standIns.has(table.name)) return;
  const hidden = schema.hidden.columns.get(table.name);
  const columns = table.columns.filter(({ name }) => !hidden?.has(name));
  await session.run(`CREATE SCHEMA IF NOT EXISTS memory.${quote(path[0])};
    CREATE VIEW memory.${path.map(quote).join('.')} AS
    SELECT ${columns.map(({ name }) => quote(name)).join()} FROM ${from}`);
  standIns.add(table.name);
}

async function admit(loaded: Loaded, sql: string): Promise<void> {
  const mentions = await mentionsIn(loaded.session, sql);
  // The macros and types of a DuckDB file can reach what is hidden in it.
  const catalog = loaded.stored?.catalog.toLowerCase();
  const reachesFile = (path: string[]): boolean =>
    (path.length > 1 && path[0] === catalog) || TYPE_LOOKUPS.has(path.at(-1)!);
  const inFile = loaded.stored && mentions.others.find(reachesFile);
  if (inFile) throw refusedName(inFile.join('.'));
  const unknown = storedTablesIn(mentions).find((path) => !relationAt(loaded, path));
  if (unknown) throw unknownTable(unknown.join('.'), loaded.schema.catalogue.tables, DUCKDB);
  for (const relation of mentions.tables.map((path) => relationAt(loaded, path)))
    if (relation) await addStandIn(loaded, relation);
}

function errorForCaller(error: unknown, sql: string, { schema }: Loaded): HintgateError {
  if (error instanceof HintgateError) return error;
  const { tables } = schema.catalogue;
  const message = messageOf(error);
  if (message.includes('Out of Memory Error')) return outOfMemory(DUCKDB_MEMORY_MB);
  const table = /^.*Table with name "?(.*?)"? does not exist/.exec(message)?.[1];
  if (table) return unknownTable(table, tables, DUCKDB);
  const column = /^.*(?:Referenced column|does not have a column named) "(.*?)"/.exec(message)?.[1];
  if (column) return unknownColumn(column, sql, tables, DUCKDB);
  // Further lines may quote a whole line of a file, or suggest a name that is hidden.
  return sqlError(message.split('\n', 1)[0]!);
}

async function execute(loaded: Loaded, sql: string, { args, maxRows }: Statement): Promise<Rows> {
  const { session } = loaded;
  await session.run('BEGIN TRANSACTION READ ONLY');
  let statement: DuckDBPreparedStatement | undefined;
  try {
    statement = await session.connection.prepare(sql);
    bind(statement, args);
    return await rowsOf(await statement.stream(), maxRows);
  } finally {
    statement?.destroySync();
    // The driver leaves a result open if it has a type that the driver does not know.
    await session.run('ROLLBACK').catch(() => (loaded.isStuck = true));
  }
}

export async function runQuery(loaded: Loaded, statement: Statement): Promise<Rows> {
  // A byte order mark or a no-break space at the edge comes from copying, and means nothing.
  const sql = withDollarNames(statement.sql.trim(), statement.args);
  try {
    if (sql.includes('\0')) throw sqlError('it holds a NUL character. Pass such text in args.');
    await admit(loaded, sql);
    if (statement.configured) refuseUntraceable(sql);
    const result = await execute(loaded, sql, statement);
    if (!statement.configured) return result;
    return { ...result, origins: loaded.schema.origins.ofResult(sql, result.columns) };
  } catch (error) {
    throw errorForCaller(error, sql, loaded);
  }
}
