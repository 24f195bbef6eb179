import type { Dialect, Table } from '@hintgate/protocol';
import { type SqlToken, sqlTokens, unquote } from '@hintgate/sql/tokens';

export interface ColumnOf {
  table: Table;
  column: string;
}

/** What lexing alone can tell of a statement. */
export interface Statement {
  tables: Table[];
  /** Pairs of columns that it compares, as in `ON a.x = b.y`. */
  joins: [ColumnOf, ColumnOf][];
  literals: string[];
}

const words = (list: string): Set<string> => new Set(list.split(' '));
const ENDS_FROM = words(
  'where group having order limit offset fetch for window union intersect except select values returning set',
);
const BEFORE_TABLE = words('from join straight_join table describe');
const MODIFIERS = words('only lateral');
const QUERY_STARTS = words('select with table values');

const isName = (token?: SqlToken): token is SqlToken =>
  token?.kind === 'word' || token?.kind === 'name';
const keyword = (token?: SqlToken): string =>
  token?.kind === 'word' || token?.kind === 'symbol' ? token.text.toLowerCase() : '';

/** The parts of the dotted name that starts at `at`. */
function pathAt(tokens: SqlToken[], at: number): string[] {
  const path: string[] = [];
  for (let token = tokens[at]; isName(token); token = tokens[(at += 2)]) {
    path.push(unquote(token));
    if (tokens[at + 1]?.text !== '.') break;
  }
  return path;
}

/** Whether `name AS (` or `name (columns) AS (` starts at `at`. */
function definesCommonTable(tokens: SqlToken[], at: number): boolean {
  if (!['with', 'recursive', ','].includes(keyword(tokens[at - 1]))) return false;
  let next = at + 1;
  if (tokens[next]?.text === '(') {
    do next++;
    while (isName(tokens[next]) || tokens[next]?.text === ',');
    next++;
  }
  return (
    keyword(tokens[next]) === 'as' &&
    ['(', 'not', 'materialized'].includes(keyword(tokens[next + 1]))
  );
}

interface Level {
  /** FROM starts a list of tables here, which it does not in `EXTRACT(x FROM y)`. */
  query: boolean;
  inFrom: boolean;
  /** The common table that is being defined, whose name hides a real one from the next `)` on. */
  defining?: string;
}

function tablesByAlias(
  tokens: SqlToken[],
  find: (name: string) => Table | undefined,
): [string, Table][] {
  const found: [string, Table][] = [];
  const common = new Set<string>();
  const outer: Level[] = [];
  let level: Level = { query: true, inFrom: false };
  let expectsTable = false;
  for (const [at, token] of tokens.entries()) {
    const word = tokens[at - 1]?.text === '.' ? '' : keyword(token);
    if (word === '(') {
      outer.push(level);
      const query = QUERY_STARTS.has(keyword(tokens[at + 1]));
      expectsTable &&= !query;
      level = { query: query || expectsTable, inFrom: expectsTable };
    } else if (word === ')') {
      level = outer.pop() ?? level;
      if (level.defining && keyword(tokens[at + 1]) !== 'as') common.add(level.defining);
      expectsTable = false;
    } else if (BEFORE_TABLE.has(word)) {
      if (level.query && keyword(tokens[at - 1]) !== 'distinct') expectsTable = level.inFrom = true;
    } else if (ENDS_FROM.has(word)) {
      expectsTable = level.inFrom = false;
    } else if (word === ',') {
      expectsTable = level.inFrom;
    } else if (expectsTable && !MODIFIERS.has(word)) {
      expectsTable = false;
      const path = pathAt(tokens, at);
      const name = path.join('.');
      const after = at + path.length * 2 - 1;
      const table = common.has(name.toLowerCase()) ? undefined : find(name);
      if (!table) continue;
      const [alias] = pathAt(tokens, keyword(tokens[after]) === 'as' ? after + 1 : after);
      for (const known of [path.at(-1), alias]) if (known) found.push([known.toLowerCase(), table]);
    } else if (isName(token) && definesCommonTable(tokens, at)) {
      level.defining = unquote(token).toLowerCase();
    }
  }
  return found;
}

function joinsIn(tokens: SqlToken[], aliases: [string, Table][]): Statement['joins'] {
  const tables = new Map(aliases);
  const columnAt = (at: number): ColumnOf | undefined => {
    const [alias, name] = pathAt(tokens, at).slice(-2);
    const table = tables.get(alias?.toLowerCase() ?? '');
    const column = table?.columns.find((known) => known.name.toLowerCase() === name?.toLowerCase());
    return table && column && { table, column: column.name };
  };
  const joins: Statement['joins'] = [];
  for (const [at, token] of tokens.entries()) {
    if (token.text !== '=' || tokens[at - 2]?.text !== '.') continue;
    const [left, right] = [columnAt(at - 3), columnAt(at + 1)];
    if (left && right && left.table !== right.table) joins.push([left, right]);
  }
  return joins;
}

/** Its strings, and the numbers that it looks up which are long enough to be ids. */
function literalsIn(tokens: SqlToken[]): string[] {
  const literals: string[] = [];
  let listing = false;
  for (const [at, token] of tokens.entries()) {
    const before = keyword(tokens[at - 1]);
    if (token.text === '(' || token.text === ')') listing = before === 'in';
    const isId =
      token.kind === 'number' && /^\d{3,}$/.test(token.text) && (listing || before === '=');
    if (isId || token.kind === 'string') literals.push(unquote(token));
  }
  return literals;
}

export function readStatement(
  sql: string,
  dialect: Dialect,
  find: (name: string) => Table | undefined,
): Statement {
  const tokens = [...sqlTokens(sql, dialect)].filter((token) => token.kind !== 'comment');
  const aliases = tablesByAlias(tokens, find);
  const tables = [...new Set(aliases.map(([, table]) => table))];
  return {
    tables,
    joins: tables.length > 1 ? joinsIn(tokens, aliases) : [],
    literals: literalsIn(tokens),
  };
}
