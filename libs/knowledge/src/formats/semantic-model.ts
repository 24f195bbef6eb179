// What Ossie and Snowflake have in common: logical tables and fields that stand for real ones.
import type { KnowledgeEntry } from '@hintgate/protocol';
import { POSTGRES } from '@hintgate/sql/dialects';
import { readStatement } from '@hintgate/sql/read-statement';
import type { TokenRange } from '@hintgate/sql/statement';
import { isName, unquote, type SqlToken } from '@hintgate/sql/tokens';
import { aggregated, columnIn, joinText } from './fields';

interface Described {
  name: string;
  description: string | undefined;
  synonyms: string[];
  origin: string;
}

export interface LogicalField extends Described {
  expression: string;
  /** The aggregate that it is usually read through. */
  aggregate?: string;
  /** All the values that it can have. */
  values?: string[];
}

export interface LogicalTable extends Described {
  /** The real table, with its schema if that is given. */
  table: string;
  fields: LogicalField[];
}

export interface Relationship {
  from: string;
  fromFields: string[];
  to: string;
  toFields: string[];
  origin: string;
}

/** A metric or a named filter. `home` is the logical table that it is written under, if any. */
export interface Formula extends Described {
  expression: string | undefined;
  home?: LogicalTable;
}

export interface SemanticModel {
  tables: LogicalTable[];
  relationships: Relationship[];
  formulas: Formula[];
  rules: { rule: string; origin: string }[];
  queries: { question: string; sql: string; origin: string }[];
}

const isSame = (one = '', other = ''): boolean => one.toLowerCase() === other.toLowerCase();
const bareName = ({ table }: LogicalTable): string => table.slice(table.lastIndexOf('.') + 1);

/** Snowflake's queries may put two underscores before a logical table's name. */
const tableNamed = ({ tables }: SemanticModel, name = ''): LogicalTable | undefined =>
  tables.find((table) => isSame(table.name, name.replace(/^__/, '')));

const fieldNamed = (table: LogicalTable | undefined, name: string): LogicalField | undefined =>
  table?.fields.find((field) => isSame(field.name, name));

/** The SQL with some runs of its tokens replaced. The runs are in order, and do not overlap. */
function spliced(sql: string, tokens: SqlToken[], changes: [TokenRange, string][]): string {
  let [result, done] = ['', 0];
  for (const [{ from, to }, text] of changes) {
    result += sql.slice(done, tokens[from]!.start) + text;
    done = tokens[to - 1]!.start + tokens[to - 1]!.text.length;
  }
  return result + sql.slice(done);
}

/** A formula's expression in the real tables' names, and those tables. */
function realExpression(
  model: SemanticModel,
  { expression, home }: Formula,
): { sql?: string; tables: string[] } {
  const tables = new Set(home && [home.table]);
  if (!expression) return { tables: [...tables] };
  const select = 'SELECT ';
  const { tokens, columns } = readStatement(select + expression, POSTGRES);
  const changes = columns.flatMap(({ qualifier, name, range }): [TokenRange, string][] => {
    const table = qualifier.length > 0 ? tableNamed(model, qualifier.at(-1)) : home;
    if (!table) return [];
    tables.add(table.table);
    const real = fieldNamed(table, name)?.expression ?? tokens[range.to - 1]!.text;
    if (!columnIn(real)) return [[range, `(${real})`]];
    const isQualified = qualifier.length > 0 && !real.includes('.');
    return [[range, isQualified ? `${bareName(table)}.${real}` : real]];
  });
  const sql = spliced(select + expression, tokens, changes).slice(select.length);
  return { sql, tables: [...tables] };
}

/** A query on logical tables, made to read the real ones under the same names. */
function realQuery(model: SemanticModel, sql: string): string {
  const { tokens, tables, columns } = readStatement(sql, POSTGRES);
  const references = tables.filter((one) => one.kind === 'table' && one.path.length === 1);
  const changes: [TokenRange, string][] = [];
  for (const [at, token] of tokens.entries()) {
    const follows = /^(?:from|join|,)$/i.test(tokens[at - 1]?.text ?? '');
    if (!follows || !isName(token) || tokens[at + 1]?.text === '.') continue;
    if (columns.some(({ range }) => range.from === at)) continue;
    const place = references.findIndex(
      (one) => one.kind === 'table' && one.path[0] === unquote(token),
    );
    const table = tableNamed(model, unquote(token));
    if (place < 0 || !table) continue;
    const [{ alias } = {}] = references.splice(place, 1);
    const renamed = table.fields
      .filter(({ name, expression }) => !isSame(name, columnIn(expression)))
      .filter(({ name }) => columns.some((column) => isSame(column.name, name)))
      .map(({ name, expression }) => `${expression} AS ${name}`);
    const name = bareName(table);
    const real = renamed.length > 0 ? `(SELECT *, ${renamed.join(', ')} FROM ${name})` : name;
    const needsAlias = alias === undefined && !isSame(real, token.text);
    changes.push([{ from: at, to: at + 1 }, needsAlias ? `${real} AS ${token.text}` : real]);
  }
  return spliced(sql, tokens, changes);
}

/** A field that is a column describes it, and one that is worked out from columns is a term. */
function fieldEntry({ table }: LogicalTable, field: LogicalField): KnowledgeEntry {
  const { name, description, synonyms, expression, aggregate, values, origin } = field;
  const column = columnIn(expression);
  if (!column) {
    const sql = aggregate ? aggregated(aggregate, expression) : expression;
    return {
      kind: 'term',
      term: name,
      synonyms,
      meaning: description,
      tables: [table],
      sql,
      origin,
    };
  }
  return {
    kind: 'column',
    table,
    column,
    description,
    synonyms: isSame(name, column) ? synonyms : [name, ...synonyms],
    values: values && Object.fromEntries(values.map((value) => [value, ''])),
    origin,
  };
}

export function* semanticEntries(model: SemanticModel): Generator<KnowledgeEntry> {
  for (const logical of model.tables) {
    const { name, table, description, origin } = logical;
    const synonyms = [...(isSame(name, bareName(logical)) ? [] : [name]), ...logical.synonyms];
    yield { kind: 'table', table, description, synonyms, origin };
    for (const field of logical.fields) yield fieldEntry(logical, field);
  }
  for (const { from, fromFields, to, toFields, origin } of model.relationships) {
    const side = (name: string, fields: string[]): [string, string[]] => {
      const table = tableNamed(model, name);
      const columnOf = (field: string): string =>
        columnIn(fieldNamed(table, field)?.expression ?? '') ?? field;
      return [table?.table ?? name, fields.map(columnOf)];
    };
    yield {
      kind: 'join',
      join: joinText(...side(from, fromFields), ...side(to, toFields)),
      origin,
    };
  }
  for (const formula of model.formulas) {
    const { name: term, synonyms, description: meaning, origin } = formula;
    yield { kind: 'term', term, synonyms, meaning, ...realExpression(model, formula), origin };
  }
  for (const rule of model.rules) yield { kind: 'rule', ...rule };
  for (const query of model.queries)
    yield { kind: 'query', ...query, sql: realQuery(model, query.sql) };
}
