import type { Dialect, Origin } from '@hintgate/protocol';
import { readTokens } from '@hintgate/sql/read-statement';
import {
  nameInStatement,
  type ColumnReference,
  type Query,
  type ReadStatement,
  type Select,
  type TableReference,
  type TokenRange,
} from '@hintgate/sql/statement';
import { TokenList } from '@hintgate/sql/token-list';
import { unquote } from '@hintgate/sql/tokens';
import { isSensitive, kindOfName } from '../mask-names';
import {
  carryingPositions,
  isJsonKey,
  isNullTest,
  isSettingValue,
  settingNames,
} from './expression';
import { Tracer, type Traced } from './tracer';
import {
  lookUp,
  mixtureOf,
  namedOrigin,
  renamed,
  UNTRACED,
  valuesIn,
  wholeRowOf,
  type Relation,
  type Value,
} from './value';

/** Enough for a view of the most columns that a database allows. */
const MAX_RESULT_STEPS = 1_000_000;
/** Far fewer, since any caller can have a statement traced for the logs. */
const MAX_MENTION_STEPS = 20_000;

/** What a statement's names refer to in its database. */
export interface StoredObjects {
  table(path: string[]): Relation | undefined;
  /** What a call may read besides its arguments. Nothing, for a built-in function. */
  routine(name: string): Origin[];
}

const UNKNOWN_TABLE: Relation = { columns: [], unlisted: [], isUnknown: true };

/** Follows the values of one statement back to stored columns. When in doubt it finds too many. */
export class StatementOrigins {
  readonly statement: ReadStatement;
  readonly list: TokenList;
  readonly #columnsByStart: Map<number, ColumnReference>;
  readonly #relations = new Map<Query | TableReference, Relation>();
  readonly #expressions = new Map<TokenRange, Value>();
  readonly #tracer = new Tracer();
  /** The selects that stand in FROM or WITH, as opposed to inside an expression. */
  readonly #tableSelects: Set<Select>;

