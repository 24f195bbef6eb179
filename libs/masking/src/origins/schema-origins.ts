import type { Dialect, Origin, Routine, Table } from '@hintgate/protocol';
import { readStatement } from '@hintgate/sql/read-statement';
import { tablePaths } from '@hintgate/sql/statement';
import { namesIn } from '@hintgate/sql/tokens';
import { groupBy } from '@hintgate/text/group-by';
import { isSecret, isSensitive, kindOfName } from '../mask-names';
import { StatementOrigins, type StoredObjects } from './statement-origins';
import { distinctOrigins, isSystemTable, UNTRACED, type Relation } from './value';

export interface TracedSchema {
  /** All of them, including those that are hidden or left out of the catalogue. */
  tables: Table[];
  /** Without it, a table's name says which schema it is in. */
  schemaOf?: (table: Table) => string;
  routines?: Routine[];
  dialect: Dialect;
  /** False where `unmask` names the column. */
  masks: (table: string, column: string) => boolean;
}

const asMixed = (origins: Origin[]): Origin[] =>
  distinctOrigins(
    origins.flatMap(({ name, isUnmasked }) =>
      !isUnmasked && isSensitive(kindOfName(name)) ? { name, isMixed: true } : [],
    ),
  );

/** Follows columns through views, generated columns and foreign keys. Each is traced once. */
export class SchemaOrigins implements StoredObjects {
  /** By the last part of the name, in lower case. */
  readonly #tables: Map<string, Table[]>;
  readonly #routines: Map<string, Routine[]>;
  readonly #traced = new Map<unknown, Origin[][]>();

  constructor(private readonly schema: TracedSchema) {
    const lastPart = ({ name }: { name: string }): string => name.toLowerCase().split('.').at(-1)!;
    this.#tables = groupBy(schema.tables, lastPart);
    this.#routines = groupBy(schema.routines ?? [], lastPart);
  }

  /** For each column of a statement's result, its origins. */
  ofResult(sql: string, columns: { name: string }[]): Origin[][] {
    const names = columns.map(({ name }) => name);
    return new StatementOrigins(sql, this.schema.dialect, this).ofResult(names);
  }

  /** For each of the named columns of a table, its origins, of which the first is itself. */
  ofColumns(tableName: string, columns: { name: string }[]): Origin[][] {
    const table = this.#candidates(tableName).find(({ name }) => name === tableName);
    return columns.map(({ name }) => {
      const at = table?.columns.findIndex((column) => column.name === name) ?? -1;
      return table && at >= 0 ? this.#ofColumn(table, at) : [{ name }];
    });
  }

  /** Whether it gives what comes from a sensitive column a plain name. */
  disguises(table: Table): boolean {
    const trace = (): Origin[][] => {
      const plain = table.columns.filter(({ name }) => !isSensitive(kindOfName(name)));
      return [asMixed(this.ofColumns(table.name, plain).flat())];
    };
    return this.#once(table.columns, 1, trace)[0]!.length > 0;
  }

  /** The tables that a dotted name may stand for. */
  tablesAt(path: string[]): Table[] {
    const [name, schema] = [path.at(-1)!, path.at(-2)?.toLowerCase()];
    const candidates = this.#candidates(name).filter(
      (table) => !schema || (this.#schemaOf(table)?.toLowerCase() ?? schema) === schema,
    );
    const named = (wanted: string): Table[] => candidates.filter((it) => it.name === wanted);
    return [named(path.slice(-2).join('.')), named(name)].find((it) => it.length > 0) ?? candidates;
  }

