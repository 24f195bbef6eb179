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
import { oncePer } from '@hintgate/text/once-per';
import { LRUCache } from 'lru-cache';
import { sqlName } from '../hints/sql-names';
import { equalitiesIn } from './join-text';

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

const FOUND_CHARS_KEPT = 16_000_000;
/** From such a word to the end of its sentence. */
const ADVICE =
  /\b(?:use|see|prefer|(?:replaced|superseded) (?:by|with)|moved to)\b((?:[^.;]|\.\w)*)/gi;

export const startsQuery = ({ tokens }: Pick<ReadStatement, 'tokens'>): boolean =>
  /^(?:select|with|values|table|from)$/i.test(tokens.find(({ text }) => text !== '(')?.text ?? '');

/** SQL is compiled inside brackets of ours, which it must not close. */
function refuseUnbalanced({ tokens }: ReadStatement): void {
  let depth = 0;
  for (const { text } of tokens) {
    if (text === '(') depth++;
    if (text === ')' && --depth < 0) break;
  }
  if (depth !== 0) throw new EntryFault('The brackets of its SQL do not match.');
}

function columnNamed({ columns }: Table, name: string): string | undefined {
  const lower = name.toLowerCase();
  return (
    columns.find((one) => one.name === name) ??
    columns.find((one) => one.name.toLowerCase() === lower)
  )?.name;
}

export class Resolver {
  readonly #schemas: Set<string>;
  readonly #found = new LRUCache<string, Found>({
    maxSize: FOUND_CHARS_KEPT,
    sizeCalculation: (_found, key) => 200 + key.length,
  });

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

  /**
   * Throws an `EntryFault` if something that it names is missing. Results are kept, since a write to
   * the store leaves its other entries the very same objects.
   */
  readonly resolve: (entry: KnowledgeEntry) => Resolved = oncePer((entry) => {
    const { tables, columns, probe } = this.#find(entry);
    return {
      entry,
      key: keyOfEntry(entry),
      tables,
      columns,
      probe: probe && { ...probe, configured: entry.isConfigured },
    };
  });

  #find(entry: KnowledgeEntry): Found {
    switch (entry.kind) {
      case 'table': {
        const own = this.#table(entry.table);
        const note = typeof entry.deprecated === 'string' ? entry.deprecated : '';
        return { tables: [own.name, ...this.#replacementsIn(note, own)], columns: [] };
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
        return this.#once(JSON.stringify([entry.tables, entry.sql]), () => this.#term(entry));
      case 'query':
        return this.#once(` ${entry.sql}`, () =>
          this.#query(entry.sql, readStatement(entry.sql, this.dialect)),
        );
    }
  }

  /** Reading SQL is most of the work, and an edit or a review leaves most statements as they were. */
  #once(key: string, find: () => Found): Found {
    let found = this.#found.get(key);
    if (!found) this.#found.set(key, (found = find()));
    return found;
  }

  /** Those that a deprecation says to use. A note with no such words may name them anywhere. */
  #replacementsIn(note: string, own: Table): string[] {
    const advice = Array.from(note.matchAll(ADVICE), ([, clause]) => clause).join(' ');
    const advised = [...tablesNamedIn(advice, this.index).keys()].filter((one) => one !== own);
    return advised.length > 0 ? advised.map(({ name }) => name) : this.#namedIn(note, own);
  }

  /** Those that a text sets off as code, or else any whose names are among its words. */
  #namedIn(text: string, except?: Table): string[] {
    const named = [...tablesNamedIn(text, this.index)].filter(([table]) => table !== except);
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
    const equalities = equalitiesIn(text);
    if (!equalities)
      throw new EntryFault(
        'Write a join as orders.buyer = users.id, with "double quotes" around a name that has a space.',
      );
    const pairs = equalities.map((sides) => sides.map((side) => this.#column(...side)));
    const between = pairs.map((pair) => String(pair.map(([table]) => table).sort()));
    if (new Set(between).size > 1)
      throw new EntryFault('A join is between two tables. Write one for each pair.');
    const columns = pairs.flat();
    return { tables: [...new Set(columns.map(([table]) => table))], columns };
  }

  #query(sql: string, statement: ReadStatement): Found {
    if (!startsQuery(statement)) throw new EntryFault('Its SQL must start with SELECT or WITH.');
    refuseUnbalanced(statement);
    const names = tablePaths(statement).map((path) => path.join('.'));
    const missing = names.find((name) => !this.index.find(name));
    const tables = [...new Set(names.flatMap((name) => this.index.find(name) ?? []))];
    return {
      tables: tables.map(({ name }) => name),
      columns: this.#columnsOf(statement, tables).columns,
      probe: {
        sql,
        doubt: missing ? `There is no table "${missing}".` : this.#missingColumn(statement),
      },
    };
  }

  /** Without the database, only a column that is written with its table is surely no keyword. */
  #missingColumn({ columns }: ReadStatement): string | undefined {
    for (const { qualifier, name, select } of columns) {
      const owner = qualifier.at(-1)?.toLowerCase();
      if (owner === undefined || name === '*') continue;
      const read = select?.tables.find((one) => nameInStatement(one)?.toLowerCase() === owner);
      const table = read?.kind === 'table' && this.index.find(read.path.join('.'));
      if (table && !columnNamed(table, name))
        return `There is no column "${name}" in ${table.name}.`;
    }
    return undefined;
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
    refuseUnbalanced(statement);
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
