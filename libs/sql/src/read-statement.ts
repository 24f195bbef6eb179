import type { Dialect } from '@hintgate/protocol';
import { Pace } from '@hintgate/text/pace';
import * as keywords from './keywords';
import type {
  ColumnReference,
  CommonTable,
  Query,
  ReadStatement,
  Select,
  TableReference,
} from './statement';
import { TokenList } from './token-list';
import { isName, likelySyntaxPaced, tokensPaced } from './tokens';

type Clause =
  /** Before or between the selects of a query. */
  | { is: 'start' }
  | { is: 'items'; itemFrom: number }
  | { is: 'from'; expectsTable: boolean }
  | { is: 'other' };

/** The state inside one pair of brackets. */
interface Level {
  /** Absent in an expression's brackets, where the FROM of `EXTRACT(x FROM y)` lists no tables. */
  query: Query | undefined;
  select: Select | undefined;
  clause: Clause;
  /** The names of the common tables that go out of scope when the bracket closes. */
  commonNames: string[];
  /** WITH RECURSIVE lets a common table's body refer to itself. */
  recursive?: boolean;
  /** Reads what follows the closing bracket, and returns the position to go on from. */
  after?: (at: number) => number;
}

/**
 * Reads any text in one pass and never fails. It checks no grammar, so what it says of a statement
 * that the database would refuse is a best guess.
 */
export const readTokens = (list: TokenList): ReadStatement => new StatementReader(list).read();

export const readStatement = (sql: string, dialect: Dialect): ReadStatement =>
  readTokens(new TokenList(sql, dialect));

const SLICE_TOKENS = 4096;

/** As `readStatement`, for a caller's statement of any length. Other requests run meanwhile. */
export async function readStatementPaced(sql: string, dialect: Dialect): Promise<ReadStatement> {
  const pace = new Pace();
  const tokens = await tokensPaced(sql, await likelySyntaxPaced(sql, dialect, pace), pace);
  const list = new TokenList(sql, dialect, tokens);
  const reader = new StatementReader(list);
  for (let to = SLICE_TOKENS; to < list.tokens.length; to += SLICE_TOKENS) {
    if (pace.due) await pace.pause();
    reader.readUpTo(to);
  }
  return reader.read();
}

/** Each method that reads takes the position of a token, and returns that of the next one unread. */
class StatementReader {
  readonly #found: ReadStatement;
  readonly #outerLevels: Level[] = [];
  /** By name in lower case, with the innermost definition last. */
  readonly #commonInScope = new Map<string, CommonTable[]>();
  readonly #columnsByStart = new Map<number, ColumnReference>();
  #level: Level;
  #next = 0;

  constructor(private readonly list: TokenList) {
    const { tokens } = list;
    const query = { selects: [], range: { from: 0, to: tokens.length } };
    const lists = { selects: [], tables: [], commonTables: [], columns: [], calls: [], joins: [] };
    this.#found = { tokens, query, ...lists };
    this.#level = { query, select: undefined, clause: { is: 'start' }, commonNames: [] };
  }

  readUpTo(to: number): void {
    while (this.#next < to) this.#next = this.#readToken(this.#next);
  }

  read(): ReadStatement {
    const { length } = this.list.tokens;
    this.readUpTo(length);
    while (this.#outerLevels.length > 0) this.#close(length);
    this.#startClause(length, { is: 'other' });
    for (const left of this.#found.columns) {
      const right = this.#columnsByStart.get(left.range.to + 1);
      if (right && this.list.word(left.range.to) === '=') this.#found.joins.push([left, right]);
    }
    return this.#found;
  }

  #readToken(at: number): number {
    const word = this.list.word(at);
    const { clause, query } = this.#level;
    if (word === '(' || word === '[') return this.#readBracket(at);
    if (word === ')' || word === ']') return this.#close(at);
    if (word === 'select') return this.#readSelect(at);
    if (query && this.#precedesTable(at)) {
      this.#startClause(at, { is: 'from', expectsTable: true });
    } else if (query && this.#startsClause(at)) {
      this.#startClause(at, { is: keywords.JOINS_QUERIES.has(word) ? 'start' : 'other' });
    } else if (word === ',') {
      if (clause.is === 'from') clause.expectsTable = true;
      if (clause.is === 'items') this.#startClause(at, { is: 'items', itemFrom: at + 1 });
    } else if (clause.is === 'from' && clause.expectsTable) {
      if (!keywords.TABLE_MODIFIERS.has(word)) return this.#readTable(at);
    } else {
      return this.#readCommonTable(at) ?? this.#readName(at);
    }
    return at + 1;
  }

  #precedesTable(at: number): boolean {
    const isComparison =
      this.list.word(at - 1) === 'distinct' && ['is', 'not'].includes(this.list.word(at - 2));
    return keywords.BEFORE_TABLE.has(this.list.word(at)) && !isComparison && !this.#isColumn(at);
  }