  table(path: string[]): Relation | undefined {
    const tables = this.tablesAt(path);
    if (tables.length === 0) return undefined;
    const columns = tables.flatMap((table) =>
      table.columns.map(({ name }, at) => ({
        name: name.toLowerCase(),
        value: { inputs: () => [{ origins: this.#ofColumn(table, at) }] },
      })),
    );
    return tables.length === 1 ? { columns } : { columns, unlisted: [] };
  }

  hasRoutine(name: string): boolean {
    return this.#routines.has(name.toLowerCase());
  }

  routine(name: string): Origin[] {
    const routines = this.#routines.get(name.toLowerCase());
    if (!routines) return [];
    const reach = ({ body }: Routine): Origin[] => {
      const names = namesIn(body ?? '', this.schema.dialect);
      // A statement that is put together while the function runs may read anything.
      if (!body || names.has('execute')) return this.#everything();
      const isUnseen = (path: string[]): boolean =>
        !isSystemTable(path) && this.tablesAt(path).length === 0;
      if (tablePaths(readStatement(body, this.schema.dialect)).some(isUnseen)) return [UNTRACED];
      const called = [...names].filter((other) => other !== name.toLowerCase());
      return [...this.#sensitiveIn(names), ...called.flatMap((other) => this.routine(other))];
    };
    return this.#once(routines, 1, () => [asMixed(routines.flatMap(reach))])[0]!;
  }

  #schemaOf(table: Table): string | undefined {
    const { schemaOf, dialect } = this.schema;
    if (schemaOf) return schemaOf(table);
    if (!dialect.hasSchemas) return undefined;
    return table.name.split('.').at(-2) ?? dialect.defaultSchema;
  }

  #candidates(name: string): Table[] {
    return this.#tables.get(name.toLowerCase().split('.').at(-1)!) ?? [];
  }

  /** What is defined in terms of itself finds `UNTRACED` while it is being traced. */
  #once(key: unknown, count: number, trace: () => Origin[][]): Origin[][] {
    if (!this.#traced.has(key)) {
      this.#traced.set(key, Array<Origin[]>(count).fill([UNTRACED]));
      this.#traced.set(key, trace());
    }
    return this.#traced.get(key)!;
  }

  #ofColumn(table: Table, at: number): Origin[] {
    const column = table.columns[at]!;
    const { name } = column;
    if (!this.schema.masks(table.name, name)) return [{ name, isUnmasked: true }];
    const trace = (): Origin[][] => {
      const isView = table.kind.endsWith('view');
      const isBesideToken = !isView && table.columns.some((it) => kindOfName(it.name) === 'token');
      const behind = isView ? this.#ofView(table)[at]! : this.#behindStored(table, at);
      return [distinctOrigins([isBesideToken ? { name, isBesideToken } : { name }, ...behind])];
    };
    return this.#once(column, 1, trace)[0]!;
  }

  #ofView(view: Table): Origin[][] {
    const names = view.columns.map(({ name }) => name);
    return this.#once(view, names.length, () => {
      if (!view.ddl) return names.map(() => this.#everything());
      const traced = new StatementOrigins(view.ddl, this.schema.dialect, this);
      const afterName = traced.statement.tokens.find(({ text }) => /^(?:as|\()$/i.test(text));
      return traced.ofResult(names, afterName?.text === '(');
    });
  }

  #behindStored(table: Table, at: number): Origin[] {
    const { name, generated } = table.columns[at]!;
    if (generated) {
      const own = { table: () => this.table([table.name]), routine: () => [] };
      const sql = `SELECT (${generated}\n) FROM own`;
      return new StatementOrigins(sql, this.schema.dialect, own).ofResult([name])[0]!;
    }
    if (table.kind === 'virtual') {
      // A full-text index has the columns of the table that it names. A list of its terms has not.
      const named = [...namesIn(table.ddl ?? '', this.schema.dialect)].filter((other) => {
        const columns = this.#candidates(other).flatMap((it) => (it === table ? [] : it.columns));
        const isOwnColumn = table.columns.some((it) => it.name.toLowerCase() === other);
        return !isOwnColumn && columns.length > 0 && !columns.some((it) => it.name === name);
      });
      return this.#sensitiveIn(named);
    }
    return table.foreign_keys.flatMap(({ columns, references, table: target }) => {
      const referenced = references[columns.indexOf(name)] ?? '';
      const isCopy = isSensitive(kindOfName(referenced)) && this.schema.masks(target, referenced);
      return isCopy ? { name: referenced } : [];
    });
  }

  #sensitiveIn(tableNames: Iterable<string>): Origin[] {
    const tables = [...tableNames].flatMap((name) => this.#candidates(name));
    return asMixed(tables.flatMap((it) => it.columns.flatMap((_, at) => this.#ofColumn(it, at))));
  }

  /** What is in reach of a definition that cannot be read: one origin of each sensitive kind. */
  #everything(): Origin[] {
    return this.#once(this.schema, 1, () => {
      const names = this.schema.tables.flatMap((table) =>
        table.columns.flatMap(({ name }) => (this.schema.masks(table.name, name) ? name : [])),
      );
      if (names.some((name) => isSecret(kindOfName(name)))) return [[UNTRACED]];
      const ofEachKind = new Map(names.map((name) => [kindOfName(name), { name }]));
      return [asMixed([...ofEachKind.values()])];
    })[0]!;
  }
}
