// Matches what an entry names with one catalogue, in which a hidden name is a missing one.
import {
  keyOfEntry,
  type Catalogue,
  type Dialect,
  type EntryOf,
  type KnowledgeEntry,
  type Table,
} from '@hintgate/protocol';
import { tablesNamedIn } from '@hintgate/relevance/tables/evidence/passage-evidence';
import type { TableIndex } from '@hintgate/relevance/tables/table-index';
import { readStatement } from '@hintgate/sql/read-statement';
import { nameInStatement, tablePaths, type ReadStatement } from '@hintgate/sql/statement';
import { didYouMean } from '@hintgate/text/nearest';
import { sqlName } from '../hints/sql-names';

/** A statement that the database must compile before the entry is served. */
export interface Probe {
  sql: string;
  /** If given, only an error about one of these names counts against the entry. */
  suspects?: string[];
  /** What is taken to be wrong where the database may not be asked. */
  doubt?: string;
  configured?: true;
}

/** An entry in the catalogue's own names. */
export interface Resolved<Entry = KnowledgeEntry> {
  entry: Entry;
  key: string;
  tables: string[];
  /** Those of a join come in pairs. */
  columns: [table: string, column: string][];
  probe?: Probe;
}

/** Why an entry cannot be served. */
export class EntryFault extends Error {}

type Found = Pick<Resolved, 'tables' | 'columns' | 'probe'>;

/** In a larger catalogue, looking for a near name costs too much to do for every missing one. */
const SUGGESTED_AMONG = 1000;

export const startsQuery = ({ tokens }: Pick<ReadStatement, 'tokens'>): boolean =>
  /^(?:select|with|values|table|from)$/i.test(tokens.find(({ text }) => text !== '(')?.text ?? '');

function columnNamed({ columns }: Table, name: string): string | undefined {
  const lower = name.toLowerCase();
  return (
    columns.find((one) => one.name === name) ??
    columns.find((one) => one.name.toLowerCase() === lower)
  )?.name;
}

export class Resolver {
  readonly #schemas: Set<string>;

  constructor(
    private readonly catalogue: Catalogue,
    private readonly index: TableIndex,
    private readonly dialect: Dialect,
  ) {
    const schemas = catalogue.tables.flatMap(({ name }) =>
      name.toLowerCase().split('.').slice(0, -1),
    );
    this.#schemas = new Set(schemas);
  }

  /** Throws an `EntryFault` if something that it names is missing. */
  resolve(entry: KnowledgeEntry): Resolved {
    const { probe, ...named } = this.#find(entry);
    return {
      entry,
      key: keyOfEntry(entry),
      ...named,
      probe: probe && { ...probe, configured: entry.isConfigured },
    };
  }

  #find(entry: KnowledgeEntry): Found {
    switch (entry.kind) {
      case 'table': {
        const own = this.#table(entry.table);
        const others = typeof entry.deprecated === 'string' ? this.#namedIn(entry.deprecated) : [];
        return { tables: [...new Set([own.name, ...others])], columns: [] };
      }
      case 'column': {
        const column = this.#column(entry.table, entry.column);
        return { tables: [column[0]], columns: [column] };
      }
      case 'join':
        return this.#join(entry.join);
      case 'rule':
        return { tables: this.#namedIn(entry.rule), columns: [] };
      case 'term':
        return this.#term(entry);
      case 'query':
        return this.#query(entry.sql, readStatement(entry.sql, this.dialect));
    }
  }