  #startsClause(at: number): boolean {
    const [before, word] = [this.list.word(at - 1), this.list.word(at)];
    const isInsideExpression = before === 'within' || (before === 'as' && word !== 'values');
    return keywords.STARTS_CLAUSE.has(word) && !isInsideExpression && !this.#isColumn(at);
  }

  /** A word such as `offset` is a keyword in one dialect and may be a column in another. */
  #isColumn(at: number): boolean {
    const word = this.list.word(at);
    if (word === ';' || keywords.RESERVED.has(word)) return false;
    const before = this.list.word(at - 1);
    return /^(?:select|distinct|on|and|or|by|[,=+<>|-])$/.test(before);
  }

  #startClause(at: number, next: Clause): void {
    const { clause, select } = this.#level;
    this.#level.clause = next;
    if (clause.is !== 'items' || at <= clause.itemFrom) return;
    const from = clause.itemFrom;
    const alias = at - 1 > from && this.#isAlias(at - 1) ? this.list.name(at - 1) : undefined;
    let to = at;
    if (alias !== undefined) {
      to -= this.list.word(at - 2) === 'as' ? 2 : 1;
      // Without AS, it was taken for a column until the item's end showed otherwise.
      if (this.#columnsByStart.delete(at - 1)) this.#found.columns.pop();
    }
    const first = this.#columnsByStart.get(from);
    const column = first?.range.to === to ? first : undefined;
    select?.items.push({ range: { from, to }, alias, column });
  }

  /** Whether the last token of a select item names the item. */
  #isAlias(at: number): boolean {
    const before = this.list.word(at - 1);
    if (before === 'as') return true;
    if (keywords.RESERVED.has(this.list.word(at))) return false;
    if (this.list.tokens[at - 1]?.kind === 'symbol') return before === ')' || before === ']';
    return keywords.ENDS_VALUE.has(before) || !keywords.RESERVED.has(before);
  }

  #readSelect(at: number): number {
    let itemFrom = at + 1;
    while (keywords.SELECT_MODIFIERS.has(this.list.word(itemFrom))) itemFrom++;
    const next = itemFrom;
    // DISTINCT ON (columns) comes before the first item.
    if (this.list.word(next) === 'on') itemFrom = this.list.closer(next + 1) + 1;
    this.#startClause(at, { is: 'items', itemFrom });
    const select = { items: [], tables: [], outer: this.#outerLevels.at(-1)?.select };
    this.#level.select = select;
    this.#level.query ??= this.#queryAt(at);
    this.#level.query.selects.push(select);
    this.#found.selects.push(select);
    return next;
  }

  #queryAt(opener: number): Query {
    return { selects: [], range: { from: opener + 1, to: this.list.closer(opener) } };
  }

  #readBracket(at: number): number {
    const { clause, query } = this.#level;
    const holdsQuery = this.list.opensQuery(at);
    if (clause.is === 'from' && clause.expectsTable) {
      clause.expectsTable = false;
      if (!holdsQuery) return this.#open(at, query, { is: 'from', expectsTable: true });
      const inner = this.#queryAt(at);
      const table = this.#addTable({ kind: 'subquery', query: inner, columnAliases: [] });
      return this.#open(at, inner, { is: 'start' }, (end) => this.#readAlias(end, table));
    }
    if (!holdsQuery) return this.#open(at, undefined, { is: 'other' });
    // The brackets of `(SELECT 1) UNION (SELECT 2)` hold parts of one query.
    return this.#open(at, clause.is === 'start' ? query : this.#queryAt(at), { is: 'start' });
  }

  #open(at: number, query: Query | undefined, clause: Clause, after?: Level['after']): number {
    const { select } = this.#level;
    this.#outerLevels.push(this.#level);
    this.#level = { query, select, clause, commonNames: [], ...(after && { after }) };
    return at + 1;
  }

  #close(at: number): number {
    const closed = this.#level;
    this.#startClause(at, { is: 'other' });
    for (const name of closed.commonNames.splice(0)) this.#commonInScope.get(name)?.pop();
    this.#level = this.#outerLevels.pop() ?? closed;
    return closed.after?.(at + 1) ?? at + 1;
  }

  #readTable(at: number): number {
    this.#level.clause = { is: 'from', expectsTable: false };
    const { path, end } = this.list.path(at);
    if (path.length === 0) return at + 1;
    if (this.list.word(end) === '(') {
      const args = { from: end + 1, to: this.list.closer(end) };
      const table = this.#addTable({ kind: 'function', path, args, columnAliases: [] });
      this.#found.calls.push(path);
      const inner = this.list.opensQuery(end) ? this.#queryAt(end) : undefined;
      return this.#open(end, inner, { is: 'other' }, (next) => this.#readAlias(next, table));
    }
    const common = path.length === 1 && this.#commonInScope.get(path[0]!.toLowerCase())?.at(-1);
    const table: TableReference = common
      ? { kind: 'common', common, columnAliases: [] }
      : { kind: 'table', path, columnAliases: [] };
    return this.#readAlias(end, this.#addTable(table));
  }

  #addTable(table: TableReference): TableReference {
    this.#found.tables.push(table);
    this.#level.select?.tables.push(table);
    return table;
  }

  #readAlias(at: number, table: TableReference): number {
    if (this.list.word(at) === 'with' && this.list.word(at + 1) === 'ordinality') at += 2;
    const word = this.list.word(at);
    const { RESERVED, STARTS_CLAUSE, AFTER_TABLE } = keywords;
    if (word === 'as') at++;
    else if ([RESERVED, STARTS_CLAUSE, AFTER_TABLE].some((set) => set.has(word))) return at;
    const alias = this.list.name(at);
    if (alias === undefined) return at;
    const { names, end } = this.list.nameList(at + 1);
    table.alias = alias;
    table.columnAliases = names;
    return end;
  }

  /** Undefined unless `name AS (` or `name (columns) AS (` starts there. */
  #readCommonTable(at: number): number | undefined {
    const level = this.#level;
    const before = this.list.word(at - 1);
    if (level.clause.is !== 'start' || !['with', 'recursive', ','].includes(before))
      return undefined;
    const name = this.list.name(at);
    const { names: columnAliases, end } = this.list.nameList(at + 1);
    if (name === undefined || this.list.word(end) !== 'as') return undefined;
    let opener = end + 1;
    while (['not', 'materialized'].includes(this.list.word(opener))) opener++;
    if (this.list.word(opener) !== '(') return undefined;

    const common = { name, columnAliases, query: this.#queryAt(opener) };
    this.#found.commonTables.push(common);
    const enterScope = (next: number): number => {
      const key = name.toLowerCase();
      if (!this.#commonInScope.has(key)) this.#commonInScope.set(key, []);
      this.#commonInScope.get(key)?.push(common);
      level.commonNames.push(key);
      return next;
    };
    level.recursive ||= before === 'recursive';
    if (level.recursive) return enterScope(this.#open(opener, common.query, { is: 'start' }));
    return this.#open(opener, common.query, { is: 'start' }, enterScope);
  }

  /** Reads a column, a star or a function's name, and passes over any other token. */
  #readName(at: number): number {
    const word = this.list.word(at);
    const { clause } = this.#level;
    if (word === '*' && clause.is === 'items' && clause.itemFrom === at) {
      return this.#addColumn(['*'], at, at + 1);
    }
    const isQuotedQualifier = this.list.word(at + 1) === '.';
    if (!isName(this.list.tokens[at]) && !isQuotedQualifier) return at + 1;
    const { path, end } = this.list.path(at);
    if (path.length === 0 || keywords.RESERVED.has(word)) return at + 1;
    const isTypeOrAlias = ['as', '::', 'collate', 'over'].includes(this.list.word(at - 1));
    if (isTypeOrAlias || clause.is === 'start') return end;
    if (this.list.word(end) === '(') this.#found.calls.push(path);
    else if (this.list.word(end - 1) === '.' && this.list.word(end) === '*') {
      return this.#addColumn([...path, '*'], at, end + 1);
    } else if (clause.is !== 'from' || !keywords.AFTER_TABLE.has(word)) {
      return this.#addColumn(path, at, end);
    }
    return end;
  }

  #addColumn(path: string[], from: number, to: number): number {
    const { select } = this.#level;
    const column = {
      qualifier: path.slice(0, -1),
      name: path.at(-1)!,
      range: { from, to },
      select,
    };
    this.#found.columns.push(column);
    this.#columnsByStart.set(from, column);
    return to;
  }
}