  /** Without `stored`, a column is known by its name alone. */
  constructor(
    sql: string,
    private readonly dialect: Dialect,
    private readonly stored?: StoredObjects,
  ) {
    this.list = new TokenList(sql, dialect);
    const statement = (this.statement = readTokens(this.list));
    this.#columnsByStart = new Map(statement.columns.map((column) => [column.range.from, column]));
    const subqueries = statement.tables.filter((table) => table.kind === 'subquery');
    this.#tableSelects = new Set(
      [...subqueries, ...statement.commonTables].flatMap(({ query }) => query.selects),
    );
  }

  /** For each column of the result. `areAliases` says that a list, as of a view, gave the names. */
  ofResult(names: string[], areAliases = false): Origin[][] {
    const settings = settingNames(this.list.tokens).filter((it) => isSensitive(kindOfName(it)));
    return names.map((name, at) => {
      const { origins } = this.#tracer.trace(MAX_RESULT_STEPS, () => {
        const result = renamed(this.#queryRelation(this.statement.query), areAliases ? names : []);
        const isInOrder = !result.unlisted && result.columns.length === names.length;
        return isInOrder ? [result.columns[at]!.value] : lookUp(result, name).values;
      });
      const isSetting = origins.some((origin) => !origin.isUnmasked && isSettingValue(origin.name));
      return isSetting ? [...origins, ...settings.map(namedOrigin)] : origins;
    });
  }

  /** The origins of a column that the statement mentions, and the expressions that it comes by. */
  ofColumn({ qualifier, name, select }: ColumnReference): Traced {
    return this.#tracer.trace(MAX_MENTION_STEPS, () => this.#resolve(qualifier, name, select));
  }

  /** The origins of what a stored function may return, if the statement calls one there. */
  ofCall(at: number): Origin[] {
    const name = this.list.word(at + 1) === '(' ? this.list.name(at) : undefined;
    return name === undefined ? [] : (this.stored?.routine(name) ?? []);
  }

  #once(key: Query | TableReference, make: () => Relation): Relation {
    let relation = this.#relations.get(key);
    if (!relation) {
      // A star over a query inside that query itself finds this, which may hold anything.
      this.#relations.set(key, { columns: [], unlisted: [{ origins: [UNTRACED] }] });
      this.#relations.set(key, (relation = make()));
    }
    this.#tracer.spend(relation.columns.length / 10 + 1);
    return relation;
  }

  #tableRelation(table: TableReference): Relation {
    return this.#once(table, () => renamed(this.#beforeAliases(table), table.columnAliases));
  }

  #beforeAliases(table: TableReference): Relation {
    if (table.kind === 'subquery') return this.#queryRelation(table.query);
    if (table.kind === 'function') {
      this.#tracer.spend(this.statement.tables.length / 10);
      const select = this.statement.selects.find(({ tables }) => tables.includes(table));
      const read = { origins: this.stored?.routine(table.path.at(-1)!) ?? [] };
      const given = this.#expression(table.args, select);
      return { columns: [], unlisted: [mixtureOf([given, read])] };
    }
    if (table.kind === 'common') {
      return renamed(this.#queryRelation(table.common.query), table.common.columnAliases);
    }
    // SQLite lets a common table refer to itself or to a later one without RECURSIVE.
    const written = table.path.join('.').toLowerCase();
    const common = this.statement.commonTables.find(({ name }) => name.toLowerCase() === written);
    const stored = this.stored?.table(table.path);
    if (stored || !common || !this.stored) return stored ?? UNKNOWN_TABLE;
    return this.#beforeAliases({ kind: 'common', common, columnAliases: [] });
  }

  /** The first select names the columns, and the others add to each by position. */
  #queryRelation(query: Query): Relation {
    return this.#once(query, () => {
      const [first, ...others] = query.selects;
      const unselected = this.#unselectedRows(query);
      const head = first ? this.#selectRelation(first) : (unselected[0] ?? UNKNOWN_TABLE);
      if (others.length + unselected.length === (first ? 0 : 1)) return head;
      let parts: Relation[] | undefined;
      const added = (at?: number): Value[] =>
        (parts ??= [...others.map((it) => this.#selectRelation(it)), ...unselected]).map((part) => {
          const isAligned = at !== undefined && !head.unlisted && !part.unlisted;
          return (isAligned && part.columns[at]?.value) || mixtureOf(valuesIn(part));
        });
      return {
        ...head,
        columns: head.columns.map(({ name, value }, at) => ({
          name,
          value: { inputs: () => [value, ...added(at)] },
        })),
        ...(head.unlisted && { unlisted: [...head.unlisted, { inputs: added }] }),
      };
    });
  }

  /** The parts of a query that are written as VALUES or as `TABLE name`. */
  #unselectedRows({ range, selects }: Query): Relation[] {
    const parts: Relation[] = [];
    for (let at = range.from; at < range.to; at++) {
      this.#tracer.spend(1);
      const word = this.list.word(at);
      const isPart = at === range.from || /^(?:union|all|\()$/.test(this.list.word(at - 1));
      if (word === '(' && !isPart) at = this.list.closer(at);
      else if (word === 'values') {
        const rows = this.#expression({ from: at, to: range.to }, selects[0]);
        return [...parts, { columns: [], unlisted: [rows] }];
      } else if (word === 'table') {
        const { path } = this.list.path(at + 1);
        parts.push(this.#beforeAliases({ kind: 'table', path, columnAliases: [] }));
      }
    }
    return parts;
  }

  #selectRelation(select: Select): Relation {
    const relation: Relation = { columns: [] };
    for (const { range, alias, column } of select.items) {
      if (column?.name !== '*') {
        const name = (alias ?? column?.name)?.toLowerCase();
        relation.columns.push({ name, value: this.#expression(range, select) });
        continue;
      }
      const parts = this.#tablesNamed(column.qualifier, select).map((it) =>
        this.#tableRelation(it),
      );
      // A star after `(row).` has no table. USING and NATURAL merge columns, and move them.
      if (parts.length === 0 || (parts.length > 1 && this.#mergesColumns()))
        relation.unlisted ??= [];
      for (const { columns, unlisted, isUnknown } of parts) {
        this.#tracer.spend(columns.length + (unlisted?.length ?? 0));
        relation.columns.push(...columns);
        if (unlisted) (relation.unlisted ??= []).push(...unlisted);
        if (isUnknown) relation.isUnknown = true;
      }
    }
    return relation;
  }

  #mergesColumns(): boolean {
    this.#tracer.spend(this.list.tokens.length / 10);
    return this.list.tokens.some(({ text }) => /^(?:using|natural)$/i.test(text));
  }

  #tablesNamed(qualifier: string[], { tables }: Select): TableReference[] {
    this.#tracer.spend(tables.length + 1);
    const wanted = qualifier.at(-1)?.toLowerCase();
    return wanted ? tables.filter((it) => nameInStatement(it)?.toLowerCase() === wanted) : tables;
  }

  #expression(range: TokenRange, select: Select | undefined): Value {
    const known = this.#expressions.get(range);
    if (known) return known;
    const inputs = (): Value[] => {
      const operands = this.#operandsOf(range, select);
      return operands.size > 1
        ? [mixtureOf([...operands.values()].flat())]
        : [...operands.values()].flat();
    };
    const value = { range, inputs };
    this.#expressions.set(range, value);
    return value;
  }

  /** The columns, keys of JSON and stored functions whose values an expression passes on. */
  #operandsOf(range: TokenRange, select: Select | undefined): Map<string, Value[]> {
    const list = this.list;
    const operands = new Map<string, Value[]>();
    const add = (key: string, values: Value[]): void => {
      if (values.length > 0) operands.set(key, [...(operands.get(key) ?? []), ...values]);
      this.#tracer.spend(operands.get(key)?.length ?? 0);
    };
    const keys: Origin[] = [];
    let takesKeys = false;
    this.#tracer.spend(range.to - range.from);
    for (const at of carryingPositions(list, range)) {
      const token = list.tokens[at]!;
      const column = this.#columnsByStart.get(at);
      const name = list.name(at);
      if (column) {
        if (!this.#isSelected(column, range) || isNullTest(list, column.range.to)) continue;
        const { qualifier } = column;
        const key = [...qualifier, column.name].join('.');
        add(key, this.#resolve(qualifier, column.name, column.select));
      } else if (name !== undefined && list.word(at + 1) === '(') {
        takesKeys ||= /extract_path/i.test(name);
        const origins = this.stored?.routine(name) ?? [];
        if (origins.length > 0) add(`${name}()`, [{ origins }]);
      } else if (token.kind === 'string' && (takesKeys || isJsonKey(list.tokens, at))) {
        keys.push(namedOrigin(unquote(token)));
      } else if (token.kind === 'string' && token.text.startsWith('"')) {
        // It is a name where the server is set to ANSI_QUOTES.
        add(token.text, this.#resolve([], unquote(token), select));
      }
    }
    const [first] = operands.values();
    first?.push({ origins: keys.filter(({ name }) => isSensitive(kindOfName(name))) });
    return operands;
  }

  /** A subquery inside an expression passes on its items, and not what it filters or joins by. */
  #isSelected({ select, range: { from } }: ColumnReference, expression: TokenRange): boolean {
    const start = select?.items[0]?.range.from ?? -1;
    if (!select || start <= expression.from || start >= expression.to) return true;
    const end = select.items.at(-1)!.range.to;
    return from < end && !this.#tableSelects.has(select);
  }

  #resolve(qualifier: string[], name: string, innermost: Select | undefined): Value[] {
    const values: Value[] = [];
    // The catalogue lacks the columns that the role may not read, but a view may select them.
    const byName = isSensitive(kindOfName(name)) ? [{ origins: [namedOrigin(name)] }] : [];
    for (let select = innermost; select; select = select.outer) {
      const tables = this.#tablesNamed(qualifier, select);
      const relations = tables.map((table) => this.#tableRelation(table));
      if (name === '*' && tables.length > 0) return relations.map(wholeRowOf);
      const matches = relations.map((relation) => lookUp(relation, name));
      const certain = matches.filter(({ found }) => found);
      if (certain.length > 0) return [...values, ...certain.flatMap((match) => match.values)];
      values.push(...matches.flatMap((match) => match.values));
      if (qualifier.length === 0) values.push(...this.#aliasesAndRows(name, select));
      else if (tables.length > 0) {
        // `users.row_to_json` is another way to write `row_to_json(users)`.
        const listed = this.dialect.selectsWholeRows ? relations.filter((it) => !it.unlisted) : [];
        return [...values, ...byName, ...listed.map(wholeRowOf)];
      }
    }
    // The qualifier is no table that was read, such as the alias of a join in brackets.
    return qualifier.length > 0 ? this.#resolve([], name, innermost) : [...values, ...byName];
  }

  /** What a name stands for if it is no column: an item of the select, or a table's whole row. */
  #aliasesAndRows(name: string, select: Select): Value[] {
    this.#tracer.spend(select.items.length / 10);
    const items = select.items.filter(({ alias }) => alias?.toLowerCase() === name.toLowerCase());
    const rows = this.#tablesNamed([name], select).flatMap((table) => {
      const relation = this.#tableRelation(table);
      // In `SELECT city FROM city`, a column is far likelier than the row.
      const mayBeRow = this.dialect.selectsWholeRows && (this.stored || table.alias !== undefined);
      return relation.isUnknown && !mayBeRow ? [] : wholeRowOf(relation);
    });
    return [...items.map(({ range }) => this.#expression(range, select)), ...rows];
  }
}
