// Checks a statement as DuckDB's own parser reads it, before anything in it is looked up or opened.
import { isObject } from '@hintgate/protocol';
import { invalidParams, type HintgateError } from '@hintgate/protocol/errors';
import { wordSet } from '@hintgate/sql/keywords';
import { clip } from '@hintgate/text/clip';
import type { Session } from './session';

const READING_NODES = wordSet('SELECT_NODE SET_OPERATION_NODE RECURSIVE_CTE_NODE CTE_NODE');
/** These make rows from their arguments alone. */
const TABLE_FUNCTIONS = wordSet('range generate_series unnest json_each json_tree');
/** These change something, or tell of the settings and of what lies behind the tables. */
const REFUSED_FUNCTIONS = wordSet(`nextval setval currval setseed write_log current_setting stats
  json_serialize_plan pg_get_viewdef pg_get_constraintdef format_type get_block_size`);
/** These look a type up by a name in a string, where no check can see it. */
export const TYPE_LOOKUPS = wordSet(
  'json_transform json_transform_strict from_json from_json_strict make_type',
);
/** Outside its scope, a common table of such a name would be a file or one of DuckDB's own views. */
const RESERVED_NAME = /^(?:duckdb|pragma|pg|sqlite)_|[./\\:]/;

/** What a statement names, in lower case. Each name is a path, such as schema and table. */
export interface Mentions {
  tables: string[][];
  commonTables: Set<string>;
  /** Functions and types. */
  others: string[][];
}

export const notReadOnly = (): HintgateError =>
  invalidParams(
    'not_read_only',
    'Only a statement that reads is run: SELECT, DESCRIBE or SUMMARIZE. A PIVOT must list its values with IN.',
  );

export const refusedName = (name: string): HintgateError =>
  invalidParams(
    'not_allowed',
    `"${clip(name, 200)}" cannot be used here. SQL can read only this source's tables, which the schema hint lists.`,
  );

export const sqlError = (message: string): HintgateError =>
  invalidParams('sql_error', `DuckDB refused the statement: ${clip(message, 500)}`);

interface TreeNode {
  type?: unknown;
  qualified_name?: { path?: string[] };
  function?: TreeNode;
  function_name?: string;
  query?: unknown;
  cte_map?: { map?: { key: string }[] };
}

function visit(value: unknown, mentions: Mentions): void {
  if (typeof value !== 'object' || value === null) return;
  for (const child of Object.values(value)) visit(child, mentions);
  if (!isObject(value)) return;
  const node = value as TreeNode;
  const type = typeof node.type === 'string' ? node.type : '';
  const path = (node.qualified_name?.path ?? []).map((part) => part.toLowerCase());
  if (type.endsWith('_NODE') && !READING_NODES.has(type)) throw notReadOnly();
  if (type === 'SHOW_REF' && !node.query) throw refusedName('SHOW');
  if (type === 'TABLE_FUNCTION') {
    const name = node.function?.function_name ?? '';
    if (!TABLE_FUNCTIONS.has(name.toLowerCase())) throw refusedName(name);
  }
  const called = node.function_name?.toLowerCase() ?? '';
  if (REFUSED_FUNCTIONS.has(called)) throw refusedName(called);
  if (type === 'BASE_TABLE') mentions.tables.push(path);
  else if (path.length > 0) mentions.others.push(path);
  for (const { key } of node.cte_map?.map ?? [])
    if (!RESERVED_NAME.test(key.toLowerCase())) mentions.commonTables.add(key.toLowerCase());
}

/** Throws unless the text is one statement that reads nothing but the tables it is found to name. */
export async function mentionsIn(session: Session, sql: string): Promise<Mentions> {
  const [row] = await session.all<{ tree: string }>(
    'SELECT json_serialize_sql($1::VARCHAR, skip_null := true, skip_empty := true) AS tree',
    [sql],
  );
  const { error_message: fault, statements = [] } = JSON.parse(row!.tree) as {
    error_message?: string;
    statements?: unknown[];
  };
  if (fault) throw fault.startsWith('Only SELECT') ? notReadOnly() : sqlError(fault);
  if (statements.length !== 1)
    throw invalidParams('multiple_statements', 'Send one statement at a time.');
  const mentions: Mentions = { tables: [], commonTables: new Set(), others: [] };
  visit(statements, mentions);
  return mentions;
}

/** The tables that are not the statement's own common tables. */
export const storedTablesIn = ({ tables, commonTables }: Mentions): string[][] =>
  tables.filter((path) => path.length !== 1 || !commonTables.has(path[0]!));