  /** Those that a text sets off as code, or else any whose names are among its words. */
  #namedIn(text: string): string[] {
    const named = [...tablesNamedIn(text, this.index)];
    const asCode = named.filter(([, isCode]) => isCode);
    return (asCode.length > 0 ? asCode : named).map(([{ name }]) => name);
  }

  /** Another tool's file may have the schema of another deployment, which this one lacks. */
  #lookUp(name: string): Table | undefined {
    const [bare, schema] = name.split('.').reverse();
    const isForeign = schema !== undefined && !this.#schemas.has(schema.toLowerCase());
    return this.index.find(name) ?? (isForeign ? this.index.find(bare!) : undefined);
  }

  #table(name: string): Table {
    const table = this.#lookUp(name);
    if (table) return table;
    const { tables } = this.catalogue;
    const known = tables.length > SUGGESTED_AMONG ? [] : tables.map((one) => one.name);
    throw new EntryFault(`There is no table "${name}".${didYouMean(name, known)}`);
  }

  #column(tableName: string, name: string): [string, string] {
    const table = this.#table(tableName);
    const column = columnNamed(table, name) ?? columnNamed(table, name.replace(/^"(.*)"$/, '$1'));
    if (column !== undefined) return [table.name, column];
    const near = didYouMean(
      name,
      table.columns.map((one) => one.name),
    );
    throw new EntryFault(`There is no column "${name}" in ${table.name}.${near}`);
  }

  #join(text: string): Found {
    // Quoted as in standard SQL, whatever the database.
    const part = String.raw`(?:"[^"]+"|\x60[^\x60]+\x60|\[[^\]]+\]|[^\s."=]+)`;
    const side = String.raw`((?:${part}\.)*${part})\.(${part})`;
    const equality = new RegExp(String.raw`^${side}\s*==?\s*${side}$`);
    const columns = text.split(/\s+and\s+/i).flatMap((condition) => {
      const [, ...names] = equality.exec(condition.trim()) ?? [];
      if (names.length === 0) throw new EntryFault('Write a join as "orders.buyer = users.id".');
      const unquoted = (name: string): string => name.replace(/^["`[](.*).$/, '$1');
      return [0, 2].map((at) => this.#column(names[at]!, unquoted(names[at + 1]!)));
    });
    const tables = [...new Set(columns.map(([table]) => table))];
    if (tables.length > 2)
      throw new EntryFault('A join is between two tables. Write one for each pair.');
    return { tables, columns };
  }

  #query(sql: string, statement: ReadStatement): Found {
    if (!startsQuery(statement)) throw new EntryFault('Its SQL must start with SELECT or WITH.');
    const names = tablePaths(statement).map((path) => path.join('.'));
    const missing = names.find((name) => !this.index.find(name));
    const tables = [...new Set(names.flatMap((name) => this.index.find(name) ?? []))];
    return {
      tables: tables.map(({ name }) => name),
      columns: this.#columnsOf(statement, tables).columns,
      probe: { sql, doubt: missing && `There is no table "${missing}".` },
    };
  }

  #term({ tables: names = [], sql }: EntryOf<'term'>): Found {
    const own = names.map((name) => this.#table(name));
    const namesOf = (tables: Table[]): string[] => [...new Set(tables.map(({ name }) => name))];
    if (sql === undefined) return { tables: namesOf(own), columns: [] };
    const whole = readStatement(sql, this.dialect);
    if (startsQuery(whole) && whole.tokens[0]?.text !== '(') {
      const found = this.#query(sql, whole);
      return { ...found, tables: [...new Set([...namesOf(own), ...found.tables])] };
    }
    const statement = readStatement(`SELECT ${sql}`, this.dialect);
    const aliases = statement.tables.map((table) => nameInStatement(table)?.toLowerCase());
    for (const path of tablePaths(statement)) own.push(this.#table(path.join('.')));
    for (const { qualifier, name } of statement.columns) {
      const isAlias = qualifier.length === 0 || aliases.includes(qualifier.at(-1)!.toLowerCase());
      const table = isAlias ? undefined : this.index.find(qualifier.join('.'));
      if (table && name !== '*') own.push(this.#table(this.#column(table.name, name)[0]));
    }
    const tables = [...new Set(own)];
    const { columns, unknown } = this.#columnsOf(statement, tables);
    // A name that is no column may be a keyword of this dialect, which only the database can tell.
    const probe = {
      sql: `SELECT ${sql}\nFROM ${tables.map(sqlName).join(', ')}`,
      suspects: unknown,
    };
    const isDoubtful = unknown.length > 0 && tables.length > 0;
    return { tables: namesOf(tables), columns, probe: isDoubtful ? probe : undefined };
  }

  #columnsOf(
    statement: ReadStatement,
    tables: Table[],
  ): Pick<Found, 'columns'> & { unknown: string[] } {
    const columns: Found['columns'] = [];
    const unknown: string[] = [];
    for (const name of new Set(statement.columns.map((column) => column.name))) {
      const before = columns.length;
      for (const table of tables) {
        const column = columnNamed(table, name);
        if (column !== undefined) columns.push([table.name, column]);
      }
      if (columns.length === before && name !== '*') unknown.push(name);
    }
    return { columns, unknown };
  }
}
